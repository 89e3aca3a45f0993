"""What a method is given: a stretch of a text, with its words and their candidate senses."""

import re
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.readings import Read, covering
from polyseme.analysis.words import Analysis
from polyseme.encoder.model import Model, Vectors
from polyseme.encoder.scoring import QUERY, span_vectors
from polyseme.lexicon import Lexicon
from polyseme.text.document import Name
from polyseme.text.passage import Passage
from polyseme.text.tokens import sentence_spans

_LINE = re.compile(".+")


@dataclass(frozen=True)
class Context:
    """About 2,000 words at most. Every position counts from the start of the whole passage."""

    lexicon: Lexicon
    load_model: Callable[[], Model]
    passage: Passage
    start: int
    end: int
    words: Analysis
    analysed: bool = False
    """Whether the input itself gave every word, with its lemma and part of speech."""
    reads: Sequence[Read] = ()
    """The encoder's output, if it ran."""
    names: Sequence[Name] = ()

    @cached_property
    def wanted(self) -> NDArray[np.bool_]:
        """Which words need an answer. The rest are there as context."""
        return (self.words.given >= 0) | (self.passage.tokens is None)

    @cached_property
    def entries(self) -> NDArray[np.int32]:
        """Each word's lemma and part of speech, as an entry of the lexicon."""
        return self.lexicon.arrays.sense_entry[self.words.senses[self.words.starts]]

    @cached_property
    def synsets(self) -> NDArray[np.int32]:
        """Each candidate's synset."""
        return self.lexicon.arrays.sense_synset[self.words.senses]

    @cached_property
    def sentence_starts(self) -> NDArray[np.intp]:
        text = self.passage.text[self.start : self.end]
        if self.analysed and "\n" in self.passage.text:  # Readers give each sentence a line.
            starts = [line.start() for line in _LINE.finditer(text)]
        else:
            starts = [start for start, _ in sentence_spans(text)]
        return self.start + np.array(starts, np.intp)

    @cached_property
    def sentences(self) -> NDArray[np.intp]:
        """The number of each word's sentence."""
        return self.sentence_starts.searchsorted(self.words.spans[:, 0], "right") - 1

    @cached_property
    def vectors(self) -> Vectors:
        """The encoder's vector for each word, for a method that says it `uses_encoder`."""
        return self.span_vectors(self.words.spans[:, :2].tolist())

    @property
    def embedding(self) -> Vectors:
        """The sum of the last states of every piece that the encoder read in this stretch."""
        total: Vectors = np.sum([read.sentence for read in self.reads], axis=0)
        return total

    def span_vectors(self, spans: Sequence[Sequence[int]]) -> Vectors:
        """The encoder's vector for each (start, end) in this stretch."""
        ends = np.array([read.window.spans[-1][1] for read in self.reads[:-1]], np.intp)
        vectors = np.empty((len(spans), QUERY), np.float32)
        for row, (start, end) in enumerate(spans):
            window, tokens, _ = self.reads[int(ends.searchsorted(start, "right"))]
            vectors[row] = span_vectors(tokens, *covering(window, start, end))[:QUERY]
        return vectors

    def text_of(self, word: int) -> str:
        start, end = self.words.spans[word, :2].tolist()
        return self.passage.text[start:end]

    def random(self, seed: int) -> np.random.Generator:
        """A generator that depends only on the seed and this text, so that results repeat."""
        text = self.passage.text[self.start : self.end].encode(errors="replace")
        return np.random.default_rng([seed, zlib.crc32(text)])
