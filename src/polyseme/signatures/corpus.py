"""An indexed corpus as a lexicon sees it: where its words are used, and among what terms."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from polyseme.knowledge.matrices import sparse
from polyseme.knowledge.signature_terms import STOP_WORDS, WORD, term_of
from polyseme.lexicon import Lexicon, spelling
from polyseme.lexicon.tables import starts_of
from polyseme.resources.memo import Memo
from polyseme.signatures.index import Index

Sentences = NDArray[np.int32]

_SCRAMBLE = np.uint32(2_654_435_761)  # Knuth's multiplier, which spreads neighbours evenly.
_REMEMBERED_WORDS = 500_000


class Corpus:
    """A *form* is a word or phrase as the corpus writes it, such as "river banks"."""

    def __init__(self, index: Index, lexicon: Lexicon) -> None:
        self.index = index
        self.lexicon = lexicon

    def forms(self, entry: int) -> list[str]:
        """The forms of a lemma that the corpus may have. A phrase inflects at either end."""
        spelled = spelling(self.lexicon.entry_lemma(entry))
        words = WORD.findall(spelled)
        if all(word in STOP_WORDS or len(word) < 3 or word.isdigit() for word in words):
            return []  # "IT", "at" and "A" are nouns that a search cannot tell from other words.
        first, *rest = spelled.split(" ")
        forms = [" ".join([word, *rest]) for word in self._inflections.get(first, ())]
        if rest:
            forms += [" ".join([first, *rest[:-1], w]) for w in self._inflections.get(rest[-1], ())]
        known, readings = self.index.vocabulary, self.lexicon.morphology.entries
        return [
            form
            for form in dict.fromkeys([spelled, *forms])
            if all(word in known for word in WORD.findall(form))
            and (form == spelled or entry in dict(readings(form)))
        ]

    def ambiguity(self, form: str) -> int:
        """How many synsets a form can stand for, in any part of speech."""
        return len(self.lexicon.synsets(form))

    def uses(self, queries: Iterable[Iterable[str]], most: int | None = None) -> list[Sentences]:
        """The sentences with any of each query's forms. The first few are a fair sample of all."""
        return [
            found[(found.view(np.uint32) * _SCRAMBLE).argsort()[:most]]
            for found in self.index.search(queries)
        ]

    def matrix(self, rows: Sequence[Sentences]) -> csr_array:
        """Lists of sentences as rows with 1 in each sentence's column."""
        columns = np.concatenate([np.empty(0, np.int32), *rows])
        cells = np.ones(len(columns), np.float32), columns, starts_of(rows)
        return csr_array(cells, (len(rows), self.index.size))

    @cached_property
    def columns(self) -> dict[str, int]:
        """Each term's column."""
        terms = dict.fromkeys(filter(None, self._term_of_word.values()))
        return {term: column for column, term in enumerate(terms)}

    @cached_property
    def frequencies(self) -> NDArray[np.float32]:
        """How many sentences hold each term. One with two forms of it counts twice."""
        counts = np.zeros(len(self.columns), np.float32)
        for word, term in self._term_of_word.items():
            if term:
                counts[self.columns[term]] += self.index.vocabulary[word]
        return counts

    def sentence_terms(self, examples: Iterable[csr_array], columns: dict[str, int]) -> csr_array:
        """A matrix of sentences by terms, filled in for the sentences that `examples` use."""
        wanted = np.zeros(self.index.size, np.bool_)
        for matrix in examples:
            wanted[matrix.indices] = True
        column_of = Memo(lambda w: columns.get(term_of(self.lexicon, w), -1), _REMEMBERED_WORDS)
        found, sizes = array("i"), []
        for sentence in self.index.sentences(wanted.nonzero()[0]):
            terms = set(map(column_of.__getitem__, WORD.findall(sentence.lower())))
            terms.discard(-1)
            found.extend(terms)
            sizes.append(len(terms))
        rows = wanted.nonzero()[0].astype(np.int32).repeat(sizes)
        return sparse(rows, np.array(found), 1, (self.index.size, len(columns)))

    @cached_property
    def _term_of_word(self) -> dict[str, str]:
        return {word: term_of(self.lexicon, word) for word in self.index.vocabulary}

    @cached_property
    def _inflections(self) -> dict[str, list[str]]:
        """The corpus's inflected words, by base form."""
        inflections = defaultdict(list)
        for word in self.index.vocabulary:
            for base in self.lexicon.morphology.stems(word)[1:]:
                inflections[base].append(word)
        return inflections
