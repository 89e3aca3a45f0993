"""Senses as clusters of the encoder's vectors."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from scipy.special import expit, softmax
from sklearn.preprocessing import normalize

from polyseme.encoder.model import Model, Vectors
from polyseme.encoder.scoring import QUERY
from polyseme.induction.dictionary import cosines, probabilities
from polyseme.induction.grouping import Weights, big_enough, sample_of

# Only a sample is compared pair by pair, so time and memory stay linear in the uses.
_LINKED_USES = 3_000
_REFINEMENTS = 6
# These were tuned on hard, interest, line, serve and Senseval-3's training set.
_DICTIONARY_WEIGHT = 0.2
_UNLISTED_BELOW = 0.3
_UNLISTED_SOFTNESS = 0.03
_TEMPERATURE = 0.05
_SIZE_WEIGHT = 0.5


def points_of(model: Model, word: str, vectors: Vectors) -> Vectors:
    """Unit vectors to cluster: each use's query, and a little of how WordNet's senses fit it.

    A last column stands for "none of them", which pulls an unlisted sense away from the rest.
    """
    queries: Vectors = normalize(vectors[:, :QUERY])
    if not (senses := model.lexicon.senses(word)):
        return queries
    nearest = cosines(model, senses, vectors).max(1, keepdims=True)
    unlisted = expit((_UNLISTED_BELOW - nearest) / _UNLISTED_SOFTNESS)
    likely = np.hstack([probabilities(model, senses, vectors) * (1 - unlisted), unlisted])
    points: Vectors = normalize(np.hstack([queries, np.sqrt(_DICTIONARY_WEIGHT * likely)]))
    return points


@dataclass(frozen=True)
class Clusters:
    centres: Vectors
    sizes: NDArray[np.intp]

    @classmethod
    def fit(
        cls, points: Vectors, distance: float, min_share: float, random: np.random.Generator
    ) -> Self:
        """Merge groups while their mean cosine distance is under `distance`, then refine."""
        sample = points[sample_of(len(points), _LINKED_USES, random)]
        distances = squareform(1 - sample @ sample.T, checks=False).clip(0)
        groups = fcluster(linkage(distances, "average"), distance, "distance")
        clusters = cls._of(sample, groups, big_enough(groups, min_share))
        for _ in range(_REFINEMENTS):
            groups = clusters.weights(points).argmax(1)
            clusters = cls._of(points, groups, big_enough(groups, 0))
        return clusters

    def weights(self, points: Vectors) -> Weights:
        scores = points @ self.centres.T / _TEMPERATURE + _SIZE_WEIGHT * np.log(self.sizes)
        weights: Weights = softmax(scores, axis=1).astype(np.float32)
        return weights

    def select(self, senses: NDArray[np.intp]) -> Self:
        return replace(self, centres=self.centres[senses], sizes=self.sizes[senses])

    def check(self) -> int:
        """The number of senses, if stored arrays agree on it."""
        if self.centres.ndim != 2 or self.sizes.shape != (len(self.centres),):
            raise ValueError("its arrays do not fit together")
        return len(self.sizes)

    @classmethod
    def _of(cls, points: Vectors, groups: NDArray[np.integer], kept: NDArray[np.intp]) -> Self:
        sums = np.array([points[groups == group].sum(0) for group in kept])
        return cls(normalize(sums), np.bincount(groups)[kept])
