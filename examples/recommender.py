"""A recommender's tour: search, similar hotels with reasons, and a random walk in networkx.

python examples/recommender.py [GRAPH]
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import networkx

import kg


def tour(graph: kg.Graph) -> None:
    results = graph.search("quiet hotel near Wat Arun with a pool")
    for part in results.understood:
        print(f"{part.words}: {part.meaning}")
    liked = (results.hits or graph.search("").hits)[0]

    print(f"\nLike {liked.label}:")
    for similar in graph.recommend(liked.iri, limit=3):
        print(f"  {similar.label}, which shares {', '.join(reason.label for reason in similar.reasons[:3])}")

    print("\nBy personalised PageRank:")
    network = graph.to_networkx()
    ranks = networkx.pagerank(network, personalization={liked.iri: 1})
    others = [node for node, kind in network.nodes(data="kind") if kind == "hotel" and node != liked.iri]
    for node in sorted(others, key=ranks.__getitem__, reverse=True)[:3]:
        print(f"  {network.nodes[node]['label']}")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, kg.Graph(sys.argv[1] if sys.argv[1:] else folder) as graph:
        if not sys.argv[1:]:
            graph.add(Path(__file__).parent / "data/hotels.jsonl")
        tour(graph)
