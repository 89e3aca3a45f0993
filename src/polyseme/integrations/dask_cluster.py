"""Running jobs on a Dask cluster."""

import logging
import pickle
import warnings
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError, Future
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from polyseme.errors import InputError, PolysemeError, ResourceError
from polyseme.extras import require
from polyseme.tagger.shards.workers import Item, Result, Workers, completed

_CONNECTING_SECONDS = 10

_log = logging.getLogger(__name__)


class DaskWorkers(Workers):
    """The workers of a scheduler, given as its address or as a `distributed.Client`.

    Each of a worker's own threads takes one item at a time, and uses `threads` for it.
    """

    def __init__(self, scheduler: Any, threads: int | None = None) -> None:
        self._dask = require("distributed", "dask")
        if not scheduler:
            raise InputError("a scheduler's address looks like tcp://host:8786")
        self._scheduler, self._threads = scheduler, threads or 1

    def map(
        self, function: Callable[[Item, int], Result], items: Iterable[Item]
    ) -> Generator[tuple[Item, Result], None, None]:
        dumps = require("cloudpickle", "dask").dumps
        with self._client() as client:
            executor = client.get_executor(pure=False)

            def submit(item: Item) -> Future[Result]:
                # The scheduler keeps each call, so that a lost worker's can go to another. As
                # bytes, it is not searched for futures by the client or unpacked by the scheduler.
                with warnings.catch_warnings():
                    warnings.filterwarnings("ignore", "Sending large graph")
                    return executor.submit(polyseme_job, dumps((function, item, self._threads)))  # type: ignore[no-any-return]

            try:
                if not client.nthreads():
                    _log.warning("waiting for a worker to join %s", client.scheduler.address)
                yield from completed(submit, items, lambda: sum(client.nthreads().values()) or 1)
            except PolysemeError:
                raise
            except self._dask.KilledWorker as error:
                problem = "one job killed several workers in turn, perhaps for lack of memory"
                raise ResourceError(problem) from error
            except (CancelledError, OSError, ImportError, RuntimeError) as error:
                if client.status == "running" and not isinstance(error, CancelledError | OSError):
                    problem = f"the cluster cannot run Polyseme; is it on every machine? {error}"
                else:
                    problem = "lost the connection to the scheduler; run the command again"
                raise ResourceError(problem) from error
            finally:
                if client is self._scheduler and client.status == "running":
                    executor.shutdown(wait=False)

    def _client(self) -> AbstractContextManager[Any]:
        if not isinstance(self._scheduler, str):
            return nullcontext(self._scheduler)
        try:
            # A client that fails on a malformed address hangs as it is thrown away.
            self._dask.comm.resolve_address(self._scheduler)
            client: AbstractContextManager[Any] = self._dask.Client(
                self._scheduler, timeout=_CONNECTING_SECONDS, set_as_default=False
            )
        except (OSError, ValueError, TypeError) as error:
            raise ResourceError(
                f"cannot reach a scheduler at {self._scheduler}: {error}"
            ) from error
        return client


def polyseme_job(call: bytes) -> Any:
    """Dask's dashboard shows this name."""
    function, item, threads = pickle.loads(call)
    return function(item, threads)
