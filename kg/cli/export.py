"""The export command."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kg.cli.options import FILE, graph_option

if TYPE_CHECKING:
    from kg import Graph


@click.command()
@graph_option
@click.option("-o", "--output", type=FILE, metavar="FILE", help="Write here, not to standard output.")
@click.option("--asserted-only", is_flag=True, help="Leave out what was inferred.")
@click.option("--evidence", is_flag=True, help="Add the sentence behind each fact.")
def export(graph: "Graph", output: Path | None, asserted_only: bool, evidence: bool) -> None:
    """Write the graph as Turtle, or in the format of the file's extension.

    The extensions are .ttl, .nt, .nq, .trig, .rdf and .jsonld; and for recommenders .graphml and .tsv,
    in which hotels link to shared facility classes and places.
    """
    target = output if output and str(output) != "-" else sys.stdout.buffer
    graph.export(target, asserted_only=asserted_only, evidence=evidence)
