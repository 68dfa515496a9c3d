"""Hands queries to worker processes, and kills the worker of one that goes over a limit."""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from pathlib import Path
from time import monotonic
from typing import Self

import psutil
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from kg.server.errors import RefusalError
from kg.server.jobs import Job, Reply
from kg.server.limits import MIB, Limits
from kg.server.worker import LENGTH

_SECONDS_BETWEEN_CHECKS = 0.05


class _Worker:
    def __init__(self, process: Process) -> None:
        assert process.stdin and process.stdout
        self._process, self._jobs, self._replies = process, process.stdin, process.stdout

    @classmethod
    async def start(cls, path: Path, limits: Limits) -> Self:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-c", "from kg.server.worker import main; main()"),
            stdin=PIPE,
            stdout=PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            limit=MIB,
            start_new_session=True,  # Ctrl-C is for the server
        )
        worker = cls(process)
        await worker.ask((path, limits))
        return worker

    async def ask(self, message: object) -> Reply:
        self._jobs.write(pickle.dumps(message))
        try:
            (length,) = LENGTH.unpack(await self._replies.readexactly(LENGTH.size))
            reply: Reply = pickle.loads(await self._replies.readexactly(length))
        except asyncio.IncompleteReadError:
            raise RefusalError(
                HTTPStatus.INTERNAL_SERVER_ERROR, "the query's worker process ended; simplify the query"
            ) from None
        return reply

    @property
    def is_alive(self) -> bool:
        return self._process.returncode is None

    @property
    def mebibytes(self) -> float:
        with suppress(psutil.Error):
            return psutil.Process(self._process.pid).memory_info().rss / MIB
        return 0

    async def stop(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()
        await self._process.communicate()


class Pool:
    """Workers start when they are needed, and stay."""

    def __init__(self, path: Path, limits: Limits) -> None:
        self._path, self._limits = path, limits
        self._idle: list[_Worker] = []
        self._turns = asyncio.Semaphore(limits.workers)
        self._waiting = 0

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._idle.append(await self._worker())
        yield
        await asyncio.gather(*(worker.stop() for worker in self._idle))

    async def answer(self, job: Job, request: Request) -> Response:
        try:
            await self._take_turn(request)
            try:
                reply = await self._run(job, request)
            finally:
                self._turns.release()
        except asyncio.CancelledError:  # uvicorn cancels a request only to shut down
            raise RefusalError(HTTPStatus.SERVICE_UNAVAILABLE, "the server is stopping") from None
        if reply.status != HTTPStatus.OK:
            raise RefusalError(HTTPStatus(reply.status), reply.body.decode())
        return Response(reply.body, media_type=reply.media_type, headers={"Vary": "Accept"})

    async def _take_turn(self, request: Request) -> None:
        if not self._turns.locked():
            await self._turns.acquire()
            return
        busy = RefusalError(
            HTTPStatus.SERVICE_UNAVAILABLE, "all workers are busy; try again soon, or raise --workers"
        )
        if self._waiting >= self._limits.queue:
            raise busy
        self._waiting += 1
        try:
            async with asyncio.timeout(self._limits.timeout + 1):  # outlasts a query that has just begun
                await self._turns.acquire()
        except TimeoutError:
            raise busy from None
        finally:
            self._waiting -= 1
        if await request.is_disconnected():
            self._turns.release()
            raise ClientDisconnect

    async def _worker(self) -> _Worker:
        while self._idle:
            if (worker := self._idle.pop()).is_alive:
                return worker
        return await _Worker.start(self._path, self._limits)

    async def _run(self, job: Job, request: Request) -> Reply:
        worker = await self._worker()
        deadline = monotonic() + self._limits.timeout
        asking = asyncio.create_task(worker.ask(job))
        was_long = False
        try:
            while not (await asyncio.wait([asking], timeout=_SECONDS_BETWEEN_CHECKS))[0]:
                was_long = True
                self._check_limits(worker, deadline)
                if await request.is_disconnected():
                    raise ClientDisconnect
            reply = asking.result()
        except BaseException:
            asking.cancel()
            await asyncio.gather(asking, return_exceptions=True)
            await worker.stop()
            raise
        # Memory that one query leaves behind must not count against the next.
        if was_long and worker.mebibytes > self._limits.max_memory / 2:
            await worker.stop()
        else:
            self._idle.append(worker)
        return reply

    def _check_limits(self, worker: _Worker, deadline: float) -> None:
        limits = self._limits
        if monotonic() > deadline:
            raise RefusalError(
                HTTPStatus.GATEWAY_TIMEOUT,
                f"the query was stopped at the time limit of {limits.timeout:g} s; "
                "narrow it, or raise --timeout",
            )
        if worker.mebibytes > limits.max_memory:
            raise RefusalError(
                HTTPStatus.INSUFFICIENT_STORAGE,
                f"the query was stopped at the memory limit of {limits.max_memory:,} MiB; "
                "narrow it, or raise --max-memory",
            )
