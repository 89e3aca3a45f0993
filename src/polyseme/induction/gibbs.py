"""The compiled inner loops of the topic models. Random numbers come from the caller."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

_FOLD_IN_ROUNDS = 8

# Free to run beside other threads, and to add in any order so that sums vectorise.
_compiled = njit(cache=True, nogil=True, error_model="numpy", fastmath={"reassoc"})


@_compiled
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
    spread, extra = vocabulary * smoothing, np.float32(smoothing)
    tables, own = np.zeros(room), np.zeros(room)
    # What a topic's probability has apart from the word. It changes only as the topic does.
    factor = (prior[:room] / (totals + spread)).astype(np.float32)
    for document in range(len(bounds) - 1):
        positions = range(bounds[document], bounds[document + 1])
        for at in positions:
            topic = topics[at]
            if topic >= 0:
                own[topic] += 1
                factor[topic] = (own[topic] + prior[topic]) / (totals[topic] + spread)
        for at in positions:
            seen, old = counts[words[at]], topics[at]
            staying = np.float32(0)
            if old >= 0:
                own[old] -= 1
                seen[old] -= 1
                totals[old] -= 1
                factor[old] = (own[old] + prior[old]) / (totals[old] + spread)
                staying = factor[old] * (seen[old] + extra)
            total = np.float32(0)
            for k in range(live):
                total += factor[k] * (seen[k] + extra)
            point = uniform[0, at] * (total + (prior[live] / vocabulary if live < room else 0))
            topic = old
            if point >= staying:  # Most words stay, which spares them this search.
                point -= staying
                topic = min(live, room - 1)
                for k in range(live):
                    point -= factor[k] * (seen[k] + extra) * (k != old)
                    if point < 0:
                        topic = k
                        break
            if topic == live:
                prior[live + 1] = prior[live] * (1 - sticks[live])
                prior[live] *= sticks[live]
                live += 1
            topics[at] = topic
            own[topic] += 1
            seen[topic] += 1
            totals[topic] += 1
            factor[topic] = (own[topic] + prior[topic]) / (totals[topic] + spread)
        for at in positions:
            topic = topics[at]
            own[topic] -= 1
            factor[topic] = prior[topic] / (totals[topic] + spread)
            tables[topic] += uniform[1, at] * (prior[topic] + own[topic]) <= prior[topic]
    return live, tables


@_compiled
def split_odds(
    words: NDArray[np.int32],
    bounds: NDArray[np.intp],
    topics: NDArray[np.int8],
    pair: tuple[int, int],
    prior: tuple[float, float],
    vocabulary: int,
    smoothing: float,
    uniform: NDArray[np.float32],
) -> tuple[float, NDArray[np.bool_], NDArray[np.float32]]:
    """Deal the words of a pair of topics between them, one at a time (Dahl's sequential scheme).

    They are dealt at random by `uniform`, or as they stand if that is empty. Returns the log-odds
    of two topics against one, which words the second got, and each topic's counts.
    """
    moved, counts = np.zeros(len(topics), np.bool_), np.zeros((vocabulary, 2), np.float32)
    totals, own, spread = np.zeros(2), np.zeros(2), vocabulary * smoothing
    log_odds = 0.0
    for document in range(len(bounds) - 1):
        own[0], own[1], odds = prior[0], prior[1], 1.0
        for at in range(bounds[document], bounds[document + 1]):
            if topics[at] != pair[0] and topics[at] != pair[1]:
                continue
            seen = counts[words[at], 0], counts[words[at], 1]
            first = own[0] * (seen[0] + smoothing) / (totals[0] + spread)
            second = own[1] * (seen[1] + smoothing) / (totals[1] + spread)
            merged = (seen[0] + seen[1] + smoothing) / (totals[0] + totals[1] + spread)
            odds *= (first + second) / (merged * (own[0] + own[1]))
            if len(uniform):
                moved[at] = uniform[at] * (first + second) > first
            else:
                moved[at] = topics[at] == pair[1]
            side = np.intp(moved[at])
            own[side] += 1
            counts[words[at], side] += 1
            totals[side] += 1
        log_odds += np.log(odds)
    return log_odds, moved, counts


@_compiled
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
