"""The routes of the JSON API."""

from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response

from kg import discovery
from kg.explain import Explanation, explain
from kg.server.jobs import SOLUTION_FORMATS, NamedJob
from kg.server.pool import Pool
from kg.server.views.classes import OntologyClass, class_tree
from kg.server.views.hotel import Hotel, describe_hotel
from kg.server.views.mentions import Mentions, Text, find_mentions
from kg.server.views.nodes import Model
from kg.server.views.overview import Overview, overview
from kg.server.views.place import Place, describe_place
from kg.snapshot import Snapshot
from queries import Template, named_queries
from queries.recommend.results import Recommendation
from queries.search.results import SearchResults


class Problem(Model):
    error: str
    """One line, with the cause and the remedy."""


def _snapshot(request: Request) -> Snapshot:
    snapshot: Snapshot = request.app.state.latest()
    return snapshot


Current = Annotated[Snapshot, Depends(_snapshot)]
Name = Annotated[str, Query(min_length=1, max_length=500)]
Id = Annotated[Name, Query(description="An IRI, its last part, an alias or a name.")]
Limit = Annotated[int, Query(ge=1, le=1000)]
Offset = Annotated[int, Query(ge=0, le=1_000_000)]


def _filters(
    facilities: Annotated[list[str] | None, Query(max_length=50, description="All of these.")] = None,
    place: Annotated[str | None, Query(max_length=500)] = None,
    classes: Annotated[list[str] | None, Query(max_length=50, description="Types of accommodation.")] = None,
    min_stars: Annotated[float | None, Query(ge=0, le=7)] = None,
) -> dict[str, Any]:
    return {
        "facilities": facilities or (),
        "place": place or None,
        "classes": classes or (),
        "min_stars": min_stars,
    }


Filters = Annotated[dict[str, Any], Depends(_filters)]

router = APIRouter(prefix="/api", responses={"4XX": {"model": Problem}})
_RESULTS: dict[int | str, Any] = {200: {"content": {media_type: {} for media_type in SOLUTION_FORMATS}}}


@router.get("/search")
def search(
    snapshot: Current,
    filters: Filters,
    q: Annotated[str, Query(max_length=1000)] = "",
    limit: Limit = 10,
    offset: Offset = 0,
) -> SearchResults:
    """Hotels, places and articles for a traveller's own words. Filters are names or IRIs."""
    return discovery.search(snapshot, q, limit=limit, offset=offset, **filters)


@router.get("/recommend")
def recommend(
    snapshot: Current, like: Annotated[list[str], Query(max_length=100)], filters: Filters, limit: Limit = 10
) -> list[Recommendation]:
    """Hotels like one or several others, each with its reasons."""
    return discovery.recommend(snapshot, like, limit=limit, **filters)


@router.get("/hotel")
def hotel(snapshot: Current, id: Id) -> Hotel:
    """All that the graph says of a hotel, with the evidence for each fact."""
    return describe_hotel(snapshot, id)


@router.get("/place")
def place(snapshot: Current, id: Id, limit: Limit = 50, offset: Offset = 0) -> Place:
    """What a place lies in, and a page of the hotels in and near it."""
    return describe_place(snapshot, id, limit, offset)


@router.get("/explain", name="explain")
def why(snapshot: Current, subject: Name, predicate: Name, object: Name) -> list[Explanation]:
    """Why a triple holds, down to the sentences. Terms are IRIs, prefixed names, labels or record ids."""
    return explain(snapshot, subject, predicate, object)


@router.post("/extract")
def extract(text: Text) -> Mentions:
    """The hotels, places and facilities in a text. The graph does not change."""
    return find_mentions(text)


@router.get("/overview", name="overview")
def numbers(snapshot: Current) -> Overview:
    """The size of the graph, and its hotels by place, type and facility."""
    return overview(snapshot)


@router.get("/ontology")
def ontology(snapshot: Current) -> list[OntologyClass]:
    """The roots of the tree of classes."""
    return class_tree(snapshot)


@router.get("/queries")
def queries() -> Sequence[Template]:
    """The named queries, with their parameters and text."""
    return named_queries()


@router.get("/queries/{name}", response_class=Response, responses=_RESULTS)
async def run_query(name: str, request: Request) -> Response:
    """Runs a named query. Parameters go in the URL, repeated for a list. Formats and limits are /sparql's."""
    return await _named(name, request, only_text=False)


@router.get(
    "/queries/{name}/sparql", response_class=Response, responses={200: {"content": {"text/plain": {}}}}
)
async def query_text(name: str, request: Request) -> Response:
    """A named query as plain SPARQL, with the parameters in the URL filled in."""
    return await _named(name, request, only_text=True)


async def _named(name: str, request: Request, only_text: bool) -> Response:
    parameters = {key: request.query_params.getlist(key) for key in request.query_params}
    pool: Pool = request.app.state.pool
    return await pool.answer(
        NamedJob(name, parameters, request.headers.get("accept", ""), only_text), request
    )
