"""Shortest paths up to a limit, found by searching half as far from each end.

A synset's *ball* is what it reaches within half the limit. A path within the limit passes through
a synset that is in both its ends' balls, so balls are made once and met many times.
"""

from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from polyseme.knowledge.ontology import Ontology
from polyseme.lexicon.tables import starts_of

Lengths = NDArray[np.float32]
Places = NDArray[np.intp]


# About 50 MB, which holds the senses of most running text.
_MOST_KEPT = 4_000_000


class Ball(NamedTuple):
    synset: NDArray[np.int32]
    distance: Lengths
    """From the centre to halfway through the synset's toll."""
    previous: NDArray[np.int32]
    """The synset before it on the way from the centre."""


class Paths:
    """The distances among some synsets. Any that is above `limit` counts as `limit`."""

    def __init__(self, ontology: Ontology, synsets: NDArray[np.int32], limit: float) -> None:
        self._size, self._limit = len(ontology.toll), limit
        centres, self._ball_of = np.unique(synsets, return_inverse=True)
        self._balls = balls = _store(ontology, limit / 2).balls(centres.tolist())
        self._joined = (
            starts_of(ball.synset for ball in balls),
            np.concatenate([ontology.target[:0], *(ball.synset for ball in balls)]),
            np.concatenate([ontology.length[:0], *(ball.distance for ball in balls)]),
        )

    def nearest(self, queries: Places, places: Places) -> Lengths:
        """For each row (a, b, c, d), how far each of `places[c:d]` is from the nearest in a:b."""
        ends = self._ball_of, self._ball_of[places]
        return _meet(*self._joined, *ends, queries, self._size, self._limit)

    def route(self, first: int, second: int) -> list[int]:
        """The synsets of the shortest path between two places, which must be within the limit."""
        ours, theirs = (self._balls[self._ball_of[place]] for place in (first, second))
        shared, here, there = np.intersect1d(ours.synset, theirs.synset, True, True)
        route = [int(shared[(ours.distance[here] + theirs.distance[there]).argmin()])]
        for ball in ours, theirs:
            while (previous := ball.previous[ball.synset == route[-1]].item()) >= 0:
                route.append(previous)
            route.reverse()
        return route[::-1]


class _Store:
    """Keeps balls from one text for the next. Threads share it."""

    def __init__(self, ontology: Ontology, radius: float) -> None:
        self._graph = ontology.start, ontology.target, ontology.length, ontology.toll
        self._radius = radius
        self._kept: dict[int, Ball] = {}
        self._size = 0

    def balls(self, centres: list[int]) -> list[Ball]:
        if self._size > _MOST_KEPT:
            self._kept, self._size = {}, 0
        kept = self._kept  # Another thread may put a new one in its place.
        if missing := [centre for centre in centres if centre not in kept]:
            starts, *columns = _search(*self._graph, np.array(missing, np.int32), self._radius)
            used: list[NDArray[Any]] = [column[: starts[-1]].copy() for column in columns]
            synsets, distances, previous = used
            for centre, (first, end) in zip(missing, pairwise(starts.tolist()), strict=True):
                kept[centre] = Ball(synsets[first:end], distances[first:end], previous[first:end])
            self._size += len(synsets)
        return [kept[centre] for centre in centres]


_store = lru_cache(2)(_Store)


@njit(cache=True, nogil=True)
def _search(
    start: NDArray[np.int32],
    target: NDArray[np.int32],
    length: Lengths,
    toll: Lengths,
    centres: NDArray[np.int32],
    radius: float,
) -> tuple[Places, NDArray[np.int32], Lengths, NDArray[np.int32]]:
    """A queue in place of a heap: these paths have so few links that a synset is seldom redone."""
    size = len(toll)
    best, before = np.full(size, np.inf, np.float32), np.empty(size, np.int32)
    reached, queue = np.empty(size, np.int32), np.empty(size + 1, np.int32)
    waiting = np.zeros(size, np.bool_)
    starts = np.zeros(len(centres) + 1, np.intp)
    synsets, previous, distances = reached.copy(), before.copy(), best.copy()
    for ball, centre in enumerate(centres):
        best[centre], before[centre] = -toll[centre] / 2, -1  # A path's ends pay no toll.
        reached[0] = queue[0] = centre
        count, head, tail = 1, 0, 1
        while head != tail:
            here = queue[head]
            head = 0 if head == size else head + 1
            waiting[here] = False
            for link in range(start[here], start[here + 1]):
                there, distance = target[link], best[here] + length[link]
                if distance < best[there]:
                    if best[there] == np.inf:
                        reached[count] = there
                        count += 1
                    best[there], before[there] = distance, here
                    if distance + toll[there] / 2 <= radius and not waiting[there]:
                        queue[tail], waiting[there] = there, True
                        tail = 0 if tail == size else tail + 1
        starts[ball + 1] = starts[ball] + count
        if starts[ball + 1] > len(synsets):
            synsets, previous = _doubled(synsets), _doubled(previous)
            distances = _doubled(distances)
        for at, synset in enumerate(reached[:count], starts[ball]):
            synsets[at], previous[at], distances[at] = synset, before[synset], best[synset]
            best[synset] = np.inf
    return starts, synsets, distances, previous


@njit(cache=True, nogil=True)
def _doubled(array: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate((array, np.empty_like(array)))


@njit(cache=True, nogil=True)
def _meet(
    start: NDArray[np.int32],
    synset: NDArray[np.int32],
    distance: Lengths,
    ball_of: Places,
    other_balls: Places,
    queries: Places,
    size: int,
    limit: float,
) -> Lengths:
    found = np.empty((queries[:, 3] - queries[:, 2]).sum(), np.float32)
    nearest, filled = np.full(size, np.inf, np.float32), 0
    for first, end, other_first, other_end in queries:
        for ball in ball_of[first:end]:
            for at in range(start[ball], start[ball + 1]):
                nearest[synset[at]] = min(nearest[synset[at]], distance[at])
        for ball in other_balls[other_first:other_end]:
            shortest = np.float32(limit)
            # Unsigned indices spare Numba its check for negative ones.
            for at in range(np.uintp(start[ball]), np.uintp(start[ball + 1])):
                shortest = min(shortest, nearest[np.uint32(synset[at])] + distance[at])
            found[filled] = max(shortest, 0)
            filled += 1
        for ball in ball_of[first:end]:
            for at in range(start[ball], start[ball + 1]):
                nearest[synset[at]] = np.inf
    return found
