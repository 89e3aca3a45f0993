"""A run of words and each word's candidate senses, as arrays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.lexicon import Lexicon
from polyseme.text.ragged import bounds_of, members, softmax


class Analysis(NamedTuple):
    spans: NDArray[np.intp]
    """A row a word: its start and end, then those of its split-off particle or zeros."""
    given: NDArray[np.intp]
    """Each word's place in `Passage.tokens`, or -1 if the input did not mark it."""
    sizes: NDArray[np.intp]
    """How many candidates each word has."""
    senses: NDArray[np.int32]
    """All the words' candidates end to end. One lemma's senses are in WordNet's order."""
    scores: NDArray[np.floating]
    """Each candidate's log-odds, as the encoder's pass gave them, or zero if it did not run."""

    @property
    def starts(self) -> NDArray[np.intp]:
        """Where each word's candidates begin."""
        return bounds_of(self.sizes)[:-1]

    @property
    def owners(self) -> NDArray[np.intp]:
        """The word that each candidate belongs to."""
        return np.arange(len(self.sizes)).repeat(self.sizes)

    def ranking(
        self, scores: NDArray[np.floating], ties: NDArray[np.floating] | None = None
    ) -> NDArray[np.intp]:
        """The order that puts each word's best candidate first. Ties keep WordNet's order."""
        if ties is not None:
            return np.lexsort((ties, -scores, self.owners))
        # Complex numbers sort by their real part first, and these are in that order already.
        keys = np.empty(len(scores), np.complex128)
        keys.real, keys.imag = self.owners, -scores
        return keys.argsort(kind="stable")

    def with_one_lemma(self, lexicon: Lexicon) -> "Analysis":
        """Only the senses of each word's likeliest lemma and part of speech."""
        entries, starts = lexicon.arrays.sense_entry[self.senses], self.starts
        if (entries == entries[starts].repeat(self.sizes)).all():
            return self
        kept = entries == entries[self.ranking(self.scores)[starts]].repeat(self.sizes)
        sizes = np.add.reduceat(kept, starts, dtype=np.intp)
        return self._replace(sizes=sizes, senses=self.senses[kept], scores=self.scores[kept])

    def merged(self, names: NDArray[np.int32]) -> "Analysis":
        """One candidate for all of a word's that share a name, with their probabilities' sum."""
        pairs, member = np.unique(self.owners.astype(np.int64) << 32 | names, return_inverse=True)
        with np.errstate(divide="ignore"):
            scores = np.log(np.bincount(member, softmax(self.scores, self.sizes)))
        sizes = np.bincount(pairs >> 32)
        return self._replace(sizes=sizes, senses=pairs.astype(np.int32), scores=scores)

    def select(self, words: NDArray[np.intp]) -> "Analysis":
        """These words, in this order."""
        if np.array_equal(words, np.arange(len(self.sizes))):
            return self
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
