"""A model's view of a wordnet other than the one that it learned: synsets' vectors and priors."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from polyseme.encoder.definitions import definition_text
from polyseme.encoder.scoring import QUERY
from polyseme.encoder.sense_vectors import SenseVectors
from polyseme.lexicon import Lexicon, Synset
from polyseme.lexicon.languages import ENGLISH

Vectors = NDArray[np.float32]


class BorrowedVectors(SenseVectors):
    """A synset has its counterpart's vector in WordNet 3.0, or else that of its own definition."""

    def __init__(
        self, lexicon: Lexicon, known: SenseVectors, embed: Callable[[Sequence[str]], Vectors]
    ) -> None:
        super().__init__(known.packed, known.step, known.lowest)
        self._lexicon, self._embed = lexicon, embed
        self._counterparts = lexicon.to_wordnet
        self.by_definitions = lexicon.language != ENGLISH and (
            lexicon.numbered or bool((self._counterparts < 0).mean() > 0.5)
        )
        """Whether the wordnet stands on its own. Rivals with both kinds of vector compare ill."""

    def __getitem__(self, synsets: NDArray[np.integer]) -> Vectors:
        counterparts = self._counterparts[synsets]
        new = (counterparts < 0) | self.by_definitions
        vectors = np.empty((len(synsets), QUERY), np.float32)
        vectors[~new] = super().__getitem__(counterparts[~new])
        if new.any():
            unseen = (Synset(self._lexicon, index) for index in synsets[new].tolist())
            vectors[new] = self._embed([definition_text(s.lemmas, s.definition) for s in unseen])
        return vectors

    def products(
        self, synsets: NDArray[np.integer], queries: Vectors, sizes: NDArray[np.intp]
    ) -> Vectors:
        products: Vectors = np.einsum("ij,ij->i", self[synsets], queries.repeat(sizes, axis=0))
        return products
