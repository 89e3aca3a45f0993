"""Bounded queues in front of worker threads, so that short requests never wait for long ones."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from starlette.exceptions import HTTPException

Item = TypeVar("Item")
Checkpoint = Callable[[int], None]
"""Raises if nobody waits for the result any more. It serves as a tagger's `progress`."""
Work = Callable[[Sequence[Item], Checkpoint], Sequence[str]]
"""Gives an answer for each item. Items that wait for the same function may share a call."""

SHORT, MEDIUM = 1_000, 20_000
"""The most characters of work in the first and the second lane."""
# About two runs of the encoder. More would add to the wait, and save nothing.
_GATHERED = 1_000
_FULL = 8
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
    """Only the event loop touches its state. Spare workers start only for a full batch."""

    def __init__(self, workers: int, capacity: int, spares: int = 0) -> None:
        self.held = 0
        """How many jobs are waiting or running."""
        self._capacity, self._spares, self._idle = capacity, spares, workers + spares
        self._pool = ThreadPoolExecutor(self._idle, "polyseme-web")
        self._waiting: deque[_Job] = deque()

    async def run(self, work: Work[Item], item: Item, size: int) -> str:
        if self.held >= self._capacity:
            raise HTTPException(503, "the queue is full; try again shortly", {"Retry-After": "1"})
        loop = asyncio.get_running_loop()
        job = _Job(work, item, size, loop.create_future())
        self._waiting.append(job)
        if self._idle:  # After the other requests that came at the same moment.
            loop.call_soon(self._hand_out)
        self.held += 1
        try:
            return await job.answer
        except asyncio.CancelledError:
            self._waiting = deque(other for other in self._waiting if other is not job)
            raise
        finally:
            self.held -= 1

    def _hand_out(self) -> None:
        """Give each idle worker the oldest job, with those behind it that fit."""
        while self._idle and len(self._waiting) >= (1 if self._idle > self._spares else _FULL):
            jobs: list[_Job] = []
            room, work = _GATHERED, self._waiting[0].work
            while self._waiting and self._waiting[0].work is work and room > 0:
                jobs.append(self._waiting.popleft())
                room -= jobs[-1].size
            self._idle -= 1
            done = asyncio.get_running_loop().run_in_executor(self._pool, _outcomes, jobs)
            done.add_done_callback(partial(self._deliver, jobs))

    def _deliver(self, jobs: list[_Job], done: asyncio.Future[Sequence[str | Exception]]) -> None:
        self._idle += 1
        self._hand_out()
        for job, outcome in zip(jobs, done.result(), strict=True):
            if job.answer.cancelled():
                continue
            if isinstance(outcome, Exception):
                job.answer.set_exception(outcome)
            else:
                job.answer.set_result(outcome)


def _outcomes(jobs: list[_Job]) -> Sequence[str | Exception]:
    def checkpoint(_: int) -> None:
        if all(job.answer.cancelled() for job in jobs):
            raise CancelledError

    try:
        return jobs[0].work([job.item for job in jobs], checkpoint)
    except Exception as error:
        # Alone, each job can fail only itself.
        return [error] if len(jobs) == 1 else [_outcomes([job])[0] for job in jobs]


class Lanes:
    """One lane for each size of job. The system shares the cores among their threads."""

    def __init__(self, threads: int, capacity: int) -> None:
        # As in the library, one more thread runs Python while the others are in the encoder.
        self._short = Lane(threads, capacity, spares=int(threads > 1))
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
