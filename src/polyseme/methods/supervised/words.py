"""The words that a method was trained on, and finding them in a context."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from polyseme.analysis.context import Context
from polyseme.analysis.words import Analysis
from polyseme.lexicon import POS, spelling, wordnet
from polyseme.resources.memo import Memo
from polyseme.text.document import GlossarySense
from polyseme.text.passage import NO_SENSE
from polyseme.text.terms import TermFinder
from polyseme.text.windows import windows

UNTRAINED = -1


class Word(NamedTuple):
    lemma: str
    pos: str | None
    labels: tuple[str, ...]
    """The commonest first."""


@dataclass(frozen=True)
class Vocabulary:
    words: Sequence[Word]

    def __post_init__(self) -> None:
        self._finder  # noqa: B018  A word that no text could hold fails here, before training.

    @property
    def labels(self) -> list[GlossarySense]:
        """Those that are no sense keys."""
        return self._senses[0]

    def find(self, context: Context) -> tuple[Analysis, list[int]]:
        """The words to answer, and each one's place among ours or `UNTRAINED`.

        If all labels are WordNet's, other words stay, for the fallback to answer.
        """
        given = context.passage.tokens is not None
        found = list(self._given(context) if given else self._in_text(context))
        table = np.array(found, np.intp).reshape(-1, 6)
        candidates = [self._senses[1][number] for number in table[:, 5].tolist()]
        senses = np.array([sense for own in candidates for sense in own], np.int32)
        sizes = np.array(list(map(len, candidates)), np.intp)
        ours = Analysis(table[:, :4], table[:, 4], sizes, senses, np.zeros(len(senses), "f"))
        starts, ends = context.words.spans[:, :2].T
        free = table[:, 0].searchsorted(ends) == table[:, 1].searchsorted(starts, "right")
        (others,) = (free & (not self.labels)).nonzero()
        words = Analysis.join([ours, context.words.select(others)])
        order = words.spans[:, 0].argsort()
        numbers = np.concatenate([table[:, 5], np.full(len(others), UNTRAINED)])
        return words.select(order), numbers[order].tolist()

    def _given(self, context: Context) -> Iterator[tuple[int, ...]]:
        text, tokens = context.passage.text, context.passage.tokens or ()
        analysed = self._analysed(context)
        edges = context.start, context.end
        for place in range(*(bisect_left(tokens, at, key=attrgetter("start")) for at in edges)):
            token = tokens[place]
            lemma, pos = analysed.get((token.start, token.end), (None, None))
            numbers = self._by_lemma.get(spelling(token.lemma or lemma or ""))
            numbers = numbers or self._by_form[text[token.start : token.end]]
            for number in self._fitting(numbers, token.pos or pos):
                yield token.start, token.end, 0, 0, place, number

    def _in_text(self, context: Context) -> Iterator[tuple[int, ...]]:
        analysed = self._analysed(context)
        found = {}
        for span, (lemma, pos) in zip(context.words.spans.tolist(), analysed.values(), strict=True):
            for number in self._fitting(self._by_lemma.get(spelling(lemma), ()), pos):
                found[span[0]] = (*span, -1, number)
        for window in windows(context.passage.text[context.start : context.end], lambda _: 1):
            for first, last, terms in self._finder.matches(window):
                start = context.start + window.spans[first][0]
                end = context.start + window.spans[last][1]
                # With WordNet's labels alone, its own words are where the analysis says.
                anywhere = self.labels or not context.reads
                sought = [number for number in terms if anywhere or not self._in_wordnet[number]]
                for number in self._fitting(sought, analysed.get((start, end), (None, None))[1]):
                    if start not in found or found[start][1] < end:
                        found[start] = (start, end, 0, 0, -1, number)
        reached = 0
        for row in sorted(found.values()):
            if row[0] >= reached:
                reached = row[1]
                yield row

    def _fitting(self, numbers: Sequence[int], pos: str | None) -> Sequence[int]:
        """The one of these words, if any, that a use with this part of speech can be."""
        wanted = (pos,) if pos == NO_SENSE else (pos, None) if pos else (None, *POS, NO_SENSE)
        return [n for one in wanted for n in numbers if self.words[n].pos == one][:1]

    @staticmethod
    def _analysed(context: Context) -> dict[tuple[int, int], tuple[str, str]]:
        """The lemma and part of speech of each span that the analysis found."""
        lexicon = context.lexicon
        spans, entries = context.words.spans.tolist(), context.entries.tolist()
        return {
            (span[0], span[1]): (lexicon.entry_lemma(entry), POS[lexicon.arrays.entry_pos[entry]])
            for span, entry in zip(spans, entries, strict=True)
        }

    @cached_property
    def _senses(self) -> tuple[list[GlossarySense], list[list[int]]]:
        """Our own labels, and each word's candidates."""
        lexicon = wordnet()
        own: list[GlossarySense] = []

        def index(word: Word, label: str) -> int:
            if (sense := lexicon.sense_keys.find(label)) is not None:
                return sense
            pos = None if word.pos == NO_SENSE else word.pos
            own.append(GlossarySense(label, word.lemma, label, pos))
            return lexicon.sense_count + len(own) - 1

        return own, [[index(word, label) for label in word.labels] for word in self.words]

    @cached_property
    def _in_wordnet(self) -> list[bool]:
        return [bool(wordnet().senses(word.lemma)) for word in self.words]

    @cached_property
    def _by_lemma(self) -> dict[str, list[int]]:
        numbers: dict[str, list[int]] = {}
        for number, word in enumerate(self.words):
            numbers.setdefault(spelling(word.lemma), []).append(number)
        return numbers

    @cached_property
    def _by_form(self) -> Memo[list[int]]:
        return Memo(self._spelled_by)

    @cached_property
    def _finder(self) -> TermFinder:
        return TermFinder((word.lemma.replace("_", " ") for word in self.words), wordnet())

    def _spelled_by(self, form: str) -> list[int]:
        return [
            number
            for window in windows(form, lambda _: 1)
            for match in self._finder.matches(window, lambda *span: span == (0, len(form)))
            for number in match.terms
        ]

    def __getstate__(self) -> dict[str, Any]:
        return {"words": self.words}
