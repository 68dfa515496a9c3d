"""Refuses what a read-only, offline store must not run, and words Oxigraph's syntax errors."""

import re
from collections.abc import Mapping
from itertools import accumulate, product
from string import ascii_lowercase

from pyoxigraph import Store

from queries.errors import QueryError
from queries.syntax import code_of

MAX_CHARACTERS = 100_000
MAX_DEPTH = 64

_UPDATE = re.compile(
    r"\s*+(?:(?:BASE|PREFIX\s*+[\w.-]*+:)\s*+)*+(INSERT|DELETE|LOAD|CLEAR|DROP|CREATE|ADD|MOVE|COPY|WITH)\b",
    re.IGNORECASE,
)
_SERVICE = re.compile("service", re.IGNORECASE)
_SERVICE_KEYWORD = re.compile(r"(?<![\w?$:-])service", re.IGNORECASE)
_PREFIX_USE = re.compile(r"(?<![\w?$:.-])([^\W\d_][\w-]*+|):")


def check_shape(sparql: str) -> None:
    if len(sparql) > MAX_CHARACTERS:
        raise QueryError(
            f"the query has {len(sparql):,} characters and the limit is {MAX_CHARACTERS:,}; split it"
        )
    if sparql.encode(errors="replace").decode() != sparql:
        raise QueryError("the query is not valid Unicode; give it in UTF-8")
    code = code_of(sparql)
    if update := _UPDATE.match(code):
        raise QueryError(
            f"{update[1].upper()} is an update, and queries only read; use `staygraph build` or `remove`"
        )
    steps = (1 if bracket in ("(", "[", "{", "<<") else -1 for bracket in re.findall(r"[][(){}]|<<|>>", code))
    if (depth := max(accumulate(steps), default=0)) > MAX_DEPTH:
        raise QueryError(f"the query nests {depth:,} brackets deep and the limit is {MAX_DEPTH}; flatten it")


def refuse_service(sparql: str, prefixes: Mapping[str, str]) -> None:
    """Oxigraph would call any host, and has no switch against it. So its own parser is the judge:
    with "service" respelt everywhere, a query still parses unless the word was the keyword.

    Raises SyntaxError for a query that is wrong in another way.
    """
    if not _SERVICE.search(sparql):
        return
    taken = set(re.findall("(?=ser([a-z]{4}))", " ".join([sparql, *prefixes]).lower()))
    ending = next(word for word in map("".join, product(ascii_lowercase, repeat=4)) if word not in taken)

    def respelt(text: str) -> str:  # keeps the case, so that ?service and ?Service stay two variables
        def respell(found: re.Match[str]) -> str:
            pairs = zip(found[0], "ser" + ending, strict=True)
            return "".join(new.upper() if old.isupper() else new for old, new in pairs)

        return _SERVICE.sub(respell, text)

    try:
        Store().query(respelt(sparql), prefixes={respelt(name): iri for name, iri in prefixes.items()})
    except SyntaxError:
        if _SERVICE_KEYWORD.search(code_of(sparql)):
            raise QueryError("SERVICE is refused, because queries stay on this machine; remove it") from None
        raise


def syntax_error(error: SyntaxError, sparql: str, prefixes: Mapping[str, str]) -> QueryError:
    """Oxigraph gives the furthest point that any rule reached, and all that could have come there."""
    code = code_of(sparql)
    declared = {*prefixes, *re.findall(r"(?i)PREFIX\s*+([\w.-]*+):", code)}
    for use in _PREFIX_USE.finditer(code):
        if use[1] not in declared:
            line, column = (
                sparql.count("\n", 0, use.start()) + 1,
                use.start() - sparql.rfind("\n", 0, use.start()),
            )
            return _at(line, column, f"the prefix {use[0]} is unknown; declare it with PREFIX {use[0]} <IRI>")
    found = re.match(r"error at (\d+):(\d+): (.*)", str(error), re.DOTALL)
    if not found:
        return QueryError(f"bad SPARQL: {' '.join(str(error).split())}")
    line, column = int(found[1]), int(found[2])
    if "variable that is unbound" in found[3]:
        return _at(line, column, "a selected variable is neither grouped nor aggregated; add it to GROUP BY")
    if reason := re.search(r"(?:of|,|^expected) ([A-Z][A-Za-z]*(?: [\w*()]+){2,})", found[3]):
        return _at(line, column, reason[1])
    if any(code.count(opening) != code.count(closing) for opening, closing in ("{}", "()", "[]")):
        return _at(line, column, "a bracket or quote is not matched; close or remove it")
    near = sparql.split("\n")[line - 1][max(column - 40, 0) : column + 10].strip()
    return _at(line, column, f"cannot go on near {near!r}; look at or just before it")


def _at(line: int, column: int, message: str) -> QueryError:
    return QueryError(f"bad SPARQL at line {line}, column {column}: {message}")
