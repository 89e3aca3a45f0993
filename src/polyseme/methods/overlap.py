"""The overlap between each candidate and the lemmas around it, both as rows of sparse matrices."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from polyseme.analysis.context import Context
from polyseme.knowledge.matrices import sparse
from polyseme.lexicon.tables import gather
from polyseme.methods.baselines import log_frequency
from polyseme.methods.neighbourhood import Amounts, Neighbourhood, Weights, strongest

_CANDIDATES_AT_ONCE = 128  # So that their rows stay in the processor's cache.


class Lemmas:
    """A context's distinct lemmas, and all their senses end to end.

    `of_word` and `of_sense` give places in `entries`, and `of_candidate` places in `senses`.
    """

    def __init__(self, context: Context) -> None:
        arrays = context.lexicon.arrays
        self._lexicon = context.lexicon
        self.entries, self.of_word = np.unique(context.entries, return_inverse=True)
        self.senses, self.of_candidate = np.unique(context.words.senses, return_inverse=True)
        self.synsets = arrays.sense_synset[self.senses]
        self.of_sense = self.entries.searchsorted(arrays.sense_entry[self.senses])

    def summed(self, by_sense: csr_array, weights: NDArray[np.floating] | None = None) -> csr_array:
        """A row a lemma: the sum of its senses' rows."""
        count = len(self.senses)
        shares = np.ones(count) if weights is None else weights
        return (
            sparse(self.of_sense, np.arange(count), shares, (len(self.entries), count)) @ by_sense
        )

    def averaged(self, by_sense: csr_array, prior_weight: float) -> csr_array:
        """A row a lemma: the mean of its senses' rows, weighted by the prior if there is one."""
        shares = np.exp(prior_weight * log_frequency(self._lexicon, self.senses))
        return self.summed(by_sense, shares / np.bincount(self.of_sense, shares)[self.of_sense])

    def name(self, lemma: int) -> str:
        return self._lexicon.entry_lemma(int(self.entries[lemma]))


class Overlap:
    """For each candidate, the sum over lemmas of the lemma's weight times their rows' product."""

    def __init__(
        self,
        around: Neighbourhood,
        lemmas: Lemmas,
        by_sense: csr_array,
        by_lemma: csr_array,
        weights: Weights,
    ) -> None:
        self._around, self._weights = around, weights
        senses, self._rows = np.unique(lemmas.of_candidate[around.candidates], return_inverse=True)
        self._by_sense = by_sense[senses]
        self._by_feature = by_lemma.T.tocsr()
        products = (self._by_sense @ self._by_feature).toarray()
        self.totals = np.empty(len(self._rows))
        for first in range(0, len(self._rows), _CANDIDATES_AT_ONCE):
            some = slice(first, first + _CANDIDATES_AT_ONCE)
            self.totals[some] = np.einsum(
                "cl,cl->c", products[self._rows[some]], weights[around.owners[some]]
            )

    def shared(self, candidate: int, most: int) -> list[tuple[int, Amounts]]:
        """The columns that add most to a candidate's total, each with what each lemma adds."""
        place = self._around.place(candidate)
        row, weights = self._rows[place], self._weights[self._around.owners[place]]
        own = slice(*self._by_sense.indptr[row : row + 2])
        columns, table = self._by_sense.indices[own], self._by_feature
        cells, owners = gather(table.indptr, columns)
        lemmas = table.indices[cells]
        amounts = self._by_sense.data[own][owners] * table.data[cells] * weights[lemmas]
        return [
            (columns.item(at), np.bincount(lemmas[owners == at], amounts[owners == at]))
            for at in strongest(np.bincount(owners, amounts), most)
        ]
