"""What can be wrong with a query, and the near misses that its message offers."""

from collections.abc import Mapping

from ontology.errors import StaygraphError


class QueryError(StaygraphError):
    """The query cannot be found, parsed or run, or is refused."""


class ParameterError(QueryError):
    """A parameter is unknown, missing or ill-typed, or names nothing or several things."""


def did_you_mean(key: str, names: Mapping[str, str], otherwise: str) -> str:
    """`names` are by the form in which they are compared with `key`.

    >>> did_you_mean("pariss", {"paris": "Paris", "rome": "Rome"}, "check it")
    "did you mean 'Paris'?"
    """
    from rapidfuzz import fuzz, process

    keys = sorted(names, key=lambda each: (len(each), each))
    misspelt = [each for each, *_ in process.extract(key, keys, scorer=fuzz.ratio, limit=3, score_cutoff=75)]
    long_enough = [each for each in keys if min(len(each), len(key)) >= 4]
    partly = [
        each for each, *_ in process.extract(key, long_enough, scorer=fuzz.partial_ratio, score_cutoff=85)
    ]
    near = list(dict.fromkeys(names[each] for each in misspelt[:1] + partly[:2] + misspelt[1:]))[:3]
    return f"did you mean {' or '.join(map(repr, near))}?" if near else otherwise
