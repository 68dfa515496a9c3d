"""Changes to a graph. Each one happens whole or not at all."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from extraction.mentions import Passage
from extraction.model_files import Model
from extraction.workers import extract_all
from kg.progress import Progress
from kg.records import RecordKey, digest
from kg.sources import Batch, check_claim
from kg.storage.directory import GraphDirectory
from kg.storage.ledger import Ledger, StoredRecord
from kg.storage.settings import GraphSettings
from kg.summary import Summary
from kg.version import VERSION

_TEXTS_PER_COMMIT = 250


class Update:
    """Made while the directory's writer lock is held."""

    def __init__(self, directory: GraphDirectory, ledger: Ledger, progress: Progress) -> None:
        self._directory, self._progress = directory, progress
        self.ledger = ledger
        self.summary = Summary()

    @contextmanager
    def committed(self, afresh: bool = False) -> Iterator[None]:
        """Derives a generation from the ledger as the block leaves it, and commits both together."""
        ledger = self.ledger
        with ledger.transaction():
            previous = None if afresh else self._directory.current(ledger)
            settings, changes = GraphSettings.read(ledger), ledger.changes
            yield
            if previous and ledger.changes == changes:
                return
            from kg.derive.generate import generate

            generation = self._directory.new_generation()
            reusable = previous if GraphSettings.read(ledger) == settings else None
            unsupported = generate(ledger, generation, reusable, self._progress)
            self.summary.warnings += [
                f"this axiom is not supported, and was not applied: {a}" for a in unsupported
            ]
            ledger.forget_unused()
            self._directory.switch_to(generation, ledger)

    def prepare(
        self, batches: Sequence[Batch], replace: bool, model: Model, workers: int | None
    ) -> tuple[list[StoredRecord], list[RecordKey]]:
        """The records to put and to remove. Their texts are extracted, and the graph is still as it was."""
        summary, model_id = self.summary, (VERSION, model.fingerprint())
        changed, gone = [], []
        passages: dict[str, Passage] = {}
        texts: list[str] = []
        for batch in batches:
            known = {stored.key.id: stored for stored in self.ledger.records(batch.source)}
            known_records = {key: stored.record for key, stored in known.items()}
            check_claim(batch, self.ledger.origin(batch.source), known_records, replace)
            gone += [stored.key for key, stored in known.items() if replace and key not in batch.records]
            for key, record in batch.records.items():
                keyed = [(digest(model_id, p.name, p.text, length=32), p) for p in record.passages()]
                passages.update(keyed)
                texts += [text for text, _ in keyed]
                stored = StoredRecord(RecordKey(batch.source, key), record, tuple(text for text, _ in keyed))
                if known.get(key) == stored:
                    summary.unchanged += 1
                else:
                    changed.append(stored)
                summary.without_text += not (record.description or record.review)
            summary.added += len(batch.records.keys() - known.keys())
        summary.updated, summary.removed = len(changed) - summary.added, len(gone)
        self._extract(
            {text: p for text, p in passages.items() if self.ledger.is_foreign(text) is None}, model, workers
        )
        summary.not_english = sum(bool(self.ledger.is_foreign(text)) for text in texts)
        return changed, gone

    def _extract(self, passages: dict[str, Passage], model: Model, workers: int | None) -> None:
        """Commits as it goes, so that an interrupted build resumes where it stopped."""
        found = zip(passages, extract_all(passages.values(), model, workers), strict=True)
        pending = iter(self._progress.over(found, "Extracting", len(passages), " texts"))
        while done := list(islice(pending, _TEXTS_PER_COMMIT)):
            self.ledger.put_extractions(done)
        self.summary.extracted = sum(bool(passage.text) for passage in passages.values())
