"""Computes what the similarity measures need: ancestors, depths and information content."""

import numpy as np
from numpy.typing import NDArray

from polyseme.errors import InputError
from polyseme.lexicon.records import POS
from polyseme.lexicon.tables import Columns, starts_of

_DEEPEST = 200


def pack_hierarchy(
    parents: list[list[int]], synset_pos: NDArray[np.uint8], tag_counts: NDArray[np.floating]
) -> Columns:
    """The hierarchy's arrays, given each synset's hypernyms and instance hypernyms."""
    count = len(parents)
    depth = np.array(_depths(parents) + [1] * len(POS), np.uint8)
    ancestors = [_ancestors(synset, parents) for synset in range(count)]
    heights = []
    for pos in range(len(POS)):
        synsets = np.flatnonzero(synset_pos == pos)
        height = int(depth[synsets].max(initial=1)) - 1
        # A forest, such as the verbs, is joined at the top. A flat list is left unjoined.
        if height and np.count_nonzero(depth[synsets] == 1) > 1:
            height += 1
            for synset in synsets.tolist():
                ancestors[synset][count + pos] = max(ancestors[synset].values()) + 1
        heights.append(max(height, 1))

    start = starts_of(ancestors)
    flat = np.array([ancestor for row in ancestors for ancestor in row], np.int32)
    distances = [distance for row in ancestors for distance in row.values()]
    # Adding one keeps the information content of untagged synsets finite.
    weights = tag_counts + 1
    subsumed = np.bincount(flat, np.repeat(weights, np.diff(start)))[:count]
    totals = np.bincount(synset_pos, weights)[synset_pos]
    return {
        "ancestor_start": start,
        "ancestor": flat,
        "ancestor_distance": np.array(distances, np.uint8),
        "depth": depth,
        "information": np.concatenate([np.log(totals / subsumed).clip(0), np.zeros(len(POS))]),
        "pos_height": np.array(heights, np.uint8),
    }


def _ancestors(synset: int, parents: list[list[int]]) -> dict[int, int]:
    """The shortest distance up to each ancestor."""
    distances = {synset: 0}
    queue = [synset]
    for child in queue:
        for parent in parents[child]:
            if parent not in distances:
                distances[parent] = distances[child] + 1
                queue.append(parent)
    return distances


def _depths(parents: list[list[int]]) -> list[int]:
    depths = [0] * len(parents)

    def depth(synset: int, below: int) -> int:
        if not depths[synset] and below < _DEEPEST:
            depths[synset] = 1  # A cycle that comes back here stops here.
            above = [depth(parent, below + 1) for parent in parents[synset]]
            depths[synset] = 1 + max(above, default=0)
        if max(below + 1, depths[synset]) > _DEEPEST:
            raise InputError(f"a chain of hypernyms is limited to {_DEEPEST} synsets")
        return depths[synset]

    return [depth(synset, 0) for synset in range(len(parents))]
