"""The columns of a vectorizer: terms, then the most telling concepts."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import rel_entr

from polyseme.classify.bags import Bags, Vocabulary, concept_bags, side_by_side, term_bags
from polyseme.classify.labels import Labels
from polyseme.classify.readings import Reading
from polyseme.knowledge.matrices import mapped, scaled
from polyseme.lexicon import wordnet

Kinds = Literal["terms", "concepts", "both"]

_CONCEPT_WEIGHT = 0.6


class Features(NamedTuple):
    terms: Vocabulary
    concepts: Vocabulary
    hypernyms: int

    @classmethod
    def fit(cls, readings: Sequence[Reading], kinds: Kinds, hypernyms: int, min_df: int) -> Self:
        hypernyms = min(hypernyms, int(wordnet().arrays.pos_height.max()))
        terms = Bags.of([]) if kinds == "concepts" else term_bags(readings)
        concepts = Bags.of([]) if kinds == "terms" else concept_bags(readings, hypernyms)
        return cls(Vocabulary.fit(terms, min_df), Vocabulary.fit(concepts, min_df), hypernyms)

    def most_telling(self, readings: Sequence[Reading], labels: Labels, count: int) -> Self:
        """With only the concepts whose presence says most about the label."""
        labelled = concept_bags([readings[row] for row in labels.rows], self.hypernyms)
        information = mutual_information(self.concepts.matrix(labelled), labels.indicators)
        best = np.argsort(-information, kind="stable")[:count]
        return self._replace(concepts=self.concepts.select(np.sort(best)))

    def matrix(self, readings: Sequence[Reading]) -> csr_array:
        terms = self.terms.matrix(term_bags(readings))
        concepts = self.concepts.matrix(concept_bags(readings, self.hypernyms))
        return scaled(side_by_side(terms, _CONCEPT_WEIGHT * concepts), 1)


def mutual_information(matrix: csr_array, indicators: NDArray[np.float32]) -> NDArray[np.float64]:
    """Between each column's being non-zero and the class, in nats.

    scikit-learn's `mutual_info_classif` gives the same, but takes a column at a time.
    """
    classes = indicators.mean(0, np.float64)
    present = (mapped(matrix, np.sign).T @ indicators).astype(np.float64) / len(indicators)
    information = np.zeros(len(present))
    for joint in present, (classes - present).clip(0):
        information += rel_entr(joint, joint.sum(1, keepdims=True) * classes).sum(1)
    return information
