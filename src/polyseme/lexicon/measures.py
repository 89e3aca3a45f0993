"""The similarity formulas.

Each scores two synsets through one ancestor that they share, and their similarity is the best
score through any. The arguments are indices or arrays of them, so one formula serves both a pair
and a matrix. `steps` counts the links from one synset up to the ancestor and down to the other.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from polyseme.errors import NotFoundError
from polyseme.lexicon.arrays import Arrays

Integers = int | NDArray[np.integer]
Formula = Callable[[Arrays, Integers, Integers, Integers, Integers], Any]

# Far below any real difference in information content. It stands in for zero in a divisor.
_TINY = 1e-8


def _path(arrays: Arrays, a: Integers, b: Integers, shared: Integers, steps: Integers) -> Any:
    return 1 / (steps + 1)


def _wu_palmer(arrays: Arrays, a: Integers, b: Integers, shared: Integers, steps: Integers) -> Any:
    overlap = 2.0 * arrays.depth[shared]
    return overlap / (overlap + steps)


def _leacock_chodorow(
    arrays: Arrays, a: Integers, b: Integers, shared: Integers, steps: Integers
) -> Any:
    return np.log(2 * arrays.pos_height[arrays.synset_pos[a]].astype(np.float64) / (steps + 1))


def _resnik(arrays: Arrays, a: Integers, b: Integers, shared: Integers, steps: Integers) -> Any:
    return arrays.information[shared]


def _lin(arrays: Arrays, a: Integers, b: Integers, shared: Integers, steps: Integers) -> Any:
    total = arrays.information[a] + arrays.information[b]
    return 1 - (total - 2 * arrays.information[shared]) / np.maximum(total, _TINY)


def _jiang_conrath(
    arrays: Arrays, a: Integers, b: Integers, shared: Integers, steps: Integers
) -> Any:
    distance = arrays.information[a] + arrays.information[b] - 2 * arrays.information[shared]
    return 1 / np.maximum(distance, _TINY)


_FORMULAS: dict[str, Formula] = {
    "path": _path,
    "wu-palmer": _wu_palmer,
    "leacock-chodorow": _leacock_chodorow,
    "resnik": _resnik,
    "lin": _lin,
    "jiang-conrath": _jiang_conrath,
}
_SHORT_NAMES = {
    "wup": "wu-palmer",
    "lch": "leacock-chodorow",
    "res": "resnik",
    "jcn": "jiang-conrath",
}
MEASURES = tuple(_FORMULAS)


def formula_of(measure: str) -> Formula:
    """The formula with this name, or with NLTK's abbreviation of it."""
    try:
        return _FORMULAS[_SHORT_NAMES.get(measure, measure)]
    except KeyError:
        known = ", ".join(MEASURES)
        raise NotFoundError(f"no measure is called {measure!r}; choose from {known}") from None
