"""Finds the text of a query: among the named ones, in a file, or as given."""

import re
from functools import cache
from pathlib import Path

from queries.errors import QueryError, did_you_mean
from queries.template import Template

_FOLDER = Path(__file__).parent / "named"


def named_queries() -> list[Template]:
    return [named_query(name) for name in _names()]


@cache
def named_query(name: str) -> Template:
    stem = name.lower().replace("_", "-")
    if stem not in _names():
        remedy = did_you_mean(stem, {each: each for each in _names()}, "`staygraph queries` lists them")
        raise QueryError(f"no query is named {name!r}; {remedy}")
    return Template.from_text((_FOLDER / f"{stem}.rq").read_text(encoding="utf-8"), stem)


def find(query: str | Path) -> Template:
    if isinstance(query, Path) or re.fullmatch(r"[^{<\n]*\.(?:rq|sparql)", query, re.IGNORECASE):
        return _read(Path(query))
    if re.fullmatch(r"[\w-]+", query):
        return named_query(query)
    return Template.from_text(query)


def _names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.rq"))


def _read(path: Path) -> Template:
    try:
        return Template.from_text(path.read_text(encoding="utf-8-sig"), str(path))
    except OSError as error:
        raise QueryError(
            f"{path}: {error.strerror}; give a .rq file, SPARQL text or a query's name"
        ) from None
    except UnicodeDecodeError:
        raise QueryError(f"{path} is not UTF-8 text; save it as UTF-8") from None
