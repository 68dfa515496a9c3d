"""Who may ask. Any web page can make a browser call a local port, so loopback alone protects nothing."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from http import HTTPStatus
from typing import Self

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kg.server.limits import MAX_REQUEST_BYTES
from ontology.errors import StaygraphError

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_HOST = re.compile(r"(?:\[([\da-f:.]+)\]|([\w.-]+))(?::\d+)?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; "
    "img-src 'self' data:; font-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_SAFETY_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),
]


@dataclass(frozen=True, slots=True)
class Access:
    hosts: tuple[str, ...] = ()
    """The names, besides loopback's, that the server may be called by. In lower case, without a port."""
    origins: tuple[str, ...] = ()
    """Other sites whose pages may call it, as a browser writes them: https://example.org"""

    @classmethod
    def from_options(cls, hosts: Iterable[str], origins: Iterable[str]) -> Self:
        return cls(tuple(map(_allowed_host, hosts)), tuple(map(_allowed_origin, origins)))

    def objection(self, headers: Headers, path: str) -> str | None:
        host = headers.get("host", "").lower()
        name = _host_name(host)
        if name not in (*_LOOPBACK_NAMES, *self.hosts):
            return f"the host {host!r} is not served; start the server with --allow-host {name or 'NAME'}"
        if path == "/" and headers.get("sec-fetch-dest") == "document":
            return None  # a link to the page may be followed from anywhere
        # Images, scripts and links carry no Origin, and Sec-Fetch-Site goes only to loopback and HTTPS.
        origin = headers.get("origin") or "/".join(headers.get("referer", "").split("/")[:3])
        if origin in self.origins:
            return None
        is_foreign = origin and origin not in (f"http://{host}", f"https://{host}")
        if is_foreign or headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            return (
                f"pages of {origin or 'other sites'} may not call this server; name them with --allow-origin"
            )
        return None


def _host_name(host: str) -> str | None:
    """
    >>> _host_name("Example.org:80"), _host_name("[::1]:80"), _host_name("localhost@example.org")
    ('example.org', '::1', None)
    """
    found = _HOST.fullmatch(host.lower())
    return (found[1] or found[2]) if found else None


def _allowed_host(host: str) -> str:
    if name := _host_name(host) or _host_name(f"[{host}]"):
        return name
    raise StaygraphError(f"{host!r} is no host name or address; give one like hotels.example.org")


def _allowed_origin(url: str) -> str:
    found = re.fullmatch(r"(https?)://([^/]+)/?", url.lower())
    if not (found and _host_name(found[2])):
        raise StaygraphError(f"--allow-origin {url!r} is no origin; give one like https://example.org")
    return f"{found[1]}://{found[2]}".removesuffix(":443" if found[1] == "https" else ":80")


class Gate:
    """Middleware that turns foreign and oversized requests away, and adds the browser's safety headers."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_SAFETY_HEADERS]
            await send(message)

        received = 0

        async def receive_bounded() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MAX_REQUEST_BYTES:  # FastAPI lets no other kind of error through from here
                too_large = f"the body is over the size limit of {MAX_REQUEST_BYTES:,} bytes"
                raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, too_large)
            return message

        app = self._app
        if scope["type"] == "http" and (why := self._access.objection(Headers(scope=scope), scope["path"])):
            app = JSONResponse({"error": why}, HTTPStatus.FORBIDDEN)
        await app(scope, receive_bounded, send_safely)
