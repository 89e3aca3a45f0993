"""Examples of a sense, found by searching for its synonyms, hyponyms, hypernyms and siblings."""

from collections.abc import Collection
from functools import reduce
from operator import matmul

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from polyseme.knowledge.matrices import followed, links, mapped, rows_of, sparse
from polyseme.lexicon import Lexicon
from polyseme.lexicon.tables import gather, spans, starts_of
from polyseme.signatures.corpus import Corpus
from polyseme.signatures.examples import Examples, diagonal
from polyseme.signatures.settings import MOST_EXAMPLES, Settings

_STEPS = {"up": "broader", "down": "narrower", "similar": "similar_to"}
# The way to each kind of relative, and what a use of it counts beside a synonym's 1. These and the
# next two were chosen on development data.
_CLOSE = {"down": 0.5, "similar": 0.5, "up": 0.3, "up down": 0.1}
_DISTANT = {"up up": 0.2, "up up down": 0.05, "up up down down": 0.01}
_AMBIGUITY_POWER = 2
_AMOUNT_WEIGHT = 0.35
_SENSES_AT_ONCE = 1_000


def relatives_examples(
    corpus: Corpus,
    senses: NDArray[np.intp],
    settings: Settings,
    hidden: Collection[int] = (),
) -> Examples:
    """Examples of each sense. The `hidden` synsets, which are leaves, get and give none.

    The only sense of a word needs no other relatives if its synset's words have enough uses.
    """
    lexicon, arrays = corpus.lexicon, corpus.lexicon.arrays
    family = _Family(lexicon, _CLOSE | (_DISTANT if settings.source == "extended" else {}), hidden)
    entries = family.entries(arrays.sense_synset[senses])
    search = _Search(corpus, entries, unambiguous=settings.source == "unambiguous")
    is_alone = np.diff(arrays.entry_start)[arrays.sense_entry] == 1
    parts = []
    for start in range(0, len(senses), _SENSES_AT_ONCE):
        chunk = senses[start : start + _SENSES_AT_ONCE]
        synonyms, others = map(search.evidence, family.words(arrays.sense_synset[chunk]))
        # Uses of an ambiguous word itself say nothing about which of its senses is which.
        own = search.forms_of[arrays.sense_entry[chunk]].multiply(~is_alone[chunk, None])
        synonyms, others = (m - m.multiply(own) for m in (synonyms, others))
        direct = synonyms.sum(1)
        needs_others = ~is_alone[chunk] | (direct < settings.min_examples)
        evidence = synonyms.maximum(diagonal(needs_others) @ others)
        total = evidence.sum(1)
        directness = direct / np.where(total > 0, total, 1)
        parts.append((search.sample(evidence), directness, _AMOUNT_WEIGHT * np.log1p(total)))
    sentences, *columns = zip(*parts, strict=True)
    directness, amount = (np.concatenate(column, dtype=np.float32) for column in columns)
    return Examples(vstack(sentences), directness, amount, False)


class _Family:
    """Who is whose relative. Adjectives have no hierarchy, and similar ones stand in for it."""

    def __init__(self, lexicon: Lexicon, ways: dict[str, float], hidden: Collection[int]) -> None:
        arrays, every = lexicon.arrays, np.arange(lexicon.synset_count)
        self._ways = ways
        self._shown = diagonal(~np.isin(every, list(hidden)))
        self._steps = {step: links(lexicon, every, followed([_STEPS[step]])) for step in _STEPS}
        members = arrays.sense_entry[arrays.member_sense]
        words = rows_of(arrays.member_start, members, every, len(arrays.entry_pos))
        self._words = self._shown @ mapped(words, np.sign)

    def words(self, synsets: NDArray[np.int32]) -> tuple[csr_array, csr_array]:
        """How much each entry counts for each synset: as a synonym, and as another relative."""
        return self._words_from(self._shown[synsets])

    def entries(self, synsets: NDArray[np.int32]) -> NDArray[np.int32]:
        """Every word of these synsets and their relatives."""
        together = sparse(np.zeros_like(synsets), synsets, 1, (1, self._shown.shape[1]))
        synonyms, others = self._words_from(together)
        return np.union1d(synonyms.indices, others.indices)

    def _words_from(self, synsets: csr_array) -> tuple[csr_array, csr_array]:
        relatives = sum(
            weight * reduce(matmul, (self._steps[step] for step in way.split()), synsets)
            for way, weight in self._ways.items()
        )
        return synsets @ self._words, relatives @ self._words


class _Search:
    """The uses of some entries' forms."""

    def __init__(self, corpus: Corpus, entries: NDArray[np.int32], unambiguous: bool) -> None:
        pairs = [(entry, form) for entry in entries.tolist() for form in corpus.forms(entry)]
        ambiguity = {form: corpus.ambiguity(form) for form in sorted({form for _, form in pairs})}
        forms = [form for form, count in ambiguity.items() if count == 1 or not unambiguous]
        uses = corpus.uses(([form] for form in forms), MOST_EXAMPLES)
        self._uses, self._starts = corpus.matrix(uses), starts_of(uses)
        self._counts = np.diff(self._starts)
        trust = np.array([ambiguity[form] for form in forms], np.float32) ** -_AMBIGUITY_POWER
        self._evidence = diagonal(trust * self._counts)
        columns = {form: column for column, form in enumerate(forms) if self._counts[column]}
        found = [(entry, columns[form]) for entry, form in pairs if form in columns]
        cells = np.array(found, np.int32).reshape(-1, 2)
        shape = len(corpus.lexicon.arrays.entry_pos), len(forms)
        self.forms_of = sparse(cells[:, 0], cells[:, 1], 1, shape)

    def evidence(self, words: csr_array) -> csr_array:
        """From how much each entry counts, to how much all the uses of each form count."""
        return words @ self.forms_of @ self._evidence

    def sample(self, evidence: csr_array) -> csr_array:
        """At most `MOST_EXAMPLES` sentences a row, shared among its forms by their evidence."""
        evidence.sort_indices()
        height, forms = evidence.shape[0], evidence.indices
        _, rows = gather(evidence.indptr, np.arange(height))
        shares = evidence.data / np.bincount(rows, evidence.data, height)[rows]
        # Rounding the running total gives the many forms with under one use each their turn.
        quotas = np.diff(np.round(MOST_EXAMPLES * shares.cumsum()), prepend=0)
        sizes = np.minimum(quotas.astype(np.int32), self._counts[forms])
        places, cells = spans(self._starts[forms], self._starts[forms] + sizes)
        weights = evidence.data[cells] / sizes[cells]
        shape = height, self._uses.shape[1]
        return sparse(rows[cells], self._uses.indices[places], weights, shape)
