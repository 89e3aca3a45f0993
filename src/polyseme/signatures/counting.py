"""From each sense's examples to its signature: count, weigh, filter, and keep the strongest."""

from collections.abc import Callable
from dataclasses import asdict
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from polyseme.knowledge.matrices import mapped, scaled
from polyseme.knowledge.signature_terms import term_of
from polyseme.knowledge.signatures import Signatures
from polyseme.signatures.corpus import Corpus
from polyseme.signatures.examples import Examples
from polyseme.signatures.settings import MOST_EXAMPLES, Settings
from polyseme.signatures.weighting import strongest, weigh

# Log-odds for a cosine of 1 between a signature and all its word's uses, from development data.
_TYPICALITY_WEIGHT = 4.0
# Few enough that their counts stay in the processor's cache.
_SENSES_AT_ONCE = 400


class Counter:
    """Reads the examples once. `signatures` can then weigh them in any number of ways."""

    def __init__(
        self,
        corpus: Corpus,
        senses: NDArray[np.intp],
        examples: Examples,
        reference: Corpus | None = None,
    ) -> None:
        self._corpus, self._senses, self._examples = corpus, senses, examples
        lexicon = corpus.lexicon
        entries, self._words, sizes = np.unique(
            lexicon.arrays.sense_entry[senses], return_inverse=True, return_counts=True
        )
        # An ambiguous word is itself evidence for none of its senses.
        self._own_terms = np.full(len(entries), -1)
        forms: list[list[str]] = [[]] * len(entries)
        for word in (sizes > 1).nonzero()[0].tolist():
            term = term_of(lexicon, lexicon.entry_lemma(entries.item(word)))
            self._own_terms[word] = corpus.columns.get(term, -1)
            forms[word] = [] if examples.tagged else corpus.forms(entries.item(word))
        self._uses = corpus.matrix(corpus.uses(forms, MOST_EXAMPLES))
        self._terms = corpus.sentence_terms([examples.sentences, self._uses], corpus.columns)
        self._reference = None
        if reference:
            uses = reference.matrix(reference.uses(map(reference.forms, entries.tolist())))
            self._reference = uses, reference.sentence_terms([uses], corpus.columns)

    def signatures(
        self,
        settings: Settings,
        *,
        filtered: bool = False,
        progress: Callable[[int, int], None] = lambda done, total: None,
    ) -> Signatures:
        words, examples = self._words, self._examples
        cuts = np.unique([*words.searchsorted(words[::_SENSES_AT_ONCE]), len(words)]).tolist()
        parts, typical = [], []
        for start, end in pairwise(cuts):
            parts.append(self._weights(slice(start, end), settings, filtered))
            typical.append(self._typicality(parts[-1], words[start:end]))
            progress(end, len(words))
        weights = vstack(parts)
        is_used = np.zeros(weights.shape[1], np.bool_)
        is_used[weights.indices] = True
        used, columns = is_used.nonzero()[0], is_used.cumsum(dtype=np.int32) - 1
        terms = list(self._corpus.columns)
        cells = weights.data, columns[weights.indices], weights.indptr
        return Signatures(
            self._corpus.lexicon,
            self._senses.astype(np.int32),
            csr_array(cells, (len(words), len(used))),
            [terms[column] for column in used.tolist()],
            np.log1p(self._corpus.index.size / self._corpus.frequencies[used]),
            np.diff(examples.sentences.indptr).astype(np.int32),
            (examples.amount + _TYPICALITY_WEIGHT * np.concatenate(typical)).astype(np.float32),
            examples.directness,
            asdict(settings) | {"filtered": filtered},
        )

    def _weights(self, rows: slice, settings: Settings, filtered: bool) -> csr_array:
        corpus, words = self._corpus, self._words[rows]
        sentences = self._examples.sentences[rows]
        sizes = np.diff(sentences.indptr)
        enough = (sizes >= settings.min_examples).repeat(sizes)
        counts = mapped(sentences, lambda values: values * enough) @ self._terms
        weights = weigh(
            counts,
            words - words[0],
            corpus.frequencies,
            corpus.index.size,
            settings.weighting,
            settings.against,
        )
        weights.data[weights.indices == self._own_terms[words].repeat(np.diff(counts.indptr))] = 0
        if filtered and self._reference:
            uses, terms = self._reference
            near = uses[words[0] : words[-1] + 1] @ terms
            near.sort_indices()
            owners = (words - words[0]).repeat(np.diff(counts.indptr))
            if len(owners):
                weights.data *= near[owners, weights.indices] > 0
        return strongest(weights, counts, settings.terms)

    def _typicality(self, weights: csr_array, words: NDArray[np.intp]) -> NDArray[np.float32]:
        """The cosine of each signature with one of all its word's uses, whatever their sense."""
        corpus, distinct = self._corpus, np.arange(words[-1] - words[0] + 1)
        counts = self._uses[words[0] + distinct] @ self._terms
        overall = weigh(counts, distinct, corpus.frequencies, corpus.index.size, "t-score")
        overall.eliminate_zeros()
        cosines: NDArray[np.float32] = (
            scaled(overall, 1)[words - words[0]].multiply(scaled(weights, 1)).sum(1)
        )
        return cosines
