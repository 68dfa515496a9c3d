"""Options and output that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

import kg

if TYPE_CHECKING:
    from kg.summary import Summary

FILE = click.Path(path_type=Path, readable=False)


def _open_graph(context: click.Context, parameter: click.Parameter, path: Path) -> "kg.Graph":
    return kg.Graph(path, progress=True)


def _columns(context: click.Context, parameter: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if bad := [pair for pair in pairs if "=" not in pair]:
        raise click.BadParameter(f"write FIELD=COLUMN, such as name=Hotel, not {bad[0]!r}")
    return dict(pair.split("=", 1) for pair in pairs)


graph_option = click.option(
    "--graph", type=FILE, metavar="DIR", default="hotels.kg", show_default=True, callback=_open_graph,
    help="The graph's directory.",
)  # fmt: skip
columns_option = click.option(
    "--column", "columns", multiple=True, metavar="FIELD=COLUMN", callback=_columns,
    help="Read a field from a column whose name is not recognised.",
)  # fmt: skip
encoding_option = click.option("--encoding", help="The encoding of the files, where it is misjudged.")
model_option = click.option("--model", type=FILE, metavar="DIR", help="A model of your own.")
fast_option = click.option(
    "--fast", is_flag=True, help="Use only the small network: quicker, and a little less accurate."
)
workers_option = click.option(
    "--workers",
    type=click.IntRange(min=1),
    metavar="N",
    help="Processes that extract.  [default: one a core]",
)


def say(message: object, err: bool = False) -> None:
    """Users' text is shown as text: it must not steer the terminal."""
    click.echo("".join(c if c.isprintable() or c in "\n\u200c\u200d" else " " for c in str(message)), err=err)


def report(summary: "Summary") -> None:
    for warning in summary.warnings:
        say(f"Warning: {warning}", err=True)
    say(summary, err=True)
