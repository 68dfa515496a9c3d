"""Commands that read input or change a graph's records."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kg.cli.options import (
    FILE,
    columns_option,
    encoding_option,
    fast_option,
    graph_option,
    model_option,
    report,
    say,
    workers_option,
)
from ontology.errors import StaygraphError

if TYPE_CHECKING:
    from kg import Graph


@click.command()
@click.argument("inputs", nargs=-1, required=True, type=FILE)
@click.option("-o", "--output", type=FILE, metavar="FILE", help="Write here, not to standard output.")
@columns_option
@encoding_option
@model_option
@fast_option
@workers_option
def extract(
    inputs: tuple[Path, ...],
    output: Path | None,
    columns: dict[str, str],
    encoding: str | None,
    model: Path | None,
    fast: bool,
    workers: int | None,
) -> None:
    """Find hotels, places and facilities, and write them as JSON Lines."""
    import orjson

    from extraction.model_files import Model
    from kg.extract import extract_records
    from kg.files import replacing
    from kg.progress import Progress
    from kg.reading import Notes, read_file
    from kg.summary import Summary

    if output and output.resolve() in [path.resolve() for path in inputs]:
        raise StaygraphError(f"{output} is an input too, and would be overwritten; give -o another file")
    notes, summary = Notes(), Summary()
    records = (record for path in inputs for _, record in read_file(path, columns, notes, encoding))
    rows = extract_records(records, Model.at(model, fast), workers, summary)
    with replacing(output) if output and str(output) != "-" else nullcontext(sys.stdout.buffer) as file:
        for row in Progress(shown=True).over(rows, "Extracting", unit=" records"):
            file.write(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE))
    summary.take(notes)
    report(summary)


@click.command()
@click.argument("inputs", nargs=-1, type=FILE)
@graph_option
@click.option(
    "--source", metavar="NAME", help="The source that the records belong to.  [default: the file's name]"
)
@click.option("--replace", is_flag=True, help="Also drop the source's records that are no longer in it.")
@columns_option
@encoding_option
@click.option(
    "--ontology", multiple=True, type=FILE, metavar="FILE", help="A Turtle extension; the graph keeps it."
)
@click.option("--base-iri", metavar="IRI", help="Where the IRIs of nodes begin; the graph keeps it.")
@model_option
@fast_option
@workers_option
def build(inputs: tuple[Path, ...], graph: "Graph", **options: Any) -> None:
    """Add or update records, creating the graph if need be."""
    if not (inputs or options["ontology"] or options["base_iri"]):
        raise click.UsageError("name at least one input file")
    report(graph.add(*inputs, **options))
    _report_size(graph)


@click.command()
@click.argument("ids", nargs=-1, required=True)
@graph_option
@click.option("--source", metavar="NAME", help="The source of the records, where several have an id.")
def remove(ids: tuple[str, ...], graph: "Graph", source: str | None) -> None:
    """Take records out, with all that rested on them."""
    say(f"Records: {graph.remove(ids, source=source).removed:,} removed.", err=True)
    _report_size(graph)


@click.command()
@graph_option
@click.option(
    "--without-ontology", multiple=True, metavar="NAME", help="Drop the extension with this file name."
)
def rebuild(graph: "Graph", without_ontology: tuple[str, ...]) -> None:
    """Make the store again from the graph's own records."""
    graph.rebuild(without_ontology=without_ontology)
    _report_size(graph)


def _report_size(graph: "Graph") -> None:
    say(f"{graph.path}: {graph.size()}", err=True)
