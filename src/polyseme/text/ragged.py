"""Groups of different sizes, stored end to end in one array."""

import numpy as np
from numpy.typing import NDArray

from polyseme.lexicon.tables import spans


def bounds_of(sizes: NDArray[np.intp]) -> NDArray[np.intp]:
    """Group `i` runs from `bounds[i]` up to `bounds[i + 1]`."""
    bounds = np.zeros(len(sizes) + 1, np.intp)
    sizes.cumsum(out=bounds[1:])
    return bounds


def members(sizes: NDArray[np.intp], groups: NDArray[np.intp]) -> NDArray[np.intp]:
    """The positions of these groups' members."""
    ends = sizes.cumsum()[groups]
    return spans(ends - sizes[groups], ends)[0]


def softmax(scores: NDArray[np.floating], sizes: NDArray[np.intp]) -> NDArray[np.float64]:
    """Probabilities within each group. No group may be empty."""
    starts = bounds_of(sizes)[:-1]
    weights: NDArray[np.float64] = np.exp(
        scores - np.maximum.reduceat(scores, starts).repeat(sizes), dtype=np.float64
    )
    weights /= np.add.reduceat(weights, starts).repeat(sizes)
    return weights
