"""The socket, and uvicorn on it."""

import os
import signal
import socket

import uvicorn
from starlette.types import ASGIApp

from kg.server.limits import MAX_CONNECTIONS, MAX_REQUEST_BYTES
from ontology.errors import StaygraphError


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise StaygraphError(
            f"cannot listen on {host}, port {port}: {error.strerror}; change --host or --port"
        ) from None
    # asyncio does not set it on a socket made this way, and every small reply would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    address, port, *_ = listener.getsockname()
    host = "localhost" if address in ("0.0.0.0", "::") else f"[{address}]" if ":" in address else address
    return f"http://{host}:{port}/"


def run(app: ASGIApp, listener: socket.socket) -> None:
    """Until Ctrl-C or SIGTERM."""
    config = uvicorn.Config(
        app,
        http="h11",  # the parser that bounds the size of the URL and the headers
        h11_max_incomplete_event_size=MAX_REQUEST_BYTES,
        ws="none",
        lifespan="on",
        limit_concurrency=MAX_CONNECTIONS,
        timeout_graceful_shutdown=1,
        log_level="warning",
        access_log=False,
        server_header=False,
    )
    # uvicorn calls this once it has shut down. A usual exit would abort on a thread still in native code.
    signal.signal(signal.SIGINT, lambda *_: os._exit(0))
    uvicorn.Server(config).run([listener])
