"""What a method is given: a stretch of text, its words and each word's candidate senses."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.text.ragged import bounds_of, members


class Analysis(NamedTuple):
    spans: NDArray[np.intp]
    """A row a word: its start and end, then those of its split-off particle or zeros."""
    given: NDArray[np.intp]
    """Each word's place in `Passage.tokens`, or -1 in raw text."""
    sizes: NDArray[np.intp]
    """How many candidates each word has."""
    senses: NDArray[np.int32]
    """All the words' candidates end to end. One lemma's senses are in WordNet's order."""
    scores: NDArray[np.floating]
    """Each candidate's log-odds, as the encoder's pass gave them."""

    @property
    def starts(self) -> NDArray[np.intp]:
        """Where each word's candidates begin."""
        return bounds_of(self.sizes)[:-1]

    def ranking(self, scores: NDArray[np.floating]) -> NDArray[np.intp]:
        """The order that puts each word's best candidate first. Ties keep WordNet's order."""
        return np.lexsort((-scores, np.arange(len(self.sizes)).repeat(self.sizes)))

    def select(self, words: NDArray[np.intp]) -> "Analysis":
        """These words, in this order."""
        own = members(self.sizes, words)
        return Analysis(
            self.spans[words],
            self.given[words],
            self.sizes[words],
            self.senses[own],
            self.scores[own],
        )

    @classmethod
    def join(cls, parts: Sequence["Analysis"]) -> "Analysis":
        if len(parts) == 1:
            return parts[0]
        return cls(*(np.concatenate(column) for column in zip(*parts, strict=True)))
