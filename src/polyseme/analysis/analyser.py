"""From passages to contexts: by the input's own analysis where it has one, else by the encoder."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np

from polyseme.analysis.context import Context
from polyseme.analysis.readings import Read, analyse_given, analyse_raw, given_within
from polyseme.analysis.words import Analysis
from polyseme.encoder.folder import find_model
from polyseme.encoder.model import Model, load_model
from polyseme.encoder.pieces import Pieces
from polyseme.encoder.session import Codes, Provider, default_threads
from polyseme.lexicon import Lexicon, wordnet
from polyseme.text.candidates import finder_for
from polyseme.text.document import Name
from polyseme.text.passage import NO_SENSE, Passage, Token
from polyseme.text.skimming import skimmed
from polyseme.text.windows import Window

_WINDOWS_IN_A_CONTEXT = 24
_TOKENS_IN_A_CONTEXT = 2_500
_LETTER = re.compile(r"[^\W\d_]")

Progress = Callable[[int], None]
_Job = tuple[Passage, Window | None, Pieces | None]
_Step = tuple[Passage, int, Context | None]
"""A passage, how far into it the work has come, and a context if one is complete."""


@dataclass(frozen=True)
class Analyser:
    load_model: Callable[[], Model]
    encode: bool = False
    """Whether to run the encoder even on input that is already analysed."""
    joint: bool = False
    """Whether to leave the choice of lemma open, and to analyse only the input's own tokens."""
    lexicon: Lexicon = field(default_factory=wordnet)
    skim: bool = False
    """Whether the encoder skips what `skimmed` leaves out. Phrases still follow the whole text."""

    @classmethod
    def of(
        cls,
        model: str | Path = "default",
        providers: Sequence[Provider] | None = None,
        *,
        encode: bool = False,
        joint: bool = False,
        lexicon: Lexicon | None = None,
    ) -> "Analyser":
        """One whose model loads when first needed."""
        load = cache(partial(load_model, find_model(model), providers, lexicon))
        return cls(load, encode, joint, lexicon or wordnet())

    def contexts(
        self,
        passages: Iterable[Passage],
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Iterator[Context]:
        """Every passage's contexts, lazily and in order."""
        return (found for _, found in self.run(passages, threads, progress) if found)

    def run(
        self,
        passages: Iterable[Passage],
        threads: int | None,
        progress: Progress | None,
        at_hand: bool = False,
    ) -> Iterator[tuple[Passage, Context | None]]:
        """Each passage with each of its contexts, and then with None to end it."""
        done = 0
        for analysed, group in groupby(passages, lambda p: not self.joint and _is_analysed(p)):
            if analysed and not self.encode:
                steps = self._as_given(group)
            else:
                steps = self._encoded(group, analysed, threads or default_threads(), at_hand)
            for passage, reached, context in steps:
                finished = reached < 0
                if progress:
                    progress((len(passage.text) if finished else reached) - done)
                done = max(reached, 0)
                if context:
                    yield passage, context
                if finished:
                    yield passage, None

    def _as_given(self, passages: Iterable[Passage]) -> Iterator[_Step]:
        for passage in passages:
            tokens = passage.tokens or ()
            for first, stop in pairwise(_cuts(passage.text, tokens)):
                extent = tokens[first].start, tokens[stop - 1].end
                words = _given_words(self.lexicon, passage.text, tokens, range(first, stop))
                context = Context(self.lexicon, self.load_model, passage, *extent, words, True)
                yield passage, extent[1], context
            yield passage, -1, None

    def _encoded(
        self, passages: Iterable[Passage], analysed: bool, threads: int, at_hand: bool
    ) -> Iterator[_Step]:
        model = self.load_model()
        reads: list[Read] = []
        parts: list[Analysis] = []
        names: list[Name] = []
        results = model.session.map(self._jobs(passages), threads, at_hand)
        for (passage, window, pieces), encoded in results:
            if window and pieces and encoded:
                reads.append(Read(window, model.token_vectors(pieces, encoded), encoded.total))
                words, found = self._words(model, passage, reads[-1], analysed)
                parts.append(words)
                names += found
            context = None
            if reads and (window is None or len(reads) == _WINDOWS_IN_A_CONTEXT):
                opening, words = reads[0].window, Analysis.join(parts)
                extent = opening.spans[opening.lead][0], reads[-1].window.spans[-1][1]
                if not self.joint:
                    words = words.with_one_lemma(model.lexicon)
                context = Context(
                    model.lexicon, self.load_model, passage, *extent, words, analysed, reads, names
                )
                reads, parts, names = [], [], []
            yield passage, window.spans[-1][1] if window else -1, context

    def _jobs(self, passages: Iterable[Passage]) -> Iterator[tuple[_Job, Codes | None]]:
        """Each window that matters, then a job without one to end the passage."""
        piecer = self.load_model().piecer
        for passage in passages:
            for window in piecer.windows(passage.text):
                forms, tokens = skimmed(window) if self.skim else window.forms, passage.tokens
                wanted = not self.joint or tokens is None or given_within(window, tokens)
                if wanted and any(forms):
                    pieces = piecer.pieces(forms)
                    yield (passage, window, pieces), pieces.codes
            yield (passage, None, None), None

    def _words(
        self, model: Model, passage: Passage, read: Read, analysed: bool
    ) -> tuple[Analysis, list[Name]]:
        text, tokens = passage.text, passage.tokens
        if tokens is None:
            return analyse_raw(model, text, read)
        numbers = given_within(read.window, tokens)
        if analysed:
            return _given_words(self.lexicon, text, tokens, numbers), []
        given = analyse_given(model, text, read, tokens)
        if self.joint:
            return given, []
        around, _ = analyse_raw(model, text, read)
        free = np.ones(len(around.sizes), np.bool_)
        for token in tokens[max(0, numbers.start - 1) : numbers.stop]:
            free &= (around.spans[:, 1] <= token.start) | (around.spans[:, 0] >= token.end)
        joined = Analysis.join([given, around.select(free.nonzero()[0])])
        return joined.select(joined.spans[:, 0].argsort()), []


def _is_analysed(passage: Passage) -> bool:
    """Whether tokens with lemmas and parts of speech cover every word."""
    if not passage.tokens:
        return False
    text, reached = passage.text, 0
    for token in passage.tokens:
        if token.pos != NO_SENSE and not (token.pos and token.lemma):
            return False
        gap = token.start - reached
        if gap and (gap > 1 or text[reached] != " ") and _LETTER.search(text, reached, token.start):
            return False
        reached = token.end
    return not _LETTER.search(text, reached)


def _cuts(text: str, tokens: Sequence[Token]) -> Iterator[int]:
    """Where to cut tokens into contexts: at a line's start if one is near."""
    cut = 0
    while cut < len(tokens):
        yield cut
        cut += _TOKENS_IN_A_CONTEXT
        near = range(cut, cut - _TOKENS_IN_A_CONTEXT // 4, -1) if cut < len(tokens) else ()
        cut = next((at for at in near if "\n" in text[tokens[at - 1].end : tokens[at].start]), cut)
    yield len(tokens)


def _given_words(lexicon: Lexicon, text: str, tokens: Sequence[Token], numbers: range) -> Analysis:
    codes_of = finder_for(lexicon).given
    rows: list[int] = []
    chunks = []
    for number in numbers:
        token = tokens[number]
        if token.pos != NO_SENSE and (
            codes := codes_of(text[token.start : token.end], token.lemma, token.pos, True)
        ):
            rows += (token.start, token.end, 0, 0, number, len(codes) >> 2)
            chunks.append(codes)
    table = np.array(rows, np.intp).reshape(-1, 6)
    senses = np.frombuffer(b"".join(chunks), np.int32) >> 1
    words = Analysis(table[:, :4], table[:, 4], table[:, 5], senses, np.zeros(len(senses), "f"))
    return words.with_one_lemma(lexicon)
