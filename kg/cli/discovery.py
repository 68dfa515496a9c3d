"""The commands that search and recommend."""

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from kg.cli.options import graph_option, say

if TYPE_CHECKING:
    import kg
    from queries.recommend.results import Reason, Recommendation
    from queries.search.results import Hit

_OPTIONS = (
    graph_option,
    click.option(
        "--facility", "facilities", multiple=True, metavar="NAME", help="Only with this. Repeatable."
    ),
    click.option("--place", metavar="NAME", help="Only in this area, or near this sight."),
    click.option(
        "--class", "classes", multiple=True, metavar="NAME", help="Only of this type or class. Repeatable."
    ),
    click.option("--min-stars", type=float, metavar="N", help="Only with this many stars or more."),
    click.option(
        "--limit",
        type=click.IntRange(min=0),
        default=10,
        show_default=True,
        metavar="N",
        help="How many to show.",
    ),
    click.option(
        "--format", "output_format", type=click.Choice(["text", "json"]), default="text", show_default=True
    ),
)
_PREPOSITIONS = {"near": "near ", "place": "in "}


def _shared_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@click.command()
@click.argument("words", nargs=-1)
@_shared_options
@click.option("--offset", type=click.IntRange(min=0), default=0, metavar="N", help="Skip this many hits.")
def search(
    words: tuple[str, ...], graph: "kg.Graph", output_format: str, offset: int, **options: Any
) -> None:
    """Find hotels, places and articles in a traveller's own words."""
    results = graph.search(" ".join(words), offset=offset, **options)
    if output_format == "json":
        click.echo(json.dumps(asdict(results), indent=2))
        return
    for part in results.understood:
        alone = "" if part.matches is None else f" [{part.matches:,}]"
        say(f"{part.words or '(filter)'} -> {part.meaning}{alone}")
    say(f"{results.total:,} found")
    for number, hit in enumerate(results.hits, offset + 1):
        _show(number, hit, "; ".join(hit.met), hit.snippet)


@click.command()
@click.argument("hotels", metavar="HOTEL...", nargs=-1, required=True)
@_shared_options
def recommend(hotels: tuple[str, ...], graph: "kg.Graph", output_format: str, **options: Any) -> None:
    """Find hotels like these, and say why. A hotel is a name, an IRI or a record id."""
    found = graph.recommend(hotels, **options)
    if output_format == "json":
        click.echo(json.dumps([asdict(each) for each in found], indent=2))
        return
    if not found:
        say("No hotel passes the filters and has something in common with these.", err=True)
    for number, each in enumerate(found, 1):
        _show(number, each, f"similarity {each.score:.2f}", "; ".join(map(_worded, each.reasons)))


def _worded(reason: "Reason") -> str:
    return f"{_PREPOSITIONS.get(reason.kind, '')}{reason.label} ({reason.hotels:,} hotels)"


def _show(number: int, result: "Hit | Recommendation", *lines: str) -> None:
    facts = (result.type, result.stars and f"{result.stars:g} stars", result.location)
    say(f"\n{number}. {result.label} ({'; '.join(str(fact) for fact in facts if fact)})")
    for line in filter(None, (*lines, result.iri)):
        say(f"   {line}")
