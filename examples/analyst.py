"""An analyst's tour: a named query, plain SPARQL into pandas, and the sentence behind a fact.

python examples/analyst.py    (needs the pandas extra)
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import kg

with TemporaryDirectory() as folder, kg.Graph(folder) as graph:
    graph.add(Path(__file__).parent / "data/hotels.jsonl")

    print("In Bangkok, with a pool and free Wi-Fi:")
    for row in graph.query("hotels-with-pool-and-free-wifi", place="Bangkok"):
        print(" ", row["name"])

    prices = graph.query(
        """SELECT ?country ?currency ?price {
            ?hotel sg:price ?price ; sg:currency ?currency ;
                sg:isLocated [ a sg:Country ; rdfs:label ?country ]
        }"""
    ).to_pandas()
    print(prices.groupby(["country", "currency"])["price"].median(), end="\n\n")

    print(*graph.explain("Three Palms Resort", "a", "sg:BeachAccommodation"))
