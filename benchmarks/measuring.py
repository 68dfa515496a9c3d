"""Wall time and peak memory of a command and all its workers."""

import subprocess
import sys
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

STAYGRAPH = (sys.executable, "-m", "kg")


class Usage(NamedTuple):
    seconds: float
    megabytes: float
    """The most that the processes held together, sampled ten times a second."""
    largest_megabytes: float

    def __str__(self) -> str:
        memory = f"{self.megabytes:,.0f} MB (largest process {self.largest_megabytes:,.0f} MB)"
        return f"{self.seconds:.2f} s, {memory}"


def measure(*command: object) -> Usage:
    began = time.perf_counter()
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    together = largest = 0
    while True:
        with suppress(psutil.Error):
            sizes = [each.memory_info().rss for each in (process, *process.children(recursive=True))]
            together, largest = max(together, sum(sizes)), max(largest, *sizes)
        with suppress(psutil.TimeoutExpired):
            if code := process.wait(0.1):
                raise SystemExit(f"{command} ended with {code}")
            return Usage(time.perf_counter() - began, together / 1e6, largest / 1e6)
