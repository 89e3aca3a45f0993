"""Extended glosses, joined by those of the synsets that ConceptNet links to."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from polyseme.knowledge.conceptnet import conceptnet
from polyseme.knowledge.conceptnet_links import conceptnet_links
from polyseme.knowledge.gloss_words import EXAMPLES, gloss_words
from polyseme.knowledge.matrices import scaled
from polyseme.lexicon import Lexicon
from polyseme.methods.glosses import Glosses

# What is added has this length, however many links there are. Fitted on development documents.
_LENGTH = 3.0


class CommonSenseGlosses(Glosses):
    def __init__(self, lexicon: Lexicon, relations: Sequence[str]) -> None:
        super().__init__(lexicon, relations)
        self._links = conceptnet_links(lexicon, conceptnet(lexicon.language))

    def of_synsets(self, synsets: NDArray[np.int32]) -> csr_array:
        linked = self._links[synsets].sqrt() @ _without_examples(self._lexicon)
        return super().of_synsets(synsets) + _LENGTH * scaled(linked, 1)

    def describe(self, synset: int, term: int) -> str:
        if term in super().of_synsets(np.array([synset], np.int32)).indices:
            return super().describe(synset, term)
        return f"{self.table.terms[term]} (through ConceptNet)"


@cache
def _without_examples(lexicon: Lexicon) -> csr_array:
    table = gloss_words(lexicon)
    weights = table.weights(table.gloss_term) * (table.gloss_parts != EXAMPLES)
    shape = lexicon.synset_count, len(table.rarity)
    return csr_array((weights, table.gloss_term, table.gloss_start), shape)
