"""The tables as sparse matrices, and what a result says of one hotel, place or article."""

from functools import cached_property
from math import isnan

import numpy as np
from scipy.sparse import csr_array

from ontology.schema import SG, Schema
from queries.search.results import Kind
from queries.search.tables import Mask, Numbers, Records, Rows, Tables


class Relation:
    """Pairs of a row and a column, quick to read from either side."""

    def __init__(self, pairs: Records, column: str, shape: tuple[int, int]) -> None:
        self.matrix = csr_array((np.ones(len(pairs), np.float32), (pairs["row"], pairs[column])), shape)
        self.matrix.data[:] = 1  # a repeated pair counts once
        self._by_column = self.matrix.tocsc()
        self.column_sizes = np.diff(self._by_column.indptr)

    def of(self, row: int) -> list[int]:
        columns: list[int] = self.matrix.indices[slice(*self.matrix.indptr[row : row + 2])].tolist()
        return columns

    def having(self, *columns: int) -> Mask:
        """The rows that have any of the columns."""
        mask = np.zeros(self.matrix.shape[0], np.bool_)
        for column in columns:
            mask[self._by_column.indices[slice(*self._by_column.indptr[column : column + 2])]] = True
        return mask

    def counts(self, rows: Rows) -> Numbers:
        """How many of the rows have each column."""
        return np.asarray(self.matrix[rows].sum(axis=0), np.float64)


class Catalogue:
    def __init__(self, tables: Tables, schema: Schema) -> None:
        self.tables, self.schema = tables, schema
        self.iris, self.labels, self.classes = tables.iris, tables.labels, tables.classes
        self.size = len(self.iris)
        self.row_of = {iri: row for row, iri in enumerate(self.iris)}
        self.column_of = {cls: column for column, cls in enumerate(self.classes)}
        rows = np.arange(self.size)
        self.is_hotel: Mask = rows < tables.hotel_count
        self.is_article: Mask = rows >= tables.hotel_count + tables.place_count
        self.is_place: Mask = ~self.is_hotel & ~self.is_article
        self.stars: Numbers = tables.values["stars"].copy()
        by_class, by_place = (self.size, len(self.classes)), (self.size, self.size)
        facilities = tables.facilities
        self.types = Relation(tables.types, "cls", by_class)
        self.has = Relation(facilities, "cls", by_class)
        self.has_free = Relation(facilities[facilities["free"]], "cls", by_class)
        self.has_paid = Relation(facilities[facilities["paid"]], "cls", by_class)
        self.stated = Relation(facilities[facilities["stated"]], "cls", by_class)
        self.lacks = Relation(tables.lacks, "cls", by_class)
        self.located = Relation(tables.located, "place", by_place)
        self.near = Relation(tables.near, "place", by_place)

    @cached_property
    def links(self) -> Rows:
        """How many hotels and places lie in or near each place."""
        return (self.located.column_sizes + self.near.column_sizes).astype(np.intp)

    def columns(self, *classes: str) -> list[int]:
        return [self.column_of[cls] for cls in classes if cls in self.column_of]

    def is_a(self, row: int, *names: str) -> bool:
        """`names` are local names of the ontology."""
        return any(self.classes[column].removeprefix(SG) in names for column in self.types.of(row))

    def kind(self, row: int) -> Kind:
        return "hotel" if self.is_hotel[row] else "place" if self.is_place[row] else "article"

    def type_label(self, row: int) -> str:
        named = {self.classes[column] for column in self.types.of(row)} - self.schema.defined_classes
        finest = max(sorted(named), key=lambda cls: len(self.schema.ancestors(cls)), default=None)
        return self.schema.label(finest) if finest else "Article"

    def location(self, row: int) -> str:
        around = sorted(self.located.of(row), key=lambda place: -len(self.located.of(place)))
        district, city, region, country = (
            next((self.labels[place] for place in around if self.is_a(place, level)), None)
            for level in ("District", "City", "Region", "Country")
        )
        named = list(dict.fromkeys(filter(None, (district, city or region, country))))
        return ", ".join(named or [self.labels[place] for place in around[:1]])

    def stars_of(self, row: int) -> float | None:
        return None if isnan(stars := float(self.stars[row])) else stars
