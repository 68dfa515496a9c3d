"""The values of literals, and whether a data range holds them."""

import operator
import re
from decimal import Decimal
from math import inf

from ontology.reasoning.expressions import FACET_SIGNS, And, Datatype, Expression, Not, OneOf, Or
from ontology.reasoning.terms import is_literal, shorten

_COMPARISONS = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}
_INTEGER_BOUNDS = {
    "xsd:integer": (-inf, inf),
    "xsd:nonNegativeInteger": (0, inf),
    "xsd:positiveInteger": (1, inf),
    "xsd:nonPositiveInteger": (-inf, 0),
    "xsd:negativeInteger": (-inf, -1),
    "xsd:long": (-(2**63), 2**63 - 1),
    "xsd:int": (-(2**31), 2**31 - 1),
    "xsd:short": (-(2**15), 2**15 - 1),
    "xsd:byte": (-128, 127),
    "xsd:unsignedLong": (0, 2**64 - 1),
    "xsd:unsignedInt": (0, 2**32 - 1),
    "xsd:unsignedShort": (0, 2**16 - 1),
    "xsd:unsignedByte": (0, 255),
}
_NUMBERS = {"xsd:decimal", "xsd:double", "xsd:float", *_INTEGER_BOUNDS}
_NUMERAL = r"[+-]?((\d+\.?\d*|\.\d+)([eE][+-]?\d{1,4})?|INF)"
_WIDER_TYPES = {
    "owl:real": {"xsd:decimal"},
    "owl:rational": {"xsd:decimal"},
    "rdf:PlainLiteral": {"xsd:string", "rdf:langString"},
}


def value_of(term: str) -> tuple[str, Decimal | str]:
    """The value space and the value. As in OWL 2, integers are decimals, and doubles are not."""
    text, _, suffix = term[1:].rpartition('"')
    if suffix.startswith("@"):
        return "rdf:langString", term
    datatype = shorten(suffix.removeprefix("^^")) or "xsd:string"
    if datatype in _NUMBERS:
        if not re.fullmatch(_NUMERAL, text):
            return "ill-formed", term
        return "xsd:decimal" if datatype in _INTEGER_BOUNDS else datatype, Decimal(text)
    if datatype == "xsd:boolean":
        return datatype, {"1": "true", "0": "false"}.get(text, text)
    return datatype, text


def is_data_range(expression: Expression) -> bool:
    """Whether `contains` can decide this expression."""
    match expression:
        case Datatype(name, facets):
            return all(
                name in _NUMBERS and facet in FACET_SIGNS and isinstance(value_of(limit)[1], Decimal)
                for facet, limit in facets
            )
        case OneOf(members):
            return bool(members) and all(map(is_literal, members))
        case And(operands) | Or(operands):
            return bool(operands) and all(map(is_data_range, operands))
        case Not(operand):
            return is_data_range(operand)
    return False


def contains(data_range: Expression, term: str) -> bool:
    match data_range:
        case Datatype():
            return is_literal(term) and _has_datatype(term, data_range)
        case OneOf(members):
            return is_literal(term) and value_of(term) in map(value_of, members)
        case And(operands):
            return all(contains(operand, term) for operand in operands)
        case Or(operands):
            return any(contains(operand, term) for operand in operands)
        case Not(operand):
            return not contains(operand, term)
    raise TypeError(f"{data_range} is not a data range")


def _has_datatype(literal: str, datatype: Datatype) -> bool:
    space, value = value_of(literal)
    if datatype.name in _INTEGER_BOUNDS:
        low, high = _INTEGER_BOUNDS[datatype.name]
        fits = space == "xsd:decimal" and isinstance(value, Decimal)
        fits = fits and low <= Decimal(value) <= high and value == Decimal(value).to_integral_value()
    else:
        fits = datatype.name in (space, "rdfs:Literal") or space in _WIDER_TYPES.get(datatype.name, ())
    return fits and all(
        _COMPARISONS[FACET_SIGNS[facet]](value, value_of(limit)[1]) for facet, limit in datatype.facets
    )
