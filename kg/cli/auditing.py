"""Commands that show why a graph says what it does, and correct it."""

from typing import TYPE_CHECKING

import click

from kg.cli.options import graph_option, say

if TYPE_CHECKING:
    from kg import Graph

DOES_NOT_CONFORM = 1


@click.command()
@click.argument("subject")
@click.argument("predicate")
@click.argument("value", metavar="OBJECT")
@graph_option
def explain(subject: str, predicate: str, value: str, graph: "Graph") -> None:
    """Show why a triple holds, down to the sentences.

    A term is an IRI, a prefixed name, a label or a record id.

    Example: staygraph explain "Hotel Sol" isLocated Thailand
    """
    say("\n\n".join(map(str, graph.explain(subject, predicate, value))))


@click.command()
@graph_option
@click.option("--hermit", is_flag=True, help="Also run the full OWL reasoner. Needs Java and the owl extra.")
def check(graph: "Graph", hermit: bool) -> None:
    """Check shapes and consistency, and list sources that disagree.

    Exits with 1 if there are violations, and with 2 if the check could not run.
    """
    found = graph.check(hermit=hermit)
    for contradiction in found.contradictions:
        say(contradiction)
    for axiom in found.unsupported_axioms:
        say(f"unsupported axiom: {axiom}")
    for violation in found.violations:
        say(f"violation: {violation.focus}: {violation.message}")
    say(
        f"Violations: {len(found.violations):,}. Contradictions, all settled: {len(found.contradictions):,}.",
        err=True,
    )
    if not found.conforms:
        raise SystemExit(DOES_NOT_CONFORM)


@click.command()
@click.argument("verdict", type=click.Choice(["same", "different", "undo"]))
@click.argument("first")
@click.argument("second")
@graph_option
def pin(verdict: str, first: str, second: str, graph: "Graph") -> None:
    """Settle that two records are the same hotel, or different ones.

    A record is named by its id, or as SOURCE:ID.
    """
    graph.pin(first, second, same=None if verdict == "undo" else verdict == "same")
    say(f"{graph.path}: {graph.size()}", err=True)


@click.command()
@click.argument("subject")
@click.argument("predicate")
@click.argument("value", metavar="OBJECT")
@graph_option
@click.option("--undo", is_flag=True, help="Let the fact back in.")
def reject(subject: str, predicate: str, value: str, graph: "Graph", undo: bool) -> None:
    """Keep a wrong fact out of the graph, through every later build.

    Terms are as for explain: staygraph reject "Hotel Sol" hasFacility Sauna
    """
    graph.reject(subject, predicate, value, undo=undo)
    say(f"{'Restored' if undo else 'Rejected'}: {subject} {predicate} {value}", err=True)


@click.command()
@graph_option
def decisions(graph: "Graph") -> None:
    """List the pins and the rejected facts."""
    from kg.naming import shorten
    from ontology.schema import PREFIXES

    pins, rejections = graph.decisions()
    for each in pins:
        say(f"{'same' if each.same else 'different'} {':'.join(each.first)} {':'.join(each.second)}")
    for rejection in rejections:
        say(f"rejected :{shorten(' '.join(rejection), PREFIXES)}")
