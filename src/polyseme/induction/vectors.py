"""The encoder's vector for each use."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from polyseme.encoder.model import Model, Vectors
from polyseme.encoder.scoring import HEAD, QUERY, span_vectors
from polyseme.encoder.session import Codes, default_threads
from polyseme.induction.uses import Use
from polyseme.text.tokens import TOKEN
from polyseme.text.windows import MAX_PIECES

_PROBES = (Use("They drew a ", "line", " under it."), Use("The vex ", "quorbled", " past us."))

_Ends = tuple[list[int], list[int]]
"""The first pieces of a use's first and last tokens, and their last pieces."""


def encode_uses(
    model: Model,
    uses: Iterable[Use],
    threads: int | None = None,
    progress: Callable[[int], None] | None = None,
) -> Vectors:
    """A row a use, with the columns that `polyseme.encoder.scoring` describes."""

    def rows() -> Iterator[Vectors]:
        jobs = (_job(model, use) for use in uses)
        for ends, encoded in model.session.map(jobs, threads or default_threads()):
            if encoded:
                yield span_vectors(span_vectors(encoded.outputs, *ends), 0, 1)
            if progress:
                progress(1)

    return np.fromiter(rows(), np.dtype((np.float32, QUERY + HEAD)))


def fingerprint(model: Model) -> Vectors:
    """A unit vector that differs between models, and hardly at all between processors."""
    queries = encode_uses(model, _PROBES, 1)[:, :QUERY].ravel()
    unit: Vectors = queries / np.linalg.norm(queries)
    return unit


def _job(model: Model, use: Use) -> tuple[_Ends, Codes]:
    """One window, with the use as near to its middle as the text allows."""
    before, own, after = (TOKEN.findall(part) for part in use[:3])
    codes, bounds = model.piecer.pieces([*before, *own, *after])
    tokens = [len(before), len(before) + len(own) - 1]
    starts, ends = bounds[tokens], bounds[1:][tokens] - 1
    if len(codes) > MAX_PIECES + 2:
        first = min(max(1, (starts[0] + ends[1] - MAX_PIECES) // 2), len(codes) - 1 - MAX_PIECES)
        codes = np.concatenate([codes[:1], codes[first : first + MAX_PIECES], codes[-1:]])
        starts, ends = ((edges - first + 1).clip(1, MAX_PIECES) for edges in (starts, ends))
    return (starts.tolist(), ends.tolist()), codes
