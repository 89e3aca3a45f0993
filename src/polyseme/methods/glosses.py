"""Glosses as vectors of terms, alone or extended by those of related synsets."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from polyseme.knowledge.gloss_words import EXAMPLES, gloss_words
from polyseme.knowledge.matrices import followed, links, mapped, rows_of
from polyseme.lexicon import RELATIONS, Lexicon, Synset

CLOSE_RELATIONS = (
    "broader",
    "narrower",
    "meronym",
    "holonym",
    "antonym",
    "entailment",
    "cause",
    "similar_to",
    "also_see",
    "verb_group",
    "attribute",
    "derivation",
    "pertainym",
    "topic_domain",
)
"""Every relation that says something of a synset's meaning."""

_OWN_WEIGHT = 2.0
# A relative's examples are about the relative.
_RELATED_EXAMPLE_WEIGHT = 0.3


class Glosses:
    """Rows of terms. If `weighted`, a rare term counts more; otherwise every term counts 1."""

    def __init__(self, lexicon: Lexicon, relations: Sequence[str] = (), weighted: bool = True):
        self._lexicon, self._weighted = lexicon, weighted
        self._followed = followed(relations)
        self.table = gloss_words(lexicon)

    def of_synsets(self, synsets: NDArray[np.int32]) -> csr_array:
        table = self.table
        rows = rows_of(table.gloss_start, table.gloss_term, synsets, len(table.rarity))
        if self._followed.any():
            related = links(self._lexicon, synsets, self._followed) @ _as_relatives(self._lexicon)
            rows = _OWN_WEIGHT * rows + related
        return self._weigh(rows)

    def of_entries(self, entries: NDArray[np.int32]) -> csr_array:
        """The terms of each lemma itself."""
        table = self.table
        return self._weigh(rows_of(table.entry_start, table.entry_term, entries, len(table.rarity)))

    def describe(self, synset: int, term: int) -> str:
        """The term, and the relative that gave it to a synset whose own gloss lacks it."""
        table, arrays = self.table, self._lexicon.arrays

        def has_term(synset: int) -> bool:
            return term in table.gloss_term[slice(*table.gloss_start[synset : synset + 2])]

        for link in () if has_term(synset) else range(*arrays.link_start[synset : synset + 2]):
            relation, relative = arrays.link_relation[link], arrays.link_target.item(link)
            if self._followed[relation] and has_term(relative):
                source = f"{RELATIONS[relation]} {Synset(self._lexicon, relative).name}"
                return f"{table.terms[term]} (through the {source})".replace("_", " ")
        return table.terms[term]

    def _weigh(self, rows: csr_array) -> csr_array:
        if not self._weighted:
            return mapped(rows, np.sign)
        return mapped(rows, lambda values: values * self.table.weights(rows.indices))


@cache
def _as_relatives(lexicon: Lexicon) -> csr_array:
    table = gloss_words(lexicon)
    weights = np.where(table.gloss_parts == EXAMPLES, np.float32(_RELATED_EXAMPLE_WEIGHT), 1)
    shape = lexicon.synset_count, len(table.rarity)
    return csr_array((weights, table.gloss_term, table.gloss_start), shape)
