"""The compiled inner loops of the topic models. Random numbers come from the caller."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

_FOLD_IN_ROUNDS = 8


@njit(cache=True, nogil=True, error_model="numpy")  # type: ignore[untyped-decorator]
def sweep(
    words: NDArray[np.int32],
    bounds: NDArray[np.intp],
    topics: NDArray[np.int8],
    counts: NDArray[np.float32],
    totals: NDArray[np.float64],
    prior: NDArray[np.float64],
    live: int,
    smoothing: float,
    sticks: NDArray[np.float64],
    uniform: NDArray[np.float32],
) -> tuple[int, NDArray[np.float64]]:
    """Draw each word's topic anew, in place. A topic of -1 is one not yet drawn.

    `prior[:live]` is each topic's weight in a document. `prior[live]` is that of all unseen
    topics together, of which a new one takes its share in `sticks`. Returns the new `live`,
    and each topic's number of tables in the Chinese restaurant franchise.
    """
    vocabulary, room = counts.shape
    scale = 1 / (totals + vocabulary * smoothing)
    tables, own, reached = np.zeros(room), np.zeros(room), np.zeros(room)
    for document in range(len(bounds) - 1):
        positions = range(bounds[document], bounds[document + 1])
        for at in positions:
            if topics[at] >= 0:
                own[topics[at]] += 1
        for at in positions:
            word, topic = words[at], np.intp(topics[at])
            if topic >= 0:
                own[topic] -= 1
                counts[word, topic] -= 1
                totals[topic] -= 1
                scale[topic] = 1 / (totals[topic] + vocabulary * smoothing)
            total = 0.0
            for k in range(live):
                total += (own[k] + prior[k]) * (counts[word, k] + smoothing) * scale[k]
                reached[k] = total
            unseen = prior[live] / vocabulary if live < room else 0.0
            point = uniform[0, at] * (total + unseen)
            topic = 0
            for k in range(live):
                topic += reached[k] < point
            if topic == live:
                prior[live + 1] = prior[live] * (1 - sticks[live])
                prior[live] *= sticks[live]
                live += 1
            topics[at] = topic
            own[topic] += 1
            counts[word, topic] += 1
            totals[topic] += 1
            scale[topic] = 1 / (totals[topic] + vocabulary * smoothing)
        for at in positions:
            topic = topics[at]
            own[topic] -= 1
            tables[topic] += uniform[1, at] * (prior[topic] + own[topic]) <= prior[topic]
    return live, tables


@njit(cache=True, nogil=True, error_model="numpy")  # type: ignore[untyped-decorator]
def fold_in(
    words: NDArray[np.int32],
    bounds: NDArray[np.intp],
    likelihood: NDArray[np.float32],
    prior: NDArray[np.float64],
) -> NDArray[np.float32]:
    """Each document's topic proportions under fixed topics, with no randomness.

    This is the zero-order collapsed variational update, so no document affects another.
    """
    result = np.empty((len(bounds) - 1, len(prior)), np.float32)
    for document in range(len(result)):
        start, length = bounds[document], bounds[document + 1] - bounds[document]
        shares, own = np.zeros((length, len(prior))), prior.copy()
        for _ in range(_FOLD_IN_ROUNDS):
            for at in range(length):
                total = 0.0
                for k in range(len(prior)):
                    own[k] = max(own[k] - shares[at, k], prior[k])
                    shares[at, k] = own[k] * likelihood[words[start + at], k]
                    total += shares[at, k]
                for k in range(len(prior)):
                    shares[at, k] /= total
                    own[k] += shares[at, k]
        for k in range(len(prior)):
            result[document, k] = own[k] / (length + prior.sum())
    return result
