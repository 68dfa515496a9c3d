"""The query operation of the SPARQL 1.1 Protocol."""

from http import HTTPStatus
from urllib.parse import parse_qs

from pyoxigraph import RdfFormat, parse, serialize
from starlette.requests import Request
from starlette.responses import Response

from kg.facts.terms import EVIDENCE_GRAPH
from kg.server.errors import RefusalError
from kg.server.jobs import GRAPH_FORMATS, SparqlJob, negotiate
from kg.server.pool import Pool
from queries import QueryError

_FORM, _QUERY, _UPDATE = (
    "application/x-www-form-urlencoded",
    "application/sparql-query",
    "application/sparql-update",
)
_NO_GRAPH = ("", "urn:x-rdflib:default")  # what forms and rdflib send when they mean the default graph
_DESCRIPTION = f"""
@prefix sd: <http://www.w3.org/ns/sparql-service-description#> .
@prefix formats: <http://www.w3.org/ns/formats/> .
<> a sd:Service ; sd:endpoint <> ; sd:supportedLanguage sd:SPARQL11Query ;
    sd:resultFormat formats:SPARQL_Results_JSON, formats:SPARQL_Results_XML, formats:SPARQL_Results_CSV,
        formats:SPARQL_Results_TSV, formats:Turtle, formats:N-Triples, formats:RDF_XML, formats:JSON-LD ;
    sd:defaultDataset [
        a sd:Dataset ;
        sd:defaultGraph [ a sd:Graph ] ;
        sd:namedGraph [ a sd:NamedGraph ; sd:name {EVIDENCE_GRAPH} ]
    ] ."""


async def sparql(request: Request) -> Response:
    fields = await _fields(request)
    accept = request.headers.get("accept", "")
    if "update" in fields:
        raise _no_updates()
    if not fields and request.method != "POST":
        return _service_description(str(request.url), accept)
    if len(texts := fields.get("query", [])) != 1:
        raise QueryError(f"the request has {len(texts)} queries; give one, as the parameter 'query'")
    default, named = (
        [iri for iri in fields.get(f"{kind}-graph-uri", ()) if iri not in _NO_GRAPH]
        for kind in ("default", "named")
    )
    pool: Pool = request.app.state.pool
    return await pool.answer(SparqlJob(texts[0], accept, default, named), request)


async def _fields(request: Request) -> dict[str, list[str]]:
    """Those of the URL and of the body together."""
    encoded, direct = request.scope["query_string"], None
    if request.method == "POST":
        if _media_type(request) == _FORM:
            encoded += b"&" + await request.body()
        else:
            direct = await request.body()
    try:
        fields = parse_qs(encoded.decode(), keep_blank_values=True, errors="strict")
        if direct is not None:
            fields.setdefault("query", []).append(direct.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise QueryError("the request is not valid UTF-8; encode it so") from None
    return fields


def _media_type(request: Request) -> str:
    given = request.headers.get("content-type", "")
    media_type, *parameters = given.lower().replace(" ", "").replace('"', "").split(";")
    if media_type == _UPDATE:
        raise _no_updates()
    is_utf8 = all(each in ("charset=utf-8", "charset=utf8") for each in parameters if "charset=" in each)
    if media_type not in (_FORM, _QUERY) or not is_utf8:
        raise RefusalError(
            HTTPStatus.UNSUPPORTED_MEDIA_TYPE,
            f"the Content-Type is {given!r}; post {_QUERY} or {_FORM}, in UTF-8",
        )
    return media_type


def _no_updates() -> RefusalError:
    return RefusalError(
        HTTPStatus.FORBIDDEN, "the endpoint is read-only; change the graph with `staygraph build` or `remove`"
    )


def _service_description(url: str, accept: str) -> Response:
    media_type = negotiate(accept, GRAPH_FORMATS)
    triples = parse(_DESCRIPTION, RdfFormat.TURTLE, base_iri=url)
    body = serialize(triples, format=GRAPH_FORMATS[media_type])
    return Response(body, media_type=media_type, headers={"Vary": "Accept"})
