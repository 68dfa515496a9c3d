"""A process that runs one query at a time, and can be killed. Oxigraph cannot stop a query any other way.

It reads pickled jobs from standard input and writes replies, each after its length, to standard output.
"""

import os
import pickle
import struct
import sys
import threading
import traceback
from queue import SimpleQueue

from kg.server.errors import status_of
from kg.server.jobs import Job, Reply
from kg.server.latest import Latest
from kg.server.limits import MIB, Limits
from ontology.errors import StaygraphError

LENGTH = struct.Struct("!Q")
_STACK = 512 * MIB  # Oxigraph recurses along a chain such as 1+1+1. Only the pages in use take memory.


def main() -> None:
    """Keeps reading while a query runs, so that it sees the pipe close however the server ends."""
    jobs: SimpleQueue[Job] = SimpleQueue()
    try:
        path, limits = pickle.load(sys.stdin.buffer)
        threading.stack_size(_STACK)
        threading.Thread(target=_work, args=(jobs, Latest(path), limits)).start()
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _work(jobs: SimpleQueue[Job], latest: Latest, limits: Limits) -> None:
    try:
        _send(None)  # ready
        while True:
            _send(_reply(jobs.get(), latest, limits))
    except BrokenPipeError:
        pass
    except BaseException:  # Oxigraph's panics too
        traceback.print_exc()
    os._exit(1)


def _reply(job: Job, latest: Latest, limits: Limits) -> Reply:
    try:
        return job.run(latest(), limits)
    except StaygraphError as error:
        return Reply(status_of(error), "", str(error).encode(errors="replace"))


def _send(reply: Reply | None) -> None:
    pickled = pickle.dumps(reply)
    sys.stdout.buffer.writelines([LENGTH.pack(len(pickled)), pickled])
    sys.stdout.buffer.flush()
