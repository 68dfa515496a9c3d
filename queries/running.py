"""Runs a query against a store."""

import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from traceback import clear_frames
from typing import Any

from pyoxigraph import QueryResultsFormat, QueryTriples, Store

from queries.errors import QueryError
from queries.guards import check_shape, refuse_service, syntax_error
from queries.library import find
from queries.names import Finder
from queries.parameters import bind
from queries.result import Result

_LEAST_STACK_MIB = 8
_CHARACTERS_PER_STACK_MIB = 128  # twice what the hungriest rule of the parser takes
_STACK_SIZE_LOCK = threading.Lock()  # the setting is the whole process's


def run(
    store: Store, query: str | Path, prefixes: Mapping[str, str], parameters: Mapping[str, object]
) -> Result:
    """`query` is SPARQL text, the name of a named query, or the path of a .rq file."""
    return run_sparql(store, prepare(store, query, prefixes, parameters), prefixes)


def prepare(
    store: Store, query: str | Path, prefixes: Mapping[str, str], parameters: Mapping[str, object]
) -> str:
    """The plain SPARQL that `run` would run, with terms in the place of the parameters."""
    template = find(query)
    return template.fill(bind(template, parameters, Finder(store, prefixes)))


def run_sparql(store: Store, sparql: str, prefixes: Mapping[str, str], **options: Any) -> Result:
    """Never takes the text for a name or a path, so it suits a server. `options` go to `Store.query`."""
    check_shape(sparql)

    def evaluate() -> Result:
        try:
            refuse_service(sparql, prefixes)
            answer = store.query(sparql, prefixes=dict(prefixes), **options)
            if isinstance(answer, QueryTriples):
                return Result(tuple(sorted(set(answer), key=str)), prefixes)
            return Result(answer.serialize(format=QueryResultsFormat.JSON) or b"", prefixes)
        except SyntaxError as error:
            raise syntax_error(error, sparql, prefixes) from None
        except (RuntimeError, OSError) as error:
            raise QueryError(f"the query cannot be run: {' '.join(str(error).split())}") from None

    return _on_own_stack(evaluate, _LEAST_STACK_MIB + len(sparql) // _CHARACTERS_PER_STACK_MIB)


def _on_own_stack(work: Callable[[], Result], mebibytes: int) -> Result:
    """Oxigraph recurses for each link of a chain such as 1+1+1, and a stack overflow kills the process.

    A stack in proportion to the text cannot overflow, and only the pages in use take memory.
    The caller's thread also stays free to take Ctrl-C.
    """
    outcome: list[Result | BaseException] = []

    def target() -> None:
        try:
            outcome.append(work())
        except BaseException as error:
            clear_frames(
                error.__traceback__
            )  # Oxigraph's iterators must be dropped by the thread that made them
            outcome.append(error)

    thread = threading.Thread(target=target, daemon=True)
    with _STACK_SIZE_LOCK:
        usual = threading.stack_size(mebibytes << 20)
        try:
            thread.start()
        finally:
            threading.stack_size(usual)
    thread.join()
    if isinstance(outcome[0], BaseException):
        raise outcome[0]
    return outcome[0]
