"""Counting the concepts of a corpus by tagging it."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from polyseme.analysis.analyser import Analyser, Progress
from polyseme.analysis.context import Context
from polyseme.analysis.syntax import Parser, check_parser, syntax_of
from polyseme.analysis.words import Analysis
from polyseme.errors import InputError
from polyseme.knowledge.statistics import PAIRINGS, ConceptStatistics
from polyseme.lexicon import Lexicon, wordnet
from polyseme.methods import Method, find_method
from polyseme.tagger.pipeline import Pipeline
from polyseme.tagger.targets import Text, passage_of, several

NEAR = 10
"""How many tagged words apart two concepts of one sentence may be, and still count as a pair."""

_FEWEST_PENDING = 1 << 20


def concept_statistics(
    texts: Iterable[Text],
    *,
    method: str | Path | Method = "neural",
    model: str | Path = "default",
    parser: Parser = "word-order",
    threads: int | None = None,
    progress: Progress | None = None,
) -> ConceptStatistics:
    """Tag the texts and count their concepts. `parser` finds verbs' subjects and objects."""
    check_parser(parser)
    method = find_method(method)
    if method.labels:
        raise InputError("statistics count WordNet's senses, and this method has labels of its own")
    analyser = Analyser.of(model, encode=method.uses_encoder, joint=method.joint)
    passages = map(passage_of, several(texts))
    pipeline, counter = Pipeline(analyser, method), _Counter(wordnet(), parser)
    for _, context in analyser.run(passages, threads, progress):
        if context:
            counter.add(_decided(pipeline, context))
        else:
            counter.end_document()
    return counter.statistics()


def _decided(pipeline: Pipeline, context: Context) -> Context:
    """The context with only the winning sense of each word."""
    table = pipeline.decide(context)
    best = table.bounds[:-1]
    ones = np.ones(len(best), np.intp)
    words = Analysis(table.spans, -ones, ones, table.senses[best], table.probabilities[best])
    return replace(context, words=words)


class _PairCounter:
    """Adds pairs to its matrix in batches as large as the matrix, which keeps the time linear."""

    def __init__(self, size: int) -> None:
        self._counts = csr_array((size, size), dtype=np.int64)
        self._pending: list[NDArray[np.int32]] = []
        self._pending_count = 0

    def add(self, rows: NDArray[np.int32], columns: NDArray[np.int32]) -> None:
        self._pending.append(np.stack([rows, columns]))
        self._pending_count += len(rows)
        if self._pending_count > max(_FEWEST_PENDING, self._counts.nnz):
            self.counts()

    def counts(self) -> csr_array:
        if self._pending:
            rows, columns = np.concatenate(self._pending, axis=1)
            ones = np.ones(len(rows), np.int64)
            self._counts += csr_array((ones, (rows, columns)), self._counts.shape)
            self._pending, self._pending_count = [], 0
        return self._counts


class _Counter:
    def __init__(self, lexicon: Lexicon, parser: Parser) -> None:
        self._lexicon, self._parser = lexicon, parser
        self._documents = 0
        self._uses, self._document_counts = np.zeros((2, lexicon.synset_count), np.int64)
        self._in_document: set[int] = set()
        self._pairs = {pairing: _PairCounter(lexicon.synset_count) for pairing in PAIRINGS}

    def add(self, context: Context) -> None:
        synsets, sentences = context.synsets, context.sentences
        np.add.at(self._uses, synsets, 1)
        self._in_document.update(synsets.tolist())

        apart = np.arange(1, NEAR + 1)
        first, gap = np.nonzero(np.arange(len(synsets))[:, None] + apart < len(synsets))
        second = first + apart[gap]
        near = (sentences[first] == sentences[second]) & (synsets[first] != synsets[second])
        self._pairs["near"].add(synsets[first[near]], synsets[second[near]])

        triples = syntax_of(context, self._parser).triples
        for role in PAIRINGS[1:]:
            arguments = {(triple.verb, getattr(triple, role)) for triple in triples}
            words = np.array([pair for pair in arguments if pair[1] is not None], np.intp)
            self._pairs[role].add(*synsets[words.reshape(-1, 2).T])

    def end_document(self) -> None:
        self._documents += 1
        self._document_counts[list(self._in_document)] += 1
        self._in_document.clear()

    def statistics(self) -> ConceptStatistics:
        pairs = {pairing: counter.counts() for pairing, counter in self._pairs.items()}
        pairs["near"] = csr_array(pairs["near"] + pairs["near"].T)
        counts = self._documents, self._uses, self._document_counts
        return ConceptStatistics(self._lexicon, *counts, pairs)
