"""How alike senses are by their signatures, and which of a word's senses belong together."""

from collections import defaultdict
from numbers import Real
from typing import get_args

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist

from polyseme.errors import InputError, NotFoundError
from polyseme.knowledge.signatures import Signatures
from polyseme.lexicon import Sense
from polyseme.signatures.settings import CLUSTER_THRESHOLD, Distance


def similarity(
    signatures: Signatures, first: str | Sense, second: str | Sense, distance: Distance = "cosine"
) -> float:
    """The cosine of two senses' signatures, or the Euclidean distance between them."""
    rows = np.array([_only_row(signatures, first), _only_row(signatures, second)])
    (apart,) = distances(signatures, rows, distance).tolist()
    return float(1 - apart if distance == "cosine" else apart)


def distances(
    signatures: Signatures, rows: NDArray[np.intp], distance: Distance
) -> NDArray[np.float64]:
    """Between each two of these rows, in the order of `numpy.triu_indices`."""
    if distance not in get_args(Distance):
        raise InputError(f"distance is one of {', '.join(get_args(Distance))}, not {distance!r}")
    weights = signatures.weights[rows]
    vectors = weights[:, np.unique(weights.indices)].toarray()
    apart: NDArray[np.float64] = pdist(vectors, distance)
    return np.nan_to_num(apart, nan=1)  # An empty signature has no direction.


def cluster(
    signatures: Signatures,
    word: str,
    pos: str | None = None,
    *,
    threshold: float = CLUSTER_THRESHOLD,
    groups: int | None = None,
) -> list[list[Sense]]:
    """A word's senses in coarser groups, by average-link clustering of their signatures.

    Groups merge while their mean cosine is at least `threshold`, or else until each lemma and
    part of speech is down to `groups`. A sense with an empty signature stays alone besides.
    """
    if not isinstance(threshold, Real) or not 0 <= float(threshold) <= 1:
        raise InputError(f"threshold must be from 0 to 1, not {threshold!r}")
    if groups is not None and (not isinstance(groups, int) or groups < 1):
        raise InputError(f"groups must be a whole number, at least 1, not {groups!r}")
    rows = signatures.find(word, pos)
    entries = signatures.lexicon.arrays.sense_entry[signatures.senses[rows]]
    has_terms = _sizes(signatures, rows) > 0
    labels = -np.arange(len(rows))
    for entry in np.unique(entries):
        own = has_terms & (entries == entry)
        if own.sum() > 1:
            tree = linkage(distances(signatures, rows[own], "cosine"), "average")
            cut = (groups, "maxclust") if groups else (1 - threshold, "distance")
            labels[own] = fcluster(tree, *cut)
    found = defaultdict(list)
    for row, entry, label in zip(rows, entries, labels, strict=True):
        found[entry, label].append(signatures.sense(row))
    return list(found.values())


def _only_row(signatures: Signatures, query: str | Sense) -> int:
    rows = signatures.find(query)
    senses = [signatures.sense(row) for row in rows]
    if len({sense.synset for sense in senses}) > 1:
        raise InputError(f"{query!r} has several senses; name one by its key, as {senses[0].key}")
    if not _sizes(signatures, rows).any():
        why = "too few examples" if signatures.too_few[rows[0]] else "no terms"
        raise NotFoundError(f"{senses[0].key} has no signature: {why}")
    return int(rows[_sizes(signatures, rows) > 0][0])


def _sizes(signatures: Signatures, rows: NDArray[np.intp]) -> NDArray[np.int32]:
    starts: NDArray[np.int32] = signatures.weights.indptr
    return starts[rows + 1] - starts[rows]
