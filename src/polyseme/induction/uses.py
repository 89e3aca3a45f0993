"""Finding words' uses by their forms, in one pass over a corpus."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from polyseme.errors import InputError
from polyseme.lexicon import spelling, wordnet
from polyseme.resources.memo import Memo
from polyseme.tagger.targets import Text, checked_text, passage_of
from polyseme.text.passage import Passage
from polyseme.text.terms import TermFinder
from polyseme.text.tokens import token_spans
from polyseme.text.windows import Window

REACH = 200
"""How many characters a use keeps on each side."""

_BLOCK = re.compile(r".{1,65536}\S*", re.DOTALL)
_SPACE = re.compile(r"\s")
_LAST_SPACE = re.compile(r".*(?=\s)", re.DOTALL)
_REMEMBERED_CHUNKS = 400_000

_Opening = tuple[int, int, int]
"""Which word may begin here, and the start and end of its first token."""


class Use(NamedTuple):
    """One occurrence of a word, with the text near it."""

    before: str
    text: str
    after: str
    document: int = 0
    """Its document's position in the input, from 0."""
    start: int = 0

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @classmethod
    def at(cls, text: str, start: int, end: int, document: int = 0) -> "Use":
        """The use at a span of a text."""
        if not 0 <= start < end <= len(text) or text[start:end].isspace():
            raise InputError(f"{start}:{end} is no word of a text with {len(text)} characters")
        first, last = max(0, start - REACH), end + REACH
        if first and (space := _SPACE.search(text, first - 1, start)):
            first = space.end()
        if last < len(text) and (whole := _LAST_SPACE.match(text, end, last + 1)):
            last = whole.end()
        return cls(text[first:start], sys.intern(text[start:end]), text[end:last], document, start)


Corpus = Iterable[Text] | Iterable[Use]
"""Texts in which to look for a word, or uses that are already found."""


def uses_in(word: str, corpus: Corpus) -> list[Use]:
    if isinstance(corpus, str | Passage | Use) or not isinstance(corpus, Iterable):
        raise InputError("give a list of texts or of uses, even if there is only one")
    remaining: Iterator[Any] = iter(corpus)
    opening = list(islice(remaining, 1))
    if not (opening and isinstance(opening[0], Use)):
        return find_uses([word], chain(opening, remaining))[word]
    uses = [*opening, *remaining]
    if not all(isinstance(use, Use) and use.text.strip() for use in uses):
        raise InputError("give either texts or uses, and no use without a word")
    return uses


def find_uses(words: Sequence[str], texts: Iterable[Text]) -> dict[str, list[Use]]:
    """Each word's uses in any inflection and letter case, in order. Words may be phrases."""
    if isinstance(words, str) or isinstance(texts, str | Passage):
        raise InputError("give a list of words and a list of texts, even if there is only one")
    found: dict[str, list[Use]] = {checked_text(word): [] for word in words}
    finder, lists = _Finder(list(found)), list(found.values())
    for document, given in enumerate(texts):
        text = passage_of(given).text
        for word, start, end in finder.spans(text):
            uses = lists[word]
            if not uses or uses[-1].document < document or uses[-1].end <= start:
                uses.append(Use.at(text, start, end, document))
    return found


class _Finder:
    """Judges each distinct run of non-space once, since few of them hold a wanted word."""

    def __init__(self, words: Sequence[str]) -> None:
        lexicon = wordnet()
        # A finder each, so that "bank account" does not take uses from "bank".
        whole = [TermFinder([word], lexicon) for word in words]
        tokens = [list(filter(spelling, _window(word).forms)) for word in words]
        self._phrases = {at: whole[at] for at, own in enumerate(tokens) if len(own) > 1}
        self._first_tokens = TermFinder(
            [own[0].lower() if len(own) > 1 else own[0] for own in tokens], lexicon
        )
        self._openings = Memo(self._openings_in, _REMEMBERED_CHUNKS)

    def spans(self, text: str) -> Iterator[tuple[int, int, int]]:
        """Each word's number with the start and end of a use of it."""
        for block in _BLOCK.finditer(text):
            reached = block.start()
            for chunk in filter(self._openings.__getitem__, block[0].split()):
                offset = _find_alone(text, chunk, reached)
                reached = offset + len(chunk)
                for word, start, end in self._openings[chunk]:
                    if word not in self._phrases:
                        yield word, offset + start, offset + end
                    elif length := self._phrase_length(word, text, offset + start):
                        yield word, offset + start, offset + start + length

    def _openings_in(self, chunk: str) -> tuple[_Opening, ...]:
        window = _window(chunk)
        return tuple(
            (word, *window.spans[match.first])
            for match in self._first_tokens.matches(window)
            for word in dict.fromkeys(match.terms)
        )

    def _phrase_length(self, word: int, text: str, start: int) -> int:
        window = _window(text[start : start + 2 * REACH])
        match = next(self._phrases[word].matches(window, lambda first, _: first == 0), None)
        return window.spans[match.last][1] if match else 0


def _window(text: str) -> Window:
    spans = list(token_spans(text))
    return Window([text[start:end] for start, end in spans], spans, 0)


def _find_alone(text: str, chunk: str, start: int) -> int:
    """Where `chunk` next stands with no other letters touching it."""
    while True:
        start = text.index(chunk, start)
        end = start + len(chunk)
        if not (text[max(0, start - 1) : start] + text[end : end + 1]).strip():
            return start
        start = end
