"""A first-order hidden Markov model, trained as an averaged perceptron (Collins 2002)."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from polyseme.methods.supersense.lattice import GAPS, LABELS, NEW_SENTENCE

_IMPOSSIBLE = -1e9
TRANSITIONS = (len(GAPS), LABELS, LABELS)

_STATE_RATE = 2  # A state has few features of its own beside its step's many.

_Floats = NDArray[np.float32]


class Chain(NamedTuple):
    """Sentences end to end. The fields are as in `Lattice`."""

    gaps: NDArray[np.intp]
    bounds: NDArray[np.intp]
    labels: NDArray[np.intp]
    step_features: NDArray[np.int32]
    state_features: NDArray[np.int32]

    def sentences(self) -> NDArray[np.intp]:
        """A row a sentence: where its steps start and stop."""
        edges = np.append((self.gaps == NEW_SENTENCE).nonzero()[0], len(self.gaps))
        return np.column_stack([edges[:-1], edges[1:]])


@njit(cache=True, nogil=True)
def _emit(chain: Chain, weights: _Floats, start: int, stop: int, scores: _Floats) -> None:
    """Score the states of these steps, each by itself."""
    for step in range(start, stop):
        first, end = chain.bounds[step], chain.bounds[step + 1]
        scores[first:end] = 0
        if end - first > 1:
            for state in range(first, end):
                label, total = chain.labels[state], 0.0
                for feature in chain.step_features[step]:
                    total += weights[feature + label] if feature else 0
                for feature in chain.state_features[state]:
                    total += weights[feature] if feature else 0
                scores[state] = total


@njit(cache=True, nogil=True)
def _viterbi(
    chain: Chain,
    transitions: _Floats,
    start: int,
    stop: int,
    scores: _Floats,
    path: NDArray[np.intp],
) -> None:
    """Put the best state of each step in `path`, and add the best way there to each score."""
    bounds, labels = chain.bounds, chain.labels
    previous = np.zeros(bounds[stop] - bounds[start], np.intp)
    for step in range(start, stop):
        table = transitions[chain.gaps[step]]
        for state in range(bounds[step], bounds[step + 1]):
            best = table[0, labels[state]] if step == start else -np.inf
            for earlier in range(bounds[max(start, step - 1)], bounds[step]):
                score = scores[earlier] + table[labels[earlier], labels[state]]
                if score > best:
                    best, previous[state - bounds[start]] = score, earlier
            scores[state] += best
    state = bounds[stop - 1] + scores[bounds[stop - 1] : bounds[stop]].argmax()
    for step in range(stop - 1, start - 1, -1):
        path[step], state = state, previous[state - bounds[start]]


@njit(cache=True, nogil=True)
def decode(
    chain: Chain, sentences: NDArray[np.intp], weights: _Floats, transitions: _Floats
) -> tuple[NDArray[np.intp], _Floats]:
    """The best state of each step, and for each state the score of the best path through it."""
    bounds, labels = chain.bounds, chain.labels
    path = np.zeros(len(chain.gaps), np.intp)
    own, onward = np.zeros(len(labels), np.float32), np.zeros(len(labels), np.float32)
    _emit(chain, weights, 0, len(path), own)
    hither = own.copy()
    for start, stop in sentences:
        _viterbi(chain, transitions, start, stop, hither, path)
        for step in range(stop - 1, start, -1):
            table = transitions[chain.gaps[step]]
            for earlier in range(bounds[step - 1], bounds[step]):
                best = -np.inf
                for state in range(bounds[step], bounds[step + 1]):
                    link = table[labels[earlier], labels[state]]
                    best = max(best, link + own[state] + onward[state])
                onward[earlier] = best
    return path, hither + onward


@njit(cache=True, nogil=True)
def learn(
    chain: Chain,
    wrong: NDArray[np.bool_],
    sentences: NDArray[np.intp],
    margin: float,
    weights: _Floats,
    transitions: _Floats,
    clock: int,
) -> None:
    """Learn these sentences. Row 0 of `weights` and `transitions` is current, and row 1
    sums each update times its `clock`, from which the average follows.

    The goal is the best path that avoids `wrong` states, so a step may have several right labels
    or be unlabelled. It must beat other paths by `margin` for each wrong state on them.
    """
    labels = chain.labels
    free, bound = np.zeros(len(labels), np.float32), np.zeros(len(labels), np.float32)
    guess, goal = np.zeros(len(chain.gaps), np.intp), np.zeros(len(chain.gaps), np.intp)
    for start, stop in sentences:
        clock += 1
        _emit(chain, weights[0], start, stop, free)
        for state in range(chain.bounds[start], chain.bounds[stop]):
            bound[state] = free[state] + _IMPOSSIBLE * wrong[state]
            free[state] += margin * wrong[state]
        _viterbi(chain, transitions[0], start, stop, free, guess)
        _viterbi(chain, transitions[0], start, stop, bound, goal)
        for step in range(start, stop):
            for path, sign in ((goal, 1), (guess, -1)):
                state = path[step]
                link = chain.gaps[step], labels[path[step - 1]] if step > start else 0
                transitions[0, link[0], link[1], labels[state]] += sign
                transitions[1, link[0], link[1], labels[state]] += sign * clock
                if guess[step] != goal[step]:
                    for feature in chain.step_features[step]:
                        weights[0, feature + labels[state]] += sign
                        weights[1, feature + labels[state]] += sign * clock
                    for feature in chain.state_features[state]:
                        weights[0, feature] += sign * _STATE_RATE
                        weights[1, feature] += sign * clock * _STATE_RATE
