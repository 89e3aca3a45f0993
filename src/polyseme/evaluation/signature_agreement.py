"""How well one similarity between each word's senses agrees with another, beside chance."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import squareform
from scipy.stats import rankdata

MEASURES = ("pearson", "spearman", "cosine")
SHUFFLES = 200

Floats = NDArray[np.float64]


class Agreement(NamedTuple):
    value: float
    control: float
    """The mean value when each word's signatures are dealt out to its senses at random."""
    spread: float
    """The control's standard deviation."""

    @property
    def gain(self) -> float:
        return self.value - self.control


def agreements(ours: Sequence[Floats], theirs: Sequence[Floats]) -> dict[str, Agreement]:
    """Each measure, over all pairs of different senses of one word. A word is a square matrix.

    A measure is 0 where it is undefined, as when one side is the same for every pair.
    """
    random = np.random.default_rng(0)
    dealt, reference = [np.empty((SHUFFLES + 1, 0))], [np.empty(0)]
    for own, other in zip(ours, theirs, strict=True):
        if len(own) > 1:
            orders = np.tile(np.arange(len(own)), (SHUFFLES + 1, 1))
            orders[1:] = random.permuted(orders[1:], axis=1)
            first, second = np.triu_indices(len(own), 1)
            dealt.append(own[orders[:, first], orders[:, second]])
            reference.append(squareform(other, checks=False))
    x, y = np.hstack(dealt), np.concatenate(reference)
    if not len(y):
        return dict.fromkeys(MEASURES, Agreement(0, 0, 0))
    ranked = _centred(rankdata(x, axis=1)), _centred(rankdata(y))
    values = _cosines(_centred(x), _centred(y)), _cosines(*ranked), _cosines(x, y)
    return {
        name: Agreement(float(row[0]), float(row[1:].mean()), float(row[1:].std()))
        for name, row in zip(MEASURES, values, strict=True)
    }


def _centred(values: Floats) -> Floats:
    centred: Floats = (values - values.mean(-1, keepdims=True)).round(12)
    return centred


def _cosines(rows: Floats, vector: Floats) -> Floats:
    lengths = np.linalg.norm(rows, axis=1) * np.linalg.norm(vector)
    cosines: Floats = rows @ vector / np.where(lengths > 0, lengths, 1)
    return cosines
