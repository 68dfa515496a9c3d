"""The public face of a graph. Modules that are slow to import are loaded by the methods that need them."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import IO, TYPE_CHECKING, Self

from pyoxigraph import RdfFormat

from extraction.model_files import Model
from kg import discovery
from kg.decisions import check_are_hotels, find_record, rejections_for, rejections_to_undo
from kg.export import write_dump, write_file
from kg.facts.terms import Minter
from kg.progress import Progress
from kg.size import Size, measure
from kg.snapshot import Snapshot
from kg.storage.directory import GraphDirectory, NoGraphError, hold
from kg.storage.ledger import Pin, Rejection
from kg.storage.settings import BASE_IRI, GraphSettings, read_extensions
from kg.summary import Summary
from ontology.errors import StaygraphError
from queries import Result

if TYPE_CHECKING:
    import networkx
    import rdflib

    from kg.check import Report
    from kg.explain import Explanation
    from kg.sources import Input
    from kg.updates import Update
    from queries.recommend.results import Recommendation
    from queries.search.results import SearchResults

AnyPath = str | PathLike[str]


class Graph:
    """A graph in a directory, which the first `add` creates. Every read sees the latest finished build."""

    def __init__(self, path: AnyPath = "hotels.kg", *, progress: bool = False) -> None:
        self.path = Path(path)
        self._directory = GraphDirectory(self.path.absolute())
        self._shows_progress = progress
        self._snapshot: Snapshot | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Lets go of the files. The graph can still be used afterwards."""
        self._snapshot = None

    def add(
        self,
        *inputs: "Input",
        source: str | None = None,
        replace: bool = False,
        columns: Mapping[str, str] | None = None,
        encoding: str | None = None,
        ontology: Iterable[AnyPath] = (),
        base_iri: str | None = None,
        model: AnyPath | None = None,
        fast: bool = False,
        workers: int | None = None,
    ) -> Summary:
        """Adds or updates records. An input is a file, a dict, or an iterable of either."""
        from kg.reading import Notes
        from kg.sources import read_batches

        notes, chosen = Notes(), Model.at(model, fast)
        minter = Minter(base_iri) if base_iri else None
        extensions = read_extensions([ontology] if isinstance(ontology, str | PathLike) else ontology)
        batches = read_batches(inputs, source, columns or {}, encoding, notes)
        with self._updating(create=True) as update:
            changed, gone = update.prepare(batches, replace, chosen, workers)
            with update.committed():
                for batch in batches:
                    if batch.records:
                        update.ledger.set_origin(batch.source, batch.origin)
                for name, turtle in extensions.items():
                    update.ledger.set_extension(name, turtle)
                if minter:
                    update.ledger.set_setting(BASE_IRI, minter.base)
                update.ledger.remove_records(gone)
                update.ledger.put_records(changed)
        update.summary.take(notes)
        return update.summary

    def remove(self, *ids: str | int | Iterable[str | int], source: str | None = None) -> Summary:
        """Takes records out, with all that rested on them."""
        given = [each for item in ids for each in ([item] if isinstance(item, str | int) else item)]
        with self._updating() as update, update.committed():
            keys = {find_record(update.ledger, each, source) for each in given}
            update.ledger.remove_records(keys)
        update.summary.removed = len(keys)
        return update.summary

    def rebuild(self, *, without_ontology: Iterable[str] = ()) -> Summary:
        """Makes the store again from the records, without the input files and without the model."""
        with self._updating() as update, update.committed(afresh=True):
            for name in without_ontology:
                if name not in (known := update.ledger.extensions()):
                    raise StaygraphError(
                        f"the graph has no extension {name!r}; it has: {', '.join(known) or 'none'}"
                    )
                update.ledger.remove_extension(name)
        return update.summary

    def pin(self, first: str | int, second: str | int, *, same: bool | None) -> None:
        """Settles that two records are, or are not, of the same hotel. None leaves it to matching again."""
        with self._updating() as update, update.committed():
            keys = [find_record(update.ledger, each) for each in (first, second)]
            if same:
                check_are_hotels(update.ledger, keys)
            update.ledger.set_pin(keys[0], keys[1], same)

    def reject(self, subject: str, predicate: str, value: str, *, undo: bool = False) -> None:
        """Keeps a wrong fact out of the graph, through every later build. Its evidence stays."""
        self.snapshot()  # may have to rebuild, which needs the writer's lock
        with self._updating() as update, update.committed():
            if undo:
                found = rejections_to_undo(self.snapshot(), update.ledger, subject, predicate, value)
                update.ledger.remove_rejections(found)
            else:
                update.ledger.add_rejections(rejections_for(self.snapshot(), subject, predicate, value))
            self.close()

    def decisions(self) -> tuple[list[Pin], list[Rejection]]:
        with self._directory.ledger() as ledger:
            return ledger.pins(), ledger.rejections()

    def query(self, query: str | Path, /, **parameters: object) -> Result:
        """Runs SPARQL text, a .rq file or a named query."""
        return self.snapshot().query(query, **parameters)

    def search(
        self,
        words: str,
        *,
        limit: int = 10,
        offset: int = 0,
        facilities: Iterable[str] = (),
        place: str | None = None,
        classes: Iterable[str] = (),
        min_stars: float | None = None,
    ) -> "SearchResults":
        """Hotels, places and articles for a traveller's own words."""
        return discovery.search(
            self.snapshot(), words, limit=limit, offset=offset,
            facilities=facilities, place=place, classes=classes, min_stars=min_stars,
        )  # fmt: skip

    def recommend(
        self,
        like: str | int | Iterable[str | int],
        *,
        limit: int = 10,
        facilities: Iterable[str] = (),
        place: str | None = None,
        classes: Iterable[str] = (),
        min_stars: float | None = None,
    ) -> "list[Recommendation]":
        """Hotels like one or several others, given by IRI, alias, label or record id."""
        return discovery.recommend(
            self.snapshot(), like, limit=limit,
            facilities=facilities, place=place, classes=classes, min_stars=min_stars,
        )  # fmt: skip

    def size(self) -> Size:
        return measure(self.snapshot())

    def explain(self, subject: str, predicate: str, value: str) -> "list[Explanation]":
        """Why a triple holds. Terms are IRIs, prefixed names, labels or record ids."""
        from kg.explain import explain

        return explain(self.snapshot(), subject, predicate, value)

    def check(self, *, hermit: bool = False) -> "Report":
        from kg.check import check

        return check(self.snapshot(), hermit)

    def export(
        self, output: AnyPath | IO[bytes], *, asserted_only: bool = False, evidence: bool = False
    ) -> None:
        """Writes a dump in the format of the file's extension; Turtle to a stream."""
        snapshot = self.snapshot()
        if isinstance(output, str | PathLike):
            with self._directory.ledger() as ledger:
                if ledger.is_origin(str(Path(output).resolve())):
                    raise StaygraphError(f"{output} is one of the graph's inputs; export to another file")
            write_file(snapshot, Path(output), asserted_only, evidence)
        else:
            write_dump(snapshot, output, RdfFormat.TURTLE, asserted_only, evidence)

    def to_rdflib(self, *, asserted_only: bool = False, evidence: bool = False) -> "rdflib.Graph":
        import rdflib

        snapshot, dump = self.snapshot(), BytesIO()
        write_dump(snapshot, dump, RdfFormat.N_TRIPLES, asserted_only, evidence)
        graph = rdflib.Graph().parse(data=dump.getvalue(), format="nt")
        for prefix, iri in snapshot.settings.prefixes.items():
            graph.bind(prefix, iri, replace=True)
        return graph

    def to_networkx(self) -> "networkx.Graph[str]":
        """Hotels linked to shared facility classes, types and places."""
        return discovery.to_networkx(self.snapshot())

    def snapshot(self) -> Snapshot:
        """The graph as it is now. It stays so for as long as the snapshot is kept."""
        while True:
            with self._directory.ledger() as ledger, ledger.reading():
                if not self._directory.is_built(ledger):
                    raise NoGraphError(self.path)
                generation, settings = self._directory.current(ledger), GraphSettings.read(ledger)
                if self._snapshot and self._snapshot.generation == generation:
                    return self._snapshot
                if generation and (lock := hold(generation)):
                    self._snapshot = Snapshot(generation, settings, lock)
                    return self._snapshot
            self.rebuild()

    @contextmanager
    def _updating(self, create: bool = False) -> Iterator["Update"]:
        from kg.updates import Update

        self.close()
        with self._directory.writing(create) as ledger:
            yield Update(self._directory, ledger, Progress(self._shows_progress))
