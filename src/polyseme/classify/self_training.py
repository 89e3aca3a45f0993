"""Spreading a few labels over many documents, by centroids and naive Bayes in turn."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax

from polyseme.classify.bags import Floats
from polyseme.classify.labels import Labels
from polyseme.classify.space import unit

# All were fitted on development documents.
_ROUNDS = 6
_SHARPNESS = 20.0
_ANCHOR_DOCUMENTS = 20.0
_BAYES_WEIGHT = 1.7
_SMOOTHING_DOCUMENTS = 200.0
_LABELLED_WEIGHT = 5.0
_FOLDS = 4


class Spread(NamedTuple):
    centroids: Floats
    """A unit column for each class."""
    term_odds: Floats
    """Naive Bayes's weight of each term for each class."""


def self_train(
    points: Floats, terms: csr_array, labels: Labels, anchors: Floats, trust: float
) -> Spread:
    """Start from each class's anchor, and guess the missing labels again each round.

    A document is never scored by what it contributed itself, or its first guess would stick.
    `trust`, from 0 to 1, says how far there are enough documents to judge single terms by.
    """
    rows, known = labels.rows, labels.indicators
    has_text = points.any(1, keepdims=True)
    folds = [slice(first, None, _FOLDS) for first in range(_FOLDS)]
    parts = [terms[fold] for fold in folds]
    smoothing = _SMOOTHING_DOCUMENTS * terms.sum(0)[:, None] / np.float32(len(points))
    weights = np.ones((len(points), 1), np.float32)
    weights[rows] += (_LABELLED_WEIGHT - 1) * (1 - len(rows) / len(points))
    scores = _SHARPNESS * points @ anchors.T
    for rounds_left in reversed(range(_ROUNDS if len(rows) < len(points) else 1)):
        shares = softmax(scores, axis=1) * has_text
        shares[rows] = known
        sums = shares.T @ points + _ANCHOR_DOCUMENTS * anchors
        counts = [part.T @ (shares * weights)[at] for part, at in zip(parts, folds, strict=True)]
        total = sum(counts[1:], counts[0])
        if rounds_left:
            lengths = np.linalg.norm(sums, axis=1).clip(1)
            scores = _SHARPNESS * (points @ sums.T - shares) / lengths
            for fold, part, own in zip(folds, parts, counts, strict=True):
                scores[fold] += _BAYES_WEIGHT * trust * (part @ _odds(total - own, smoothing))
    return Spread(unit(sums).T, _odds(total, smoothing))


def _odds(counts: Floats, smoothing: Floats) -> Floats:
    """The logarithm of each term's probability in each class over its probability overall."""
    odds: Floats = np.log1p(counts.clip(0) / smoothing)
    odds -= np.log1p(counts.sum(0) / (smoothing.sum() or 1))
    return odds
