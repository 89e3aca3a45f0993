"""Senses as topics: LDA (Brody and Lapata 2009) and the HDP (Yao and Van Durme 2011)."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Self

import numpy as np
from numpy.typing import NDArray

from polyseme.induction.contexts import document_of
from polyseme.induction.gibbs import fold_in
from polyseme.induction.grouping import Weights, big_enough
from polyseme.induction.sampler import Chain, Documents
from polyseme.induction.uses import Use
from polyseme.text.ragged import bounds_of

_SMOOTHING = 0.1
_STARTING_TOPICS = 20
_SWEEPS = 400
# A large corpus burns in on a sample, after which a few sweeps over all its uses are enough.
_BURN_IN_USES = 5_000
_FULL_SWEEPS = 20


@dataclass(frozen=True)
class Topics:
    vocabulary: NDArray[np.str_]
    likelihood: NDArray[np.float32]
    """Each word's probability, a column a sense."""
    prior: NDArray[np.float64]

    @classmethod
    def fit(
        cls, uses: Sequence[Use], senses: int | None, min_share: float, random: np.random.Generator
    ) -> tuple[Self, Weights]:
        """LDA with that many senses, or the HDP with None."""
        order = random.permutation(len(uses))
        vocabulary, documents = _index(uses[number] for number in order)
        chain = Chain(
            documents,
            len(vocabulary),
            senses or _STARTING_TOPICS,
            fixed=senses is not None,
            smoothing=_SMOOTHING,
            random=random,
        )
        counts, prior = chain.run(_BURN_IN_USES, _SWEEPS, _SWEEPS // 4)
        if len(uses) > _BURN_IN_USES:
            counts, prior = chain.run(len(uses), _FULL_SWEEPS, _FULL_SWEEPS // 2)
        counts += _SMOOTHING
        topics = cls(vocabulary, counts / counts.sum(0), prior)
        if senses is None:
            sample = Documents(documents.words, documents.bounds[: _BURN_IN_USES + 1])
            topics = topics.select(big_enough(topics._fold_in(sample).argmax(1), min_share))
        return topics, topics._fold_in(documents)[order.argsort()]

    def weights(self, uses: Sequence[Use]) -> Weights:
        numbers = {word: number for number, word in enumerate(self.vocabulary.tolist())}
        known = (filter(numbers.__contains__, document_of(use)) for use in uses)
        return self._fold_in(_numbered(known, numbers.__getitem__))

    def select(self, senses: NDArray[np.intp]) -> Self:
        return replace(self, likelihood=self.likelihood.take(senses, 1), prior=self.prior[senses])

    def check(self) -> int:
        """The number of senses. The compiled code trusts these shapes, so stored ones must fit."""
        if self.likelihood.shape != (len(self.vocabulary), *self.prior.shape):
            raise ValueError("its arrays do not fit together")
        return len(self.prior)

    def _fold_in(self, documents: Documents) -> Weights:
        weights: Weights = fold_in(*documents, self.likelihood, self.prior)
        return weights


def _index(uses: Iterable[Use]) -> tuple[NDArray[np.str_], Documents]:
    """Leave out the words that occur once, which link no two uses."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    words, bounds = _numbered(map(document_of, uses), numbers.__getitem__)
    wanted = np.bincount(words) > 1
    wanted[0] = True  # The sampler needs something to draw.
    vocabulary = [word for word, is_wanted in zip(numbers, wanted, strict=True) if is_wanted]
    renumbered = (wanted.cumsum() - 1).astype(np.int32)
    kept = wanted[words]
    kept_before = bounds_of(kept.astype(np.intp))
    return np.array(vocabulary), Documents(renumbered[words[kept]], kept_before[bounds])


def _numbered(documents: Iterable[Iterable[str]], number_of: Callable[[str], int]) -> Documents:
    words, bounds = array("i"), [0]
    for document in documents:
        words.extend(map(number_of, document))
        bounds.append(len(words))
    return Documents(np.array(words, np.int32), np.array(bounds, np.intp))
