"""Evaluate, refit and time hotel matching: python benchmarks/matching.py DATA [--refit | --scale N]."""

import argparse
import csv
import random
import time
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from kg.resolve.hotels import Listing, match_hotels
from kg.resolve.hotels.blocking import nearby_pairs
from kg.resolve.hotels.features import FEATURES, pair_features
from kg.resolve.hotels.groups import Groups
from kg.resolve.hotels.model import Model
from kg.resolve.hotels.profile import read_profiles

Labels = dict[tuple[str, str], bool]

EXTRA_LABELS = Path(__file__).parents[1] / "corpus" / "labels" / "hotel-pairs.csv"
FOLDS = 5
SHRINKAGE = 0.15


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def read_feeds(folder: Path) -> dict[str, Listing]:
    def number(text: str) -> float | None:
        return float(text) if text else None

    return {
        row["id"]: Listing(
            row["name"],
            source,
            row["address"],
            "bengaluru",
            "india",
            number(row["lat"]),
            number(row["lon"]),
            number(row["stars"]),
        )
        for source in ("supplier_a", "supplier_b")
        for row in read_rows(folder / f"{source}.csv")
    }


def read_labels(path: Path) -> Labels:
    return {(row["a"], row["b"]): row["same"] == "1" for row in read_rows(path)}


class Fitter:
    """Holds the features of every pair that blocking proposes; the model never meets any other."""

    def __init__(self, listings: dict[str, Listing]) -> None:
        profiles = read_profiles(listings)
        pairs = nearby_pairs(profiles)
        keys = (frozenset((profiles[one].key, profiles[other].key)) for one, other in pairs)
        self.features = dict(zip(keys, pair_features(profiles, pairs), strict=True))

    def fit(self, labels: Labels) -> Model:
        """Logistic regression with shrinkage, each weight held to the sign that FEATURES gives it."""
        known = [pair for pair in labels if frozenset(pair) in self.features]
        rows = np.array([[1, *self.features[frozenset(pair)]] for pair in known])
        same = np.array([labels[pair] for pair in known])

        def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
            odds, shrunk = rows @ weights, np.r_[0, weights[1:]]
            value = np.logaddexp(0, odds).sum() - odds[same].sum() + SHRINKAGE * shrunk @ shrunk
            return value, rows.T @ (expit(odds) - same) + 2 * SHRINKAGE * shrunk

        bounds = [(None, None), *((0, None) if sign > 0 else (None, 0) for sign in FEATURES.values())]
        bias, *weights = minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds).x.round(3).tolist()
        return Model(bias, tuple(weights))


def predict(listings: dict[str, Listing], labels: Labels, model: Model | None = None) -> Labels:
    group = {key: members for members in match_hotels(listings, model=model) for key in members}
    return {(one, other): group[one] is group[other] for one, other in labels}


def cross_validate(listings: dict[str, Listing], labels: Labels, extra: Labels) -> Labels:
    """Pairs linked through any listing share a fold, and each fold's model matches both feeds whole."""
    linked = Groups(listings, labels | extra, ())
    fold = {pair: zlib.crc32(min(linked.members(pair[0])).encode()) % FOLDS for pair in labels | extra}
    fitter, predicted = Fitter(listings), {}
    for held_out in range(FOLDS):
        model = fitter.fit({pair: same for pair, same in (labels | extra).items() if fold[pair] != held_out})
        predicted |= predict(
            listings, {pair: same for pair, same in labels.items() if fold[pair] == held_out}, model
        )
    return predicted


def report(title: str, predicted: Labels, labels: Labels) -> None:
    right = sum(predicted[pair] and same for pair, same in labels.items())
    merged, wanted = sum(predicted.values()), sum(labels.values())
    precision = f"{right / merged:.3f} ({right}/{merged})"
    print(f"{title}: precision {precision}, recall {right / wanted:.3f} ({right}/{wanted})")


def time_matching(listings: dict[str, Listing], size: int) -> None:
    """Copies of the feeds in other cities, each in a cipher of its own so that no two share a string."""
    rng, copies = random.Random(0), {}
    while len(copies) < size:
        city, letters = len(copies) // len(listings), "bfgjkqvwxz"
        cipher = str.maketrans(letters, "".join(rng.sample(letters, len(letters))))
        for key, listing in list(listings.items())[: size - len(copies)]:
            copies[f"{city}-{key}"] = replace(
                listing,
                name=(listing.name or "").translate(cipher) + " " * city,
                address=(listing.address or "").translate(cipher) + " " * city,
                city=str(city),
                longitude=listing.longitude and listing.longitude - 3 * city,
            )
    start = time.process_time()
    hotels = match_hotels(copies)
    print(f"{size} listings, {len(hotels)} hotels, {time.process_time() - start:.1f} s of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder, which holds matching/")
    parser.add_argument("--refit", action="store_true", help="fit on all labels and rewrite weights.json")
    parser.add_argument("--scale", type=int, metavar="N", help="time the matching of N listings")
    arguments = parser.parse_args()
    listings = read_feeds(arguments.data / "matching")
    labels, extra = read_labels(arguments.data / "matching" / "pairs.csv"), read_labels(EXTRA_LABELS)
    if arguments.scale:
        time_matching(listings, arguments.scale)
    elif arguments.refit:
        Fitter(listings).fit(labels | extra).save()
    else:
        report("cross-validated", cross_validate(listings, labels, extra), labels)
        bare = {key: replace(listing, latitude=None, longitude=None) for key, listing in listings.items()}
        report("without coordinates", predict(bare, labels), labels)


if __name__ == "__main__":
    main()
