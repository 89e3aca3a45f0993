"""What the methods share: uses' weights, and the rule for a group too small to be a sense."""

import numpy as np
from numpy.typing import NDArray

Weights = NDArray[np.float32]
"""A row a use and a column a sense. Each row sums to 1."""

_FEWEST_MEMBERS = 2


def big_enough(groups: NDArray[np.integer], min_share: float) -> NDArray[np.intp]:
    """Given each use's group, the groups that count as senses. There is at least one."""
    sizes = np.bincount(groups)
    kept = np.flatnonzero(sizes >= max(_FEWEST_MEMBERS, min_share * len(groups)))
    return kept if len(kept) else np.array([sizes.argmax()])


def sample_of(size: int, most: int, random: np.random.Generator) -> NDArray[np.intp]:
    """Up to `most` positions below `size`, in order."""
    return np.sort(random.permutation(size)[:most])
