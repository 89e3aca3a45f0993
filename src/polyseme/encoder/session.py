"""The ONNX Runtime session, and running it over a stream of windows."""

import os
import warnings
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from polyseme.errors import ResourceError

Item = TypeVar("Item")
Codes = NDArray[np.int32]
Provider = str | tuple[str, dict[str, Any]]

_AHEAD_A_THREAD = 16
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
    """Runs one unpadded window at a time, on one thread.

    Activations are quantised over a whole run, so a batch would change its members' results.
    """

    def __init__(self, graph: Path, providers: Sequence[Provider] | None) -> None:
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

    def run(self, codes: Codes) -> Encoded:
        outputs, sentence = self._session.run(("outputs", "sentence"), {"codes": codes[None]})
        return Encoded(outputs[0], sentence[0])

    def map(
        self, jobs: Iterable[tuple[Item, Codes | None]], threads: int
    ) -> Iterator[tuple[Item, Encoded | None]]:
        """Each item with its window's encoding, in order, reading a bounded way ahead."""
        pending: deque[tuple[Item, Future[Encoded] | None]] = deque()

        def finished(keep: int) -> Iterator[tuple[Item, Encoded | None]]:
            while pending and (len(pending) > keep or not pending[0][1] or pending[0][1].done()):
                item, future = pending.popleft()
                yield item, future.result() if future else None

        if threads == 1:
            yield from ((item, None if codes is None else self.run(codes)) for item, codes in jobs)
            return
        pool = ThreadPoolExecutor(threads, "polyseme")
        try:
            try:
                for item, codes in jobs:
                    pending.append((item, None if codes is None else pool.submit(self.run, codes)))
                    yield from finished(_AHEAD_A_THREAD * threads)
            except Exception:
                yield from finished(0)  # What came before a bad input is still good.
                raise
            yield from finished(0)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
