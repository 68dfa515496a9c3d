"""Do the recommended hotels have the edges that were hidden from the liked one?

    python benchmarks/recommendations.py GRAPH [--tune]

A fifth of the facilities and nearby places of some hotels are hidden, with all that follows from them. Each
method names 20 similar hotels, which vote for the missing edges. Tuning and reporting use different hotels.
"""

import argparse
from collections import defaultdict
from dataclasses import dataclass, fields, replace

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfVectorizer

import kg
from kg.discovery.tables import GenerationReader
from kg.facts.terms import HAS_FACILITY, IS_NEAR, TYPE
from ontology.schema import SG
from queries.recommend.features import Weights, features_of
from queries.search.catalogue import Catalogue

NEIGHBOURS, TOP, HIDDEN_SHARE, MOST_HOTELS = 20, 5, 0.2, 1500
LEAST_EDGES = {"facilities": 4, "nearby places": 2}
TRIED = (0.25, 0.5, 1.0, 1.5, 2.0, 3.0)


@dataclass
class Split:
    hotels: list[int]
    hidden: dict[str, dict[int, set[int]]]
    """By kind of edge, each hotel's hidden columns."""
    catalogue: Catalogue
    """The graph without them."""

    def edges(self, kind):
        """Those that can be voted for, and those that a hotel is known to have."""
        catalogue = self.catalogue
        return (catalogue.stated, catalogue.has) if kind == "facilities" else (catalogue.near, catalogue.near)


def visible_edges(catalogue, hotel):
    """A class that another of the hotel's classes implies cannot be hidden."""
    stated = {catalogue.classes[column] for column in catalogue.stated.of(hotel)}
    implied = {above for cls in stated for above in catalogue.schema.ancestors(cls) - {cls}}
    finest = sorted(stated - implied - {SG + "Facility"})
    return {"facilities": catalogue.columns(*finest), "nearby places": catalogue.near.of(hotel)}


def hide(catalogue, hotels, random):
    hidden = {kind: {} for kind in LEAST_EDGES}
    for hotel in hotels:
        for kind, columns in visible_edges(catalogue, hotel).items():
            if len(columns) >= LEAST_EDGES[kind]:
                count = max(1, round(HIDDEN_SHARE * len(columns)))
                hidden[kind][hotel] = set(random.choice(columns, count, replace=False).tolist())
    gone_classes = set()
    for hotel, columns in hidden["facilities"].items():
        left = (catalogue.classes[column] for column in set(catalogue.stated.of(hotel)) - columns)
        kept = catalogue.columns(*{above for cls in left for above in catalogue.schema.ancestors(cls)})
        gone_classes |= {(hotel, column) for column in set(catalogue.has.of(hotel)) - set(kept)}
    gone_places = {(hotel, place) for hotel, places in hidden["nearby places"].items() for place in places}
    defined = catalogue.columns(*catalogue.schema.defined_classes)

    def without(pairs, column, gone):
        return pairs[np.array([pair not in gone for pair in pairs[["row", column]].tolist()], bool)]

    tables = catalogue.tables
    tables = replace(
        tables,
        facilities=without(tables.facilities, "cls", gone_classes),
        near=without(tables.near, "place", gone_places),
        types=without(tables.types, "cls", {(hotel, cls) for hotel in hotels for cls in defined}),
    )
    return Split(hotels, hidden, Catalogue(tables, catalogue.schema))


def neighbours(vectors, hotels):
    """For each of the hotels, the cosines of its nearest others."""
    rows, columns, cosines = [], [], []
    for start in range(0, len(hotels), 250):
        batch = hotels[start : start + 250]
        similar = (vectors @ vectors[batch].T.toarray()).T
        similar[np.arange(len(batch)), batch] = 0
        nearest = np.argpartition(-similar, NEIGHBOURS, axis=1)[:, :NEIGHBOURS]
        rows.append(np.repeat(batch, NEIGHBOURS))
        columns.append(nearest.ravel())
        cosines.append(np.take_along_axis(similar, nearest, axis=1).ravel())
    size = vectors.shape[0]
    return csr_array((np.concatenate(cosines), (np.concatenate(rows), np.concatenate(columns))), (size, size))


def townsfolk(split):
    """Each hotel's voters are all the hotels of its city."""
    catalogue, hotels = split.catalogue, split.catalogue.tables.hotel_count
    cities = np.flatnonzero(catalogue.types.having(*catalogue.columns(SG + "City")))
    located = catalogue.located.matrix[:hotels][:, cities]
    return located, located.T


def measure(split, *voters):
    """Recall in the top five and reciprocal rank, for each hotel. Popularity breaks ties."""
    results = {}
    for kind, hidden in split.hidden.items():
        stated, known = split.edges(kind)
        edges = stated.matrix[: split.catalogue.tables.hotel_count]
        popularity = edges.sum(axis=0).astype(np.float64)
        votes = None
        if voters:
            votes = voters[0][list(hidden)] @ (voters[1] @ edges if voters[1:] else edges)
        scored = []
        for at, (hotel, columns) in enumerate(hidden.items()):
            scores = 1e-9 * popularity + (votes[[at]].toarray()[0] if voters else 0)
            scores[known.of(hotel) + split.catalogue.columns(SG + "Facility") * (kind == "facilities")] = -1
            ranks = np.array([(scores >= scores[column]).sum() for column in columns])
            scored.append(((ranks <= TOP).mean(), 1 / ranks.min()))
        results[kind] = np.array(scored).reshape(-1, 2)
    return results


def by_graph(split, features, weights):
    return measure(split, neighbours(features.vectors(weights), split.hotels))


def by_text(split, texts, wordings):
    """The words that state a hidden edge are cut from the hotel's text."""
    texts, catalogue = list(texts), split.catalogue
    for kind, hidden in split.hidden.items():
        iris = catalogue.classes if kind == "facilities" else catalogue.iris
        for hotel, columns in hidden.items():
            said = {words for column in columns for words in wordings[catalogue.iris[hotel], iris[column]]}
            for words in sorted(said, key=lambda words: (-len(words), words)):
                texts[hotel] = texts[hotel].replace(words, " ")
    vectorizer = TfidfVectorizer(sublinear_tf=True, stop_words="english", min_df=2, dtype=np.float32)
    return measure(split, neighbours(csr_array(vectorizer.fit_transform(texts)), split.hotels))


def tune(split):
    """One weight at a time; a change must gain half a point."""
    features = features_of(split.catalogue)

    def quality(weights):
        return np.mean([each.mean() for each in by_graph(split, features, weights).values() if len(each)])

    best = Weights()
    best_quality = quality(best)
    for field in fields(Weights):
        for value in TRIED:
            tried = replace(best, **{field.name: value})
            if tried != best and (found := quality(tried)) > best_quality + 0.005:
                best, best_quality = tried, found
    return best


def read(graph):
    snapshot, wordings = kg.Graph(graph).snapshot(), defaultdict(set)
    with snapshot.generation.tables() as db:
        reader = GenerationReader(db, snapshot.schema)
        tables = reader.tables()
        texts = ["\n".join([*names, prose, details]) for names, prose, details in reader.documents(tables)]
        for hotel, target, words in db.execute(
            """SELECT e.s[2:-2], coalesce(t.o, e.o)[2:-2], words(coalesce(mention, quote)) FROM evidence e
            LEFT JOIN triples t ON e.p = $has AND t.s = e.o AND t.p = $type WHERE e.p IN ($has, $near)""",
            {"has": HAS_FACILITY, "near": IS_NEAR, "type": TYPE},
        ).fetchall():
            wordings[hotel, target].add(" ".join(words.split()))
    return Catalogue(tables, snapshot.schema), texts[: tables.hotel_count], wordings


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("graph")
    parser.add_argument("--tune", action="store_true", help="also look for better weights")
    arguments = parser.parse_args()
    catalogue, texts, wordings = read(arguments.graph)
    random = np.random.default_rng(0)
    shuffled = random.permutation(catalogue.tables.hotel_count).tolist()
    # At most a third of the hotels lose edges at a time, so that there are whole ones to learn from.
    size = min(MOST_HOTELS, len(shuffled) // 3)
    test, tuning = (hide(catalogue, shuffled[at : at + size], random) for at in (0, size))
    features = features_of(test.catalogue)
    methods = {
        "popularity": measure(test),
        "popularity in the city": measure(test, *townsfolk(test)),
        "TF-IDF of the text": by_text(test, texts, wordings),
        "recommend": by_graph(test, features, Weights()),
    }
    if arguments.tune:
        print(f"Best on the tuning hotels: {(tuned := tune(tuning))}")
        methods["recommend, tuned"] = by_graph(test, features, tuned)
    counts = ", ".join(f"{len(hidden):,} with hidden {kind}" for kind, hidden in test.hidden.items())
    print(f"{len(shuffled):,} hotels; tested: {counts}. ± is one standard error.\n")
    columns = [f"{kind}: {metric}" for kind in test.hidden for metric in (f"recall@{TOP}", "MRR")]
    print(f"| method | {' | '.join(columns)} |\n|{' --- |' * (len(columns) + 1)}")
    for name, results in methods.items():
        samples = (sample for each in results.values() for sample in each.T)
        cells = (f"{s.mean():.3f} ± {s.std() / len(s) ** 0.5:.3f}" if len(s) else "" for s in samples)
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
