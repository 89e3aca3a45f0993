"""Personalised PageRank by local pushes (Andersen, Chung and Lang 2006).

Power iteration visits every link thirty times. A push visits only the synsets where the walk is
concentrated, and the thin remainder is spread as an endless walk would spread it: by degree.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy import sparse


class WalkGraph(NamedTuple):
    """An undirected graph, as each vertex's neighbours and the chance of stepping to each."""

    start: NDArray[np.uint32]
    neighbours: NDArray[np.uint32]
    chances: NDArray[np.float32]
    degrees: NDArray[np.float32]
    """The total weight of each vertex's links."""

    @classmethod
    def of(cls, links: sparse.csr_array) -> "WalkGraph":
        """From a symmetric matrix of weights. A vertex with no link gets one to itself."""
        links = sparse.csr_array(links + sparse.diags_array(1.0 * (np.diff(links.indptr) == 0)))
        degrees = links.sum(axis=1)
        chances = links.data / degrees.repeat(np.diff(links.indptr))
        start, neighbours = (array.astype(np.uint32) for array in (links.indptr, links.indices))
        return cls(start, neighbours, chances.astype(np.float32), degrees.astype(np.float32))


def walks(
    graph: WalkGraph,
    starts: sparse.csr_array,
    wanted: NDArray[np.integer],
    damping: float,
    tolerance: float,
) -> NDArray[np.float32]:
    """The PageRank of the `wanted` vertices, for each row of start probabilities.

    No rank is off by more than `tolerance` times its vertex's degree.
    """
    ranks: NDArray[np.float32] = _push(
        *graph,
        starts.indptr.astype(np.intp),
        starts.indices.astype(np.intp),
        starts.data.astype(np.float32),
        wanted.astype(np.intp),
        np.float32(damping),
        np.float32(tolerance),
    )
    return ranks


@njit(cache=True, nogil=True)
def _push(
    start: NDArray[np.uint32],
    neighbours: NDArray[np.uint32],
    chances: NDArray[np.float32],
    degrees: NDArray[np.float32],
    seed_start: NDArray[np.intp],
    seeds: NDArray[np.intp],
    shares: NDArray[np.float32],
    wanted: NDArray[np.intp],
    damping: np.float32,
    tolerance: np.float32,
) -> NDArray[np.float32]:
    count = len(degrees)
    ranks = np.empty((len(seed_start) - 1, len(wanted)), np.float32)
    thresholds = tolerance * degrees
    volume = degrees.astype(np.float64).sum()
    # A vertex's waiting mass less its threshold, so that a step reads one number, not two.
    excess = np.empty(count, np.float32)
    pushed = np.zeros(count, np.float32)
    queue, following = np.empty(count + 1, np.uint32), np.empty(count + 1, np.uint32)
    for row in range(len(ranks)):
        for vertex in range(count):
            excess[vertex] = -thresholds[vertex]
        pushed[wanted] = 0
        size, waiting = 0, 0.0
        for at in range(seed_start[row], seed_start[row + 1]):
            excess[seeds[at]] += shares[at]
            waiting += shares[at]
            queue[size] = seeds[at]
            size += excess[seeds[at]] > 0
        while size:
            added = 0
            for vertex in queue[:size]:
                mass = excess[vertex] + thresholds[vertex]
                excess[vertex] = -thresholds[vertex]
                pushed[vertex] += mass
                waiting -= (1 - damping) * mass
                mass *= damping
                for link in range(start[vertex], start[vertex + 1]):
                    neighbour = neighbours[link]
                    before = excess[neighbour]
                    after = before + mass * chances[link]
                    excess[neighbour] = after
                    following[added] = neighbour
                    added += (before <= 0) & (after > 0)
            queue, following, size = following, queue, added
        spread = damping * max(waiting, 0.0) / volume
        for column, vertex in enumerate(wanted):
            arrived = pushed[vertex] + excess[vertex] + thresholds[vertex]
            ranks[row, column] = (1 - damping) * arrived + spread * degrees[vertex]
    return ranks
