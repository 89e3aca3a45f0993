"""Examples of a sense, found by searching for its synonyms, hyponyms, hypernyms and siblings."""

from collections.abc import Collection, Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array, vstack

from polyseme.knowledge.matrices import followed, links, mapped, rows_of, sparse
from polyseme.lexicon import Lexicon
from polyseme.lexicon.tables import gather, spans, starts_of
from polyseme.signatures.corpus import Corpus
from polyseme.signatures.examples import Examples
from polyseme.signatures.settings import MOST_EXAMPLES

# What a use of each kind of relative counts, beside a synonym's 1. These and the next two were
# fitted on development documents.
_HYPONYM, _HYPERNYM, _SIBLING = 0.5, 0.3, 0.1
_AMBIGUITY_POWER = 2
_AMOUNT_WEIGHT = 0.35
_SENSES_AT_ONCE = 4_000


def relatives_examples(
    corpus: Corpus,
    senses: NDArray[np.intp],
    *,
    unambiguous: bool,
    enough: int,
    hidden: Collection[int] = (),
) -> Examples:
    """Examples of each sense. The `hidden` synsets, which are leaves, get and give none.

    The only sense of a word needs no other relatives if its synset's words have `enough` uses.
    """
    lexicon, arrays = corpus.lexicon, corpus.lexicon.arrays
    family = _Family(lexicon, hidden)
    search = _Search(corpus, family.entries(arrays.sense_synset[senses]), unambiguous)
    is_alone = np.diff(arrays.entry_start)[arrays.sense_entry] == 1
    parts = []
    for start in range(0, len(senses), _SENSES_AT_ONCE):
        chunk = senses[start : start + _SENSES_AT_ONCE]
        synonyms, others = map(search.evidence, family.words(arrays.sense_synset[chunk]))
        # Uses of an ambiguous word itself say nothing about which of its senses is which.
        own = search.forms_of[arrays.sense_entry[chunk]].multiply(~is_alone[chunk, None])
        synonyms, others = (m - m.multiply(own) for m in (synonyms, others))
        direct = synonyms.sum(1)
        needs_others = ~is_alone[chunk] | (direct < enough)
        evidence = synonyms.maximum(_diagonal(needs_others) @ others)
        total = evidence.sum(1)
        directness = direct / np.where(total > 0, total, 1)
        parts.append((search.sample(evidence), directness, _AMOUNT_WEIGHT * np.log1p(total)))
    sentences, *columns = zip(*parts, strict=True)
    return Examples(vstack(sentences), *(np.concatenate(c, dtype=np.float32) for c in columns))


class _Family:
    """Who is whose relative, as matrices whose rows are synsets."""

    def __init__(self, lexicon: Lexicon, hidden: Collection[int]) -> None:
        arrays, every = lexicon.arrays, np.arange(lexicon.synset_count)
        shown = _diagonal(~np.isin(every, list(hidden)))
        self._up = shown @ links(lexicon, every, followed(["broader"]))
        self._down = links(lexicon, every, followed(["narrower"]))
        # Adjectives have no hierarchy, and their similar adjectives stand in for it.
        self._near = self._down + links(lexicon, every, followed(["similar_to"]))
        members = arrays.sense_entry[arrays.member_sense]
        words = rows_of(arrays.member_start, members, every, len(arrays.entry_pos))
        self._words = shown @ mapped(words, np.sign)

    def words(self, synsets: NDArray[np.int32]) -> Iterator[csr_array]:
        """How much each entry counts for each synset: as a synonym, then as another relative."""
        up = self._up[synsets]
        yield self._words[synsets]
        others = _HYPONYM * self._near[synsets] + _HYPERNYM * up + _SIBLING * (up @ self._down)
        yield others @ self._words

    def entries(self, synsets: NDArray[np.int32]) -> NDArray[np.int32]:
        """Every word of these synsets and their relatives."""
        parents = np.unique(self._up[synsets].indices)
        family = synsets, parents, self._near[synsets].indices, self._down[parents].indices
        return np.unique(self._words[np.unique(np.concatenate(family))].indices)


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
        self._evidence = _diagonal(trust * self._counts)
        columns = {form: column for column, form in enumerate(forms) if self._counts[column]}
        cells = np.array([(e, columns[f]) for e, f in pairs if f in columns], np.int32)
        shape = len(corpus.lexicon.arrays.entry_pos), len(forms)
        self.forms_of = sparse(*cells.reshape(-1, 2).T, 1, shape)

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


def _diagonal(values: NDArray[np.generic]) -> csr_array:
    return diags_array(values.astype(np.float32), format="csr")
