"""One word's examples as a matrix, and the uses to be judged in the same terms."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.encoder.model import Vectors
from polyseme.lexicon.tables import Columns
from polyseme.methods.supervised.features import Features
from polyseme.text.ragged import bounds_of

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Classifier = Columns
"""What a method has learned about one word. All have ``ids``, the features known, in order."""
Floats = NDArray[np.floating]


@dataclass(frozen=True)
class Table:
    matrix: csr_array
    """A row an example and a column a feature."""
    ids: NDArray[np.uint64]
    answers: Floats
    """A row an example and a column a sense. Several right senses share its one vote."""
    prior: Floats
    """Each sense's probability, before any context."""
    vectors: Vectors
    """The examples' unit vectors less `centre`. One without a vector lies at the centre."""
    centre: Vectors
    sources: Sequence[Features]
    places: NDArray[np.intp]
    """Where each feature first occurs in the sources' ids, laid end to end."""
    named: bool = False
    """Whether the classifier should be able to name its features, without the examples."""

    @classmethod
    def of(
        cls,
        sources: Sequence[Features],
        answers: NDArray[np.bool_],
        weights: Floats,
        counts: Floats,
    ) -> Table:
        """`weights` are the templates', and `counts` say how common each sense is."""
        from scipy.sparse import csr_array

        ids = np.concatenate([source.ids for source in sources])
        values = weights[np.concatenate([source.templates for source in sources])]
        present = (ids > 0) & (values > 0)
        known, first, columns = np.unique(ids[present], return_index=True, return_inverse=True)
        layout = columns.astype(np.int32), bounds_of(present.sum(1)).astype(np.int32)
        own = unit(sources[0].vectors)
        centre = own.sum(0) / max(len(own), 1)
        return cls(
            csr_array((values[present], *layout), (len(ids), len(known))),
            known,
            answers / answers.sum(1, keepdims=True),
            counts / counts.sum(),
            np.concatenate([own - centre, np.zeros((len(ids) - len(own), len(centre)), "f")]),
            centre,
            sources,
            np.flatnonzero(present)[first],
        )

    @property
    def counts(self) -> Floats:
        """A row a feature: its total weight in each sense's examples."""
        counts: Floats = self.matrix.T @ self.answers
        return counts

    def describe(self, feature: int) -> str:
        example, column = divmod(self.places.item(feature), self.sources[0].ids.shape[1])
        source, row = self._source_of(example)
        return source.describe(row, column)

    def snippet(self, example: int) -> str:
        source, row = self._source_of(example)
        return source.corpus.snippet(source.uses.item(row))

    def _source_of(self, example: int) -> tuple[Features, int]:
        for source in self.sources:
            if example < len(source.ids):
                break
            example -= len(source.ids)
        return source, example


class Query(NamedTuple):
    """A row for each use of one word."""

    places: NDArray[np.intp]
    """Each feature's place in the classifier's ``ids``."""
    values: Floats
    """Zero for a feature that the classifier does not know."""
    vectors: Vectors

    @classmethod
    def of(
        cls, features: Features, rows: Sequence[int], classifier: Classifier, weights: Floats
    ) -> Query:
        ids, known = features.ids[rows], classifier["ids"]
        places = known.searchsorted(ids) % len(known)
        values = weights[features.templates[rows]] * (known[places] == ids)
        return cls(places, values, unit(features.vectors[rows]) - classifier["centre"])


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
    return scaled
