"""The serve command."""

from typing import TYPE_CHECKING, Any

import click

from kg.cli.options import graph_option, say
from kg.server.limits import Limits

if TYPE_CHECKING:
    from kg import Graph

_USUAL = Limits()
_POSITIVE = click.IntRange(min=1)


@click.command(context_settings={"show_default": True})
@graph_option
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", default=8000, help="0 picks a free one.")
@click.option(
    "--timeout", type=click.FloatRange(min=0, min_open=True), metavar="S", default=_USUAL.timeout,
    help="Seconds that a query may run.",
)  # fmt: skip
@click.option("--max-memory", type=_POSITIVE, metavar="MIB", default=_USUAL.max_memory, help="Of a worker.")
@click.option("--max-result", type=_POSITIVE, metavar="MIB", default=_USUAL.max_result, help="Of a query.")
@click.option("--workers", type=_POSITIVE, metavar="N", default=_USUAL.workers, help="Queries run at once.")
@click.option("--host", metavar="ADDRESS", default="127.0.0.1", help="The address to listen on.")
@click.option("--allow-host", multiple=True, metavar="NAME", help="Another name that clients call it by.")
@click.option("--allow-origin", multiple=True, metavar="URL", help="Another site whose pages may call it.")
def serve(
    graph: "Graph",
    port: int,
    host: str,
    allow_host: tuple[str, ...],
    allow_origin: tuple[str, ...],
    **limits: Any,
) -> None:
    """Serve the web page at /, SPARQL at /sparql and the JSON API at /api."""
    from ipaddress import ip_address

    from kg.server.access import Access
    from kg.server.app import create_app
    from kg.server.listening import listen, run, url_of

    app = create_app(graph.path, Limits(**limits), Access.from_options((host, *allow_host), allow_origin))
    with listen(host, port) as listener:
        say(f"Serving {graph.path} at {url_of(listener)}")
        if not ip_address(listener.getsockname()[0]).is_loopback:
            say("Warning: there is no password, so all who can reach this port can read the graph.", err=True)
        run(app, listener)
