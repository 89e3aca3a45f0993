"""The ONNX Runtime session, and running it over a stream of windows."""

import os
import time
import warnings
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from polyseme.errors import ResourceError

Item = TypeVar("Item")
Codes = NDArray[np.int32]
Provider = str | tuple[str, dict[str, Any]]

_PIECES_AHEAD_A_THREAD = 2_048
_CHUNKS_AHEAD = 1
_PIECES_A_BATCH = 256
_PAUSE_SECONDS = 0.05
_URGENT_TEXTS = 4
# On a CPU, the fused operator takes five times as long as its two parts.
_SLOW_FUSIONS = ["SkipLayerNormFusion"]


class Encoded(NamedTuple):
    outputs: NDArray[np.float32]
    """A row for each piece; `polyseme.encoder.scoring` says what the columns are."""
    sentence: NDArray[np.float32]
    """The mean of the pieces' last states."""

    @property
    def total(self) -> NDArray[np.float32]:
        """Their sum, so that windows add up to a text."""
        return self.sentence * np.float32(len(self.outputs))


def default_threads() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Session:
    """Runs unpadded windows, each run on one thread.

    A graph with fixed activation ranges takes several windows at once, end to end, which saves
    reading its weights for each. A window's result never depends on the others.
    """

    def __init__(self, graph: Path, providers: Sequence[Provider] | None) -> None:
        # ONNX Runtime reports to its maker by default, and reads this as it loads.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.inter_op_num_threads = 1
        options.log_severity_level = 4
        wanted = list(providers or ["CPUExecutionProvider"])
        try:
            self._session = onnxruntime.InferenceSession(
                graph, options, wanted, enable_fallback=False, disabled_optimizers=_SLOW_FUSIONS
            )
        except Exception as error:  # ONNX Runtime's errors share no base class.
            raise ResourceError(f"cannot load {graph}: {error}") from error
        names = [provider if isinstance(provider, str) else provider[0] for provider in wanted]
        if unused := [name for name in names if name not in self._session.get_providers()]:
            warnings.warn(f"ONNX Runtime is not using {', '.join(unused)}", stacklevel=2)
        self._takes_batches = len(self._session.get_inputs()) > 1

    def run(self, codes: Codes) -> Encoded:
        return self._run_batch([codes])[0]

    def map(
        self, jobs: Iterable[tuple[Item, Codes | None]], threads: int, at_hand: bool = False
    ) -> Iterator[tuple[Item, Encoded | None]]:
        """Each item with its window's encoding, in order, reading a bounded way ahead.

        A job without a window ends a text. After a pause in the jobs, a text is answered at once.
        One thread reads ahead only if the jobs are `at_hand`, so that none waits on an answer.
        """
        if threads == 1 and at_hand and self._takes_batches:
            for batch in self._batches(jobs):
                yield from self._run_jobs(batch)
            return
        if threads == 1:
            yield from ((item, None if codes is None else self.run(codes)) for item, codes in jobs)
            return
        pool = ThreadPoolExecutor(threads, "polyseme")
        pending: deque[list[Future[list[tuple[Item, Encoded | None]]]]] = deque()

        def finished(keep: int) -> Iterator[tuple[Item, Encoded | None]]:
            while len(pending) > keep:
                for future in pending.popleft():
                    yield from future.result()

        try:
            try:
                for chunk, urgent in _chunks(jobs, _PIECES_AHEAD_A_THREAD * threads):
                    pending.append([pool.submit(self._run_jobs, b) for b in self._batches(chunk)])
                    yield from finished(0 if urgent else _CHUNKS_AHEAD)
            except Exception:
                yield from finished(0)  # What came before a bad input is still good.
                raise
            yield from finished(0)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _batches(
        self, jobs: Iterable[tuple[Item, Codes | None]]
    ) -> Iterator[list[tuple[Item, Codes | None]]]:
        """As many jobs at a time as one run takes."""
        batch: list[tuple[Item, Codes | None]] = []
        pieces, enough = 0, _PIECES_A_BATCH if self._takes_batches else 1
        try:
            for item, codes in jobs:
                if codes is not None and pieces >= enough:
                    yield batch
                    batch, pieces = [], 0
                batch.append((item, codes))
                pieces += 0 if codes is None else len(codes)
        except Exception:
            yield batch
            raise
        if batch:
            yield batch

    def _run_jobs(self, jobs: list[tuple[Item, Codes | None]]) -> list[tuple[Item, Encoded | None]]:
        windows = [codes for _, codes in jobs if codes is not None]
        encoded = iter(self._run_batch(windows) if windows else ())
        return [(item, None if codes is None else next(encoded)) for item, codes in jobs]

    def _run_batch(self, windows: list[Codes]) -> list[Encoded]:
        lengths = list(map(len, windows))
        inputs: dict[str, NDArray[Any]] = {"codes": np.concatenate(windows)[None]}
        if self._takes_batches:
            inputs["lengths"] = np.array(lengths, np.int64)
            inputs["places"] = np.concatenate([np.arange(n, dtype=np.int64) for n in lengths])
        (outputs,), sentences = self._session.run(("outputs", "sentence"), inputs)
        rows = (outputs[start:end] for start, end in pairwise(accumulate(lengths, initial=0)))
        return list(map(Encoded, rows, sentences))


def _chunks(
    jobs: Iterable[tuple[Item, Codes | None]], most_pieces: int
) -> Iterator[tuple[list[tuple[Item, Codes | None]], bool]]:
    """Runs of jobs that grow while the jobs come quickly, and whether someone may be waiting."""
    chunk: list[tuple[Item, Codes | None]] = []
    pieces = streak = texts = 0
    asked = time.monotonic()
    try:
        for item, codes in jobs:
            if time.monotonic() - asked > _PAUSE_SECONDS:
                streak = texts = 0
            chunk.append((item, codes))
            size = 1 if codes is None else len(codes)
            pieces, streak, texts = pieces + size, streak + size, texts + (codes is None)
            urgent = codes is None and texts <= _URGENT_TEXTS
            if urgent or pieces >= min(most_pieces, streak / 2):
                yield chunk, urgent
                chunk, pieces = [], 0
            asked = time.monotonic()
    except Exception:
        yield chunk, True
        raise
    yield chunk, True
