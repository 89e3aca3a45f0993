"""One collapsed Gibbs sampler for LDA and for the hierarchical Dirichlet process.

The HDP is sampled by direct assignment (Teh, Jordan, Beal and Blei 2006). LDA is the case in
which topics have equal weights and none is born or dies.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.induction.gibbs import split_odds, sweep
from polyseme.induction.names import MOST_SENSES

# The shape and rate of the Gamma prior on each concentration. Under a vague one, a small corpus
# spreads each use over many topics, which then stand for kinds of word and not for senses.
_DOCUMENT_PRIOR = (100.0, 200.0)
_CORPUS_PRIOR = (0.1, 0.028)
# A draw with that small a shape can round to zero, from which the chain would never return.
_LEAST_CONCENTRATION = 1e-3


class Documents(NamedTuple):
    """Each document's words, as numbers, end to end."""

    words: NDArray[np.int32]
    bounds: NDArray[np.intp]


class Chain:
    """A Markov chain. With `fixed` it keeps `topics` topics, and otherwise starts with them."""

    def __init__(
        self,
        documents: Documents,
        vocabulary: int,
        topics: int,
        *,
        fixed: bool,
        smoothing: float,
        random: np.random.Generator,
    ) -> None:
        self._documents, self._fixed, self._smoothing = documents, fixed, smoothing
        self._random = random
        room = topics if fixed else MOST_SENSES
        self._topics = np.full(len(documents.words), -1, np.int8)
        self._counts = np.zeros((vocabulary, room), np.float32)
        self._totals = np.zeros(room)
        self.live = topics
        self.document_concentration = self.corpus_concentration = 1.0
        self._prior = np.zeros(room + 1)
        self._prior[: topics + 1] = 1 / (topics + 1)
        self._summed_counts, self._summed_prior = np.zeros_like(self._counts), np.zeros(room)

    def run(
        self, documents: int, sweeps: int, averaged: int
    ) -> tuple[NDArray[np.float32], NDArray[np.float64]]:
        """Sweep the first `documents`, and return the mean of the last `averaged` states.

        A state is each word's count in each topic, and each topic's prior weight in a document.
        """
        bounds = self._documents.bounds[: documents + 1]
        self._summed_counts[:] = self._summed_prior[:] = 0
        for remaining in reversed(range(sweeps)):
            self._step(bounds)
            if remaining < averaged:
                self._summed_counts[:, : self.live] += self._counts[:, : self.live]
                self._summed_prior[: self.live] += self._prior[: self.live]
            elif not self._fixed:
                self._try_split(bounds)
                self._try_merge(bounds)
        counts = self._summed_counts[:, : self.live] / averaged
        return counts.astype(np.float32), self._summed_prior[: self.live] / averaged

    def _step(self, bounds: NDArray[np.intp]) -> None:
        random, words = self._random, self._documents.words
        sticks = random.beta(1, self.corpus_concentration, len(self._totals))
        uniform = random.random((2, bounds[-1]), np.float32)
        state = self._topics, self._counts, self._totals, self._prior, self.live
        self.live, tables = sweep(words, bounds, *state, self._smoothing, sticks, uniform)
        lengths = np.diff(bounds)
        self._draw_document_concentration(tables.sum(), lengths[lengths > 0])
        if self._fixed:
            self._prior[:] = self.document_concentration / self.live
            return
        tables = tables[self._drop_empty_topics()]
        self._draw_corpus_concentration(tables.sum())
        weights = random.dirichlet([*tables, self.corpus_concentration])
        self._prior[: self.live + 1] = self.document_concentration * weights

    def _try_split(self, bounds: NDArray[np.intp]) -> None:
        """Word by word, a topic that covers two senses would take ages to come apart."""
        if self.live == len(self._totals):
            return
        random, prior = self._random, self._prior
        pair = old, new = int(random.integers(self.live)), self.live
        shares = prior[old] * random.dirichlet([1, 1])
        uniform = random.random(bounds[-1], np.float32)
        odds, moved, counts = self._odds(bounds, pair, shares, self.live + 1, uniform)
        if odds > -random.exponential() and counts.any(0).all():
            self._topics[moved] = new
            self._counts[:, pair], self._totals[[old, new]] = counts, counts.sum(0)
            prior[[old, new, new + 1]] = *shares, prior[new]
            self.live += 1

    def _try_merge(self, bounds: NDArray[np.intp]) -> None:
        """The reverse move, without which copies of a topic would share its words for ages."""
        if self.live == 1:
            return
        kept, lost = self._random.permutation(self.live)[:2].tolist()
        shares = self._prior[[kept, lost]]
        odds, moved, _ = self._odds(bounds, (kept, lost), shares, self.live, np.empty(0, "f"))
        if odds < self._random.exponential():
            self._topics[moved] = kept
            for columns in (self._counts, self._totals, self._prior):
                columns[..., kept] += columns[..., lost]
                columns[..., lost] = 0
            self._drop_empty_topics()

    def _odds(
        self,
        bounds: NDArray[np.intp],
        pair: tuple[int, int],
        shares: NDArray[np.float64],
        topics_if_split: int,
        uniform: NDArray[np.float32],
    ) -> tuple[float, NDArray[np.bool_], NDArray[np.float32]]:
        """`split_odds`, with the prior and proposal that make it a Metropolis-Hastings ratio."""
        corpus = self._documents.words, bounds, self._topics
        odds, moved, counts = split_odds(
            *corpus, pair, tuple(shares), len(self._counts), self._smoothing, uniform
        )
        balance = (shares / shares.sum()).prod()
        return odds + np.log(self.corpus_concentration / balance / topics_if_split), moved, counts

    def _drop_empty_topics(self) -> NDArray[np.intp]:
        """Move the last topics into the gaps. Returns each remaining topic's former number."""
        former = np.arange(self.live)
        for empty in np.flatnonzero(self._totals[: self.live] == 0)[::-1]:
            self.live = last = self.live - 1
            former[empty] = former[last]
            self._topics[self._topics == last] = empty
            for columns in (self._counts, self._totals, self._summed_counts, self._summed_prior):
                columns[..., empty] = columns[..., last]
                columns[..., last] = 0
            self._prior[empty] = self._prior[last]
            self._prior[last] = self._prior[last + 1]
        return former[: self.live]

    def _draw_document_concentration(self, tables: float, lengths: NDArray[np.intp]) -> None:
        """By the auxiliary variables of Teh et al."""
        random, old = self._random, self.document_concentration
        shape, rate = _DOCUMENT_PRIOR
        shape += tables - (random.random(len(lengths)) * (lengths + old) < lengths).sum()
        rate -= np.log(random.beta(old + 1, lengths)).sum()
        self.document_concentration = random.gamma(shape, 1 / rate)

    def _draw_corpus_concentration(self, tables: float) -> None:
        """By the auxiliary variable of Escobar and West (1995)."""
        random, old = self._random, self.corpus_concentration
        shape, rate = _CORPUS_PRIOR
        shape += self.live - (random.random() * (tables + old) < tables)
        rate -= np.log(random.beta(old + 1, tables))
        self.corpus_concentration = max(random.gamma(shape, 1 / rate), _LEAST_CONCENTRATION)
