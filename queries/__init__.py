"""Named SPARQL queries, and running SPARQL."""

from queries.errors import ParameterError, QueryError
from queries.library import named_queries, named_query
from queries.result import Result
from queries.running import prepare, run, run_sparql
from queries.template import Parameter, Template

__all__ = [
    "Parameter",
    "ParameterError",
    "QueryError",
    "Result",
    "Template",
    "named_queries",
    "named_query",
    "prepare",
    "run",
    "run_sparql",
]
