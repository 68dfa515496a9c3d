"""Turns the values that a caller gives into RDF terms."""

from collections.abc import Iterable, Mapping
from decimal import Decimal, InvalidOperation
from numbers import Number

from pyoxigraph import Literal, NamedNode

from ontology.schema import PREFIXES, SG
from queries.errors import ParameterError, did_you_mean
from queries.names import Finder
from queries.template import Parameter, Template, Term

_INDIVIDUALS = {"hotel": "Accommodation", "place": "Place"}
_CLASSES = {"facility": "Facility", "place-kind": "Place", "hotel-type": "Accommodation"}
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_TYPES = ("text", "count", "number", "boolean", "iri", *_INDIVIDUALS, *_CLASSES)
_MOST_DIGITS = 18  # Oxigraph's integers and decimals


def bind(template: Template, values: Mapping[str, object], finder: Finder) -> dict[str, list[Term]]:
    """A `$name` that the header does not declare takes its value's type, and is a variable without one."""
    declared = {parameter.name: parameter for parameter in template.parameters}
    for name, value in values.items():
        if name not in declared:
            known = dict.fromkeys([*declared, *template.placeholders()])
            if name not in known:
                takes = (
                    f"it takes {', '.join(known)}" if known else "it takes none: a parameter is written $name"
                )
                remedy = did_you_mean(name, {each: each for each in known}, takes)
                raise ParameterError(f"{template.name} has no parameter {name!r}; {remedy}")
            declared[name] = Parameter(name, _type_of(value))
    terms = {}
    for name, parameter in declared.items():
        try:
            terms[name] = _terms(parameter, values.get(name), finder)
        except ParameterError as error:
            raise ParameterError(f"parameter {name}: {error}") from None
    return terms


def _type_of(value: object) -> str:
    if isinstance(value, bool):
        return "boolean"
    return "number" if isinstance(value, Number) else "iri" if isinstance(value, NamedNode) else "text"


def _terms(parameter: Parameter, value: object, finder: Finder) -> list[Term]:
    value = parameter.default if value is None else value
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        items = list(value)
    else:
        items = [] if value is None else [value]
    if parameter.is_list and parameter.type not in ("text", *_INDIVIDUALS):  # whose values may hold commas
        items = [part for item in items for part in (item.split(",") if isinstance(item, str) else [item])]
    if len(items) > 1 and not parameter.is_list:
        raise ParameterError(f"takes one value, not {len(items)}")
    if not items and parameter.is_required:
        raise ParameterError(
            f"is missing; give -p {parameter.name}=VALUE ({parameter.meaning or parameter.type})"
        )
    return list(dict.fromkeys(_term(parameter.type, item, finder) for item in items))


def _term(kind: str, value: object, finder: Finder) -> Term:
    if kind not in _TYPES:
        raise ParameterError(f"has the unknown type {kind!r}; the types are {', '.join(_TYPES)}")
    if kind in ("count", "number"):
        return _number(value, is_count=kind == "count")
    if kind == "boolean":
        if (truth := _TRUTHS.get(str(value).lower())) is None:
            raise ParameterError(f"takes true or false, not {value!r}")
        return Literal(truth)
    if kind == "text" and isinstance(value, Literal):
        return value
    text = str(value) if isinstance(value, NamedNode) else value
    if not isinstance(text, str) or text.encode(errors="replace").decode() != text:
        raise ParameterError(f"takes text, not {value!r}")
    if kind == "text":
        return Literal(text)
    if kind in _INDIVIDUALS:
        return finder.individual(text.strip(), NamedNode(SG + _INDIVIDUALS[kind]), kind)
    if kind in _CLASSES:
        return finder.subclass(text.strip(), NamedNode(SG + _CLASSES[kind]), kind.replace("-", " "))
    if node := finder.iri(text.strip()):
        return node
    raise ParameterError(f"takes an IRI or a prefixed name such as sg:isNear, not {value!r}")


def _number(value: object, is_count: bool) -> Literal:
    try:
        number = Decimal(str(value))
    except InvalidOperation:
        number = Decimal("NaN")
    if number.is_finite() and number.adjusted() < _MOST_DIGITS:
        if number == int(number) and (number >= 0 or not is_count):
            return Literal(int(number))
        if not is_count:
            digits = f"{number:.{_MOST_DIGITS}f}".rstrip("0") + "0"
            return Literal(digits, datatype=NamedNode(PREFIXES["xsd"] + "decimal"))
    raise ParameterError(f"takes {'a whole number from 0' if is_count else 'a number'}, not {value!r}")
