"""Shortest paths up to a limit, found by searching half as far from each end.

A synset's *ball* is what it reaches within half the limit. A path within the limit passes through
a synset that is in both its ends' balls, so balls are made once and met many times.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from polyseme.knowledge.ontology import Ontology

Lengths = NDArray[np.float32]
Places = NDArray[np.intp]


class Balls(NamedTuple):
    start: Places
    synset: NDArray[np.int32]
    distance: Lengths
    """From the centre to halfway through the synset's toll."""
    previous: NDArray[np.int32]
    """The synset before it on the way from the centre."""


class Paths:
    """The distances among some synsets. Any that is above `limit` counts as `limit`."""

    def __init__(self, ontology: Ontology, synsets: NDArray[np.int32], limit: float) -> None:
        self._size, self.limit = len(ontology.toll), limit
        centres, self._ball_of = np.unique(synsets, return_inverse=True)
        self._balls = Balls(*_search(*ontology, centres, limit / 2))

    def nearest(self, queries: Places, places: Places) -> Lengths:
        """For each row (a, b, c, d), how far each of `places[c:d]` is from the nearest in a:b."""
        balls = *self._balls[:3], self._ball_of, self._ball_of[places]
        found: Lengths = _meet(*balls, queries, self._size, self.limit)
        return found

    def route(self, first: int, second: int) -> list[int]:
        """The synsets of the shortest path between two places, which must be within the limit."""
        ours, theirs = self._ball(first), self._ball(second)
        middle = min(ours.keys() & theirs.keys(), key=lambda s: (ours[s][0] + theirs[s][0], s))
        route = [middle]
        for ball in ours, theirs:
            while (previous := ball[route[-1]][1]) >= 0:
                route.append(previous)
            route.reverse()
        return route[::-1]

    def _ball(self, place: int) -> dict[int, tuple[float, int]]:
        start, *columns = self._balls
        own = slice(*start[self._ball_of[place] :][:2])
        rows = zip(*(column[own].tolist() for column in columns), strict=True)
        return {synset: (distance, previous) for synset, distance, previous in rows}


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
            synsets, previous, distances = (
                _doubled(synsets),
                _doubled(previous),
                _doubled(distances),
            )
        for at, synset in enumerate(reached[:count], starts[ball]):
            synsets[at], previous[at], distances[at] = synset, before[synset], best[synset]
            best[synset] = np.inf
    return starts, synsets, distances, previous


@njit(cache=True, nogil=True)
def _doubled(array: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate((array, np.empty_like(array)))


@njit(cache=True, nogil=True)
def _meet(
    start: Places,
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
