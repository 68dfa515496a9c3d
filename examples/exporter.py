"""A nightly export: bring the graph into step with a feed, check it, and dump it.

python examples/exporter.py [FEED]    (writes nightly.kg and nightly.ttl into the current folder)
"""

import sys
from pathlib import Path

import kg

feed = sys.argv[1] if sys.argv[1:] else Path(__file__).parent / "data/hotels.jsonl"
with kg.Graph("nightly.kg") as graph:
    # Naming the source lets tonight's file have another name; replace drops the rows that have gone.
    print(graph.add(feed, source="feed", replace=True, base_iri="https://example.org/hotels/"))
    if violations := graph.check().violations:
        sys.exit(f"not exported: {violations[0]}")
    graph.export("nightly.ttl", evidence=True)
    print(f"nightly.ttl: {graph.size()}")
