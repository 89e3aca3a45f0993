"""Bounded queues in front of worker threads, so that short requests never wait for long ones."""

import asyncio
import threading
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from starlette.exceptions import HTTPException

Item = TypeVar("Item")
Checkpoint = Callable[[int], None]
"""Raises if nobody waits for the result any more. It serves as a tagger's `progress`."""
Work = Callable[[Sequence[Item], Checkpoint], Sequence[str]]
"""Gives an answer for each item. Items that wait for the same function may share a call."""

SHORT, MEDIUM = 1_000, 20_000
"""The most characters of work in the first and the second lane."""
# About one run of the encoder. More would add to the wait, and save nothing.
_GATHERED = 600
_MEDIUM_WORKERS = 4
_LONG_WORKERS = 2
_LONG_CAPACITY = 16


@dataclass(frozen=True, eq=False, slots=True)
class _Job:
    work: Work[Any]
    item: object
    size: int
    answer: asyncio.Future[str]


class Lane:
    def __init__(self, workers: int, capacity: int) -> None:
        self.held = 0
        """How many jobs are waiting or running."""
        self._capacity = capacity
        self._pool = ThreadPoolExecutor(workers, "polyseme-web")
        self._waiting: deque[_Job] = deque()
        self._lock = threading.Lock()

    async def run(self, work: Work[Item], item: Item, size: int) -> str:
        if self.held >= self._capacity:
            raise HTTPException(503, "the queue is full; try again shortly", {"Retry-After": "1"})
        job = _Job(work, item, size, asyncio.get_running_loop().create_future())
        with self._lock:
            self._waiting.append(job)
        self._pool.submit(self._take_turn)
        self.held += 1
        try:
            return await job.answer
        except asyncio.CancelledError:
            with self._lock:
                self._waiting = deque(other for other in self._waiting if other is not job)
            raise
        finally:
            self.held -= 1

    def _take_turn(self) -> None:
        """Run the oldest job with those behind it that fit, unless another turn took it."""
        jobs: list[_Job] = []
        room = _GATHERED
        with self._lock:
            while self._waiting and (
                not jobs or (self._waiting[0].work is jobs[0].work and room > 0)
            ):
                jobs.append(self._waiting.popleft())
                room -= jobs[-1].size
        if jobs:
            jobs[0].answer.get_loop().call_soon_threadsafe(_deliver, jobs, _outcomes(jobs))


def _outcomes(jobs: list[_Job]) -> Sequence[str | Exception]:
    def checkpoint(_: int) -> None:
        if all(job.answer.cancelled() for job in jobs):
            raise CancelledError

    try:
        return jobs[0].work([job.item for job in jobs], checkpoint)
    except Exception as error:
        # Alone, each job can fail only itself.
        return [error] if len(jobs) == 1 else [_outcomes([job])[0] for job in jobs]


def _deliver(jobs: list[_Job], outcomes: Sequence[str | Exception]) -> None:
    for job, outcome in zip(jobs, outcomes, strict=True):
        if job.answer.cancelled():
            continue
        if isinstance(outcome, Exception):
            job.answer.set_exception(outcome)
        else:
            job.answer.set_result(outcome)


class Lanes:
    """One lane for each size of job. The system shares the cores among their threads."""

    def __init__(self, threads: int, capacity: int) -> None:
        self._short = Lane(threads, capacity)
        self._medium = Lane(_MEDIUM_WORKERS, capacity)
        self._long = Lane(_LONG_WORKERS, min(capacity, _LONG_CAPACITY))

    @property
    def held(self) -> int:
        return self._short.held + self._medium.held + self._long.held

    async def run(
        self, work: Work[Item], item: Item, size: int, hang_up: Callable[[], Awaitable[object]]
    ) -> str:
        """The answer for `item`. Any but a short job is dropped once `hang_up` returns."""
        if size <= SHORT:
            return await self._short.run(work, item, size)
        lane = self._medium if size <= MEDIUM else self._long
        answer = asyncio.create_task(lane.run(work, item, size))
        gone = asyncio.ensure_future(hang_up())
        try:
            await asyncio.wait([answer, gone], return_when=asyncio.FIRST_COMPLETED)
            if not answer.done():
                raise HTTPException(408, "the client closed its connection")
            return answer.result()
        finally:
            answer.cancel()
            gone.cancel()
