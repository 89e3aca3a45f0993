"""Where jobs run: the interface, and this machine's cores."""

import os
import signal
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from joblib.externals import loky

from polyseme.errors import InputError, ResourceError

Item = TypeVar("Item")
Result = TypeVar("Result")

_ITEMS_A_WORKER = 2  # One to work on, and one to start while the first's result is stored.
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


class Workers(ABC):
    @abstractmethod
    def map(
        self, function: Callable[[Item, int], Result], items: Iterable[Item]
    ) -> Generator[tuple[Item, Result], None, None]:
        """Each item with `function(item, threads)`, as they finish, reading only a few ahead."""


@dataclass(frozen=True)
class LocalWorkers(Workers):
    """A process for each core. Fewer items than cores share them out as threads."""

    cores: int | None = None

    def __post_init__(self) -> None:
        if self.cores is not None and (not isinstance(self.cores, int) or self.cores < 1):
            raise InputError(f"cores must be at least 1, not {self.cores}")

    def map(
        self, function: Callable[[Item, int], Result], items: Iterable[Item]
    ) -> Generator[tuple[Item, Result], None, None]:
        cores = self.cores or loky.cpu_count()
        processes, items = _counted(iter(items), cores)
        if processes <= 1:
            yield from ((item, function(item, cores)) for item in items)
            return
        threads = cores // processes
        pool = loky.ProcessPoolExecutor(
            processes, initializer=_follow, initargs=(os.getpid(),), env=_ONE_THREAD
        )
        try:
            yield from completed(
                lambda item: pool.submit(function, item, threads), items, lambda: processes
            )
        except BrokenExecutor as error:
            raise ResourceError(
                "a worker process died, perhaps for lack of memory; "
                "run it again to resume, with fewer --threads"
            ) from error
        finally:
            pool.shutdown(kill_workers=True)


def completed(
    submit: Callable[[Item], Future[Result]], items: Iterable[Item], workers: Callable[[], int]
) -> Iterator[tuple[Item, Result]]:
    """Keep that many workers supplied, and yield results as they come."""
    remaining = iter(items)
    running: dict[Future[Result], Item] = {}
    while True:
        room = max(0, _ITEMS_A_WORKER * workers() - len(running))
        running.update((submit(item), item) for item in islice(remaining, room))
        if not running:
            return
        # The timeout lets newly joined workers be noticed.
        for future in wait(running, 5, FIRST_COMPLETED).done:
            yield running.pop(future), future.result()


def _counted(items: Iterator[Item], most: int) -> tuple[int, Iterator[Item]]:
    """How many items there are, up to `most`, and all of them, without holding on to any."""
    first = list(islice(items, most))

    def again() -> Iterator[Item]:
        while first:
            yield first.pop(0)
        yield from items

    return len(first), again()


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
