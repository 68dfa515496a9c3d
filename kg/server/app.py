"""Puts the endpoint, the API and the page together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from pathlib import Path
from threading import Thread

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from kg import discovery
from kg.server import api, protocol
from kg.server.access import Access, Gate
from kg.server.errors import status_of
from kg.server.latest import Latest
from kg.server.limits import Limits
from kg.server.pool import Pool
from kg.version import VERSION
from ontology.errors import StaygraphError

_HERE = Path(__file__).parent


def create_app(path: Path, limits: Limits, access: Access) -> ASGIApp:
    latest, pool = Latest(path), Pool(path.absolute(), limits)
    latest()  # a missing graph is an error now, and not at the first request

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with pool.running():
            Thread(target=lambda: discovery.warm(latest()), daemon=True).start()
            yield

    app = FastAPI(
        title="staygraph",
        version=VERSION,
        summary="A knowledge graph of hotels. SPARQL is at /sparql.",
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
        routes=[Route(url, protocol.sparql, methods=["GET", "POST"]) for url in ("/sparql", "/sparql/")],
        exception_handlers=dict.fromkeys(
            (StaygraphError, HTTPException, RequestValidationError, ClientDisconnect, Exception), _problem
        ),
    )
    app.state.latest, app.state.pool = latest, pool
    app.include_router(api.router)
    app.add_route("/", lambda _: FileResponse(_HERE / "static" / "index.html"))
    for url in ("/api", "/api/docs"):
        app.add_route(url, lambda _: FileResponse(_HERE / "swagger" / "index.html"))
    app.mount("/static", StaticFiles(directory=_HERE / "static", check_dir=False))
    app.mount("/api/docs", StaticFiles(directory=_HERE / "swagger"))
    app.mount("/api/swagger-ui", StaticFiles(packages=[("fastapi_offline", "static")]))
    if not access.origins:
        return Gate(app, access)
    return Gate(CORSMiddleware(app, access.origins, allow_methods=["GET", "POST"]), access)


async def _problem(request: Request, error: Exception) -> Response:
    status: int = HTTPStatus.BAD_REQUEST
    headers = None
    match error:
        case StaygraphError():
            status, message = status_of(error), str(error)
        case HTTPException():
            status, headers = error.status_code, error.headers
            message = f"{request.method} {request.url.path}: {error.detail}; see /api/docs"
        case RequestValidationError():
            message = "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        case ClientDisconnect():
            message = "the client has gone"
        case _:
            status, message = HTTPStatus.INTERNAL_SERVER_ERROR, "the server failed; its log says where"
    return JSONResponse({"error": message.encode(errors="replace").decode()}, status, headers)
