"""The commands that ask questions of a graph."""

import sys
from typing import TYPE_CHECKING

import click

from kg.cli.options import graph_option, say

if TYPE_CHECKING:
    import kg


def _parameters(
    context: click.Context, option: click.Parameter, pairs: tuple[str, ...]
) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise click.BadParameter(f"write NAME=VALUE, such as place=Paris, not {pair!r}")
        values.setdefault(name, []).append(value)
    return values


@click.command()
@click.argument("text", metavar="TEXT|FILE.rq|NAME")
@graph_option
@click.option(
    "--format", "output_format", type=click.Choice(["table", "csv", "tsv", "json", "turtle"]),
    help="[default: table; turtle for CONSTRUCT and DESCRIBE]",
)  # fmt: skip
@click.option(
    "-p", "--parameter", "parameters", multiple=True, metavar="NAME=VALUE", callback=_parameters,
    help="The value of a parameter. Repeat it for a list.",
)  # fmt: skip
def query(text: str, graph: "kg.Graph", output_format: str | None, parameters: dict[str, list[str]]) -> None:
    """Run SPARQL, a .rq file or a named query. sg:, rdfs: and the usual prefixes are predeclared."""
    result = graph.query(text, **parameters)
    result.write(sys.stdout.buffer, output_format or ("turtle" if result.is_graph else "table"))


@click.command()
@click.argument("name", required=False)
def queries(name: str | None) -> None:
    """List the named queries and their parameters, or print the text of one."""
    from queries import named_queries, named_query

    if name:
        say(named_query(name).text.rstrip())
        return
    for each in named_queries():
        say(
            "\n".join(
                [f"{each.name}: {each.question}", *(f"    -p {parameter}" for parameter in each.parameters)]
            )
        )
