"""Times the index, search and recommend, beside networkx's personalised PageRank.

    python benchmarks/discovery.py GRAPH

The queries are drawn from the graph. For its timing, the index is built afresh in a temporary folder.
"""

import argparse
import random
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import networkx
import numpy as np

import kg
from kg import discovery
from kg.discovery import indexes
from kg.discovery.files import write_index
from ontology.schema import SG

RUNS, PAGERANK_RUNS = 500, 5
MOODS = (
    "quiet",
    "cosy",
    "modern",
    "romantic",
    "cheap clean",
    "spacious bright",
    "friendly staff",
    "sea view",
)
SEARCHES = (
    "{mood} hotel near {sight} with {facility} and free {other}",
    "{type} in {city} without {facility}",
    "{mood} {type} in {city}",
    "hotel within 2 km of {sight}",
    "4 star hotel with {facility} or {other}",
    "pet friendly hotel near the airport",
    "{facility} {other} {city}",
    "{mood} place with a good location",
    "hotel near Castle Nowhere with {facility}",
    "museums in {city}",
    "{name}",
    "{sight}",
)


def drawn(catalogue, chance):
    """The words for one query come from one hotel, so large cities come up often."""
    hotel = chance.randrange(catalogue.tables.hotel_count)

    def place(rows, otherwise):
        return catalogue.labels[chance.choice(rows)] if rows else otherwise

    classes = [catalogue.classes[column] for column in catalogue.stated.of(hotel)]
    facilities = [catalogue.schema.label(cls) for cls in classes if cls != SG + "Facility"] or [
        "pool",
        "parking",
    ]
    cities = [row for row in catalogue.located.of(hotel) if catalogue.is_a(row, "City")]
    return {
        "iri": catalogue.iris[hotel],
        "name": catalogue.labels[hotel],
        "type": catalogue.type_label(hotel).lower(),
        "city": place(cities, "town"),
        "city_iri": catalogue.iris[cities[0]] if cities else None,
        "sight": place(catalogue.near.of(hotel), "the station"),
        "facility": chance.choice(facilities).lower(),
        "other": chance.choice(facilities).lower(),
        "mood": chance.choice(MOODS),
    }


def timed(run, *arguments, **options):
    start = perf_counter()
    result = run(*arguments, **options)
    return perf_counter() - start, result


def report(name, seconds):
    median, slow, most = 1000 * np.percentile(seconds, [50, 95, 100])
    print(f"| {name} | {len(seconds)} | {median:,.1f} | {slow:,.1f} | {most:,.1f} |")
    return median


def by_pagerank(network, hotel):
    ranks = networkx.pagerank(network, personalization={hotel: 1})
    hotels = (node for node, kind in network.nodes(data="kind") if kind == "hotel" and node != hotel)
    return sorted(hotels, key=ranks.get, reverse=True)[:10]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("graph")
    graph = kg.Graph(parser.parse_args().graph)
    snapshot, chance = graph.snapshot(), random.Random(0)
    with TemporaryDirectory() as folder:
        building, _ = timed(write_index, snapshot.generation, snapshot.schema, Path(folder))
    catalogue = indexes.catalogue(snapshot)
    loading, _ = timed(discovery.warm, graph.snapshot())
    print(f"{catalogue.tables.hotel_count:,} hotels, {catalogue.tables.place_count:,} places")
    print(f"Building the index: {building:.1f} s. Warming up, with the model: {loading:.1f} s.\n")

    searches, found, recommendations = [], 0, []
    for number in range(RUNS):
        words = drawn(catalogue, chance)
        text = SEARCHES[number % len(SEARCHES)].format(**words)
        seconds, results = timed(graph.search, chance.choice((text, text.lower())))
        searches.append(seconds)
        found += bool(results.total)
        liked = [words["iri"], *(drawn(catalogue, chance)["iri"] for _ in range(number % 3))]
        filters = chance.choice(({}, {}, {"place": words["city_iri"]}, {"facilities": [SG + "Parking"]}))
        recommendations.append(timed(graph.recommend, liked, **filters)[0])
    converting, network = timed(graph.to_networkx)
    walks = [timed(by_pagerank, network, drawn(catalogue, chance)["iri"])[0] for _ in range(PAGERANK_RUNS)]

    print("| ms | runs | median | 95th percentile | slowest |\n| --- | --- | --- | --- | --- |")
    report("search", searches)
    ours, theirs = report("recommend", recommendations), report("networkx.pagerank", walks)
    print(f"\n{found} of the searches had hits.")
    print(f"By medians, recommend is {theirs / ours:,.0f} times as fast as PageRank.")
    print(f"to_networkx: {converting:.1f} s for {network.number_of_edges():,} edges.")


if __name__ == "__main__":
    main()
