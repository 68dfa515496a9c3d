"""Progress of long steps, on standard error."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
_WORTH_SHOWING_SECONDS = 1.0


class Progress:
    def __init__(self, shown: bool = False) -> None:
        self._shown = shown
        self._began = time.monotonic()

    def over(
        self, items: Iterable[Item], title: str, total: int | None = None, unit: str = ""
    ) -> Iterable[Item]:
        if not self._shown:
            return items
        from tqdm import tqdm

        # A log file gets a line now and then, not ten a second.
        interval = 0.1 if sys.stderr.isatty() else 10
        return tqdm(items, title, total, unit=unit, mininterval=interval, delay=_WORTH_SHOWING_SECONDS)

    @contextmanager
    def step(self, title: str) -> Iterator[None]:
        began = time.monotonic()
        shown = self._shown and began - self._began > 2 * _WORTH_SHOWING_SECONDS
        if shown:
            print(title, end=": ", file=sys.stderr, flush=True)
        try:
            yield
        finally:
            if shown:
                print(f"{time.monotonic() - began:.1f} s", file=sys.stderr)
