"""Extracts from a stream of texts on all cores, in order and in flat memory."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice
from typing import TYPE_CHECKING

from extraction.mentions import Extraction, Passage
from extraction.model_files import Model
from ontology.errors import StaygraphError

if TYPE_CHECKING:
    from extraction.extractor import Extractor

_BATCH_CHARACTERS = 20_000
_BATCHES_WORTH_WORKERS = 3
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_IDLE_SECONDS = 30  # so that workers do not outlive a parent that was killed


class WorkerError(StaygraphError):
    pass


def extract_all(
    passages: Iterable[Passage], model: Model, workers: int | None = None
) -> Iterator[Extraction]:
    batches = _batches(passages)
    first = list(islice(batches, _BATCHES_WORTH_WORKERS))
    if workers == 1 or len(first) < _BATCHES_WORTH_WORKERS:
        for batch in chain(first, batches):
            yield from _extract_batch(batch, model)
    else:
        yield from _in_workers(chain(first, batches), model, workers)


def _in_workers(batches: Iterator[list[Passage]], model: Model, workers: int | None) -> Iterator[Extraction]:
    # Unlike multiprocessing, loky does not run the user's script again in each worker.
    import loky

    workers = workers or loky.cpu_count()
    pool = loky.ProcessPoolExecutor(workers, timeout=_IDLE_SECONDS, env=_ONE_THREAD)
    try:
        running = deque(pool.submit(_extract_batch, batch, model) for batch in islice(batches, 4 * workers))
        while running:
            yield from running.popleft().result()
            running.extend(pool.submit(_extract_batch, batch, model) for batch in islice(batches, 1))
    except loky.BrokenProcessPool as error:
        raise WorkerError("a worker was killed; if memory ran out, run again with fewer --workers") from error
    finally:
        pool.shutdown(kill_workers=True)


def _batches(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    batch: list[Passage] = []
    size = 0
    for passage in passages:
        batch.append(passage)
        size += len(passage.text) + 1
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _extract_batch(batch: list[Passage], model: Model) -> list[Extraction]:
    return [_extractor(model).extract(p.text, p.name) if p.text else Extraction() for p in batch]


@cache
def _extractor(model: Model) -> "Extractor":
    from extraction.extractor import Extractor

    return Extractor(model.directory, model.settings)
