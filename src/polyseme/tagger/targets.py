"""Checking what callers pass as a text or a target."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any

from polyseme.errors import InputError
from polyseme.lexicon import POS, Lexicon
from polyseme.text.detokenise import detokenise
from polyseme.text.passage import NO_SENSE, Passage, Token
from polyseme.text.terms import TermFinder
from polyseme.text.windows import windows

Text = str | Sequence[str] | Passage
"""Running text, a list of tokens, or a passage with its own analysis."""
Target = tuple[int, int] | str
"""A span in code points, or a word that occurs once."""

_NEARBY = 2_000
_LEMMA = (str, type(None))  # Writing `str | None` would build a union for every token.
_PARTS_OF_SPEECH = (None, NO_SENSE, *POS)


def checked_text(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f"a text must be a string, not {type(text).__name__}")
    return text


def several(texts: Iterable[Any]) -> Iterable[Any]:
    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
        raise InputError("give a list or other iterable of texts; for one text, write [text]")
    return texts


def passage_of(text: Text) -> Passage:
    if isinstance(text, list | tuple):
        return Passage(detokenise(map(checked_text, text))[0])
    if not isinstance(text, Passage):
        return Passage(checked_text(text))
    length, reached = len(checked_text(text.text)), 0
    for token in text.tokens or ():
        if not isinstance(token, Token) or not isinstance(token.lemma, _LEMMA):
            raise InputError(f"a passage's tokens must be Tokens with strings for lemmas: {token}")
        if not reached <= token.start <= token.end <= length:
            raise InputError(f"tokens must lie in the text, in order and apart: {token}")
        if token.pos not in _PARTS_OF_SPEECH:
            raise InputError(f"{token.pos!r} is no part of speech; use one of {', '.join(POS)}")
        reached = token.end
    return text


def nearby(text: str, start: int, end: int) -> tuple[str, int]:
    """The part of a text that bears on a span, and its offset. The rest would only cost time."""
    offset = max(0, start - _NEARBY)
    return text[offset : end + _NEARBY], offset


def span_of(text: str, target: Target, lexicon: Lexicon) -> tuple[int, int]:
    """The target's span, without any space at its ends."""
    if isinstance(target, str):
        return _only_use(text, target, lexicon)
    try:
        start, end = map(operator.index, target)
    except (TypeError, ValueError):
        raise InputError(f"a target is a word or a (start, end) pair, not {target!r}") from None
    if not 0 <= start < end <= len(text):
        raise InputError(f"{start}:{end} is no span of a text with {len(text)} characters")
    if not (word := text[start:end].strip()):
        raise InputError(f"the span {start}:{end} holds no word")
    start = text.index(word, start)
    return start, start + len(word)


def _only_use(text: str, word: str, lexicon: Lexicon) -> tuple[int, int]:
    """Where the word is, as written or else inflected."""
    finder = TermFinder([word.lower()], lexicon)
    uses = [
        (window.spans[match.first][0], window.spans[match.last][1])
        for window in windows(text, lambda _: 1, language=lexicon.language)
        for match in finder.matches(window)
    ]
    spelling = lexicon.spelling
    uses = [(a, b) for a, b in uses if spelling(text[a:b]) == spelling(word)] or uses
    if not uses:
        raise InputError(f"{word!r} is not in the text")
    if len(uses) > 1:
        raise InputError(
            f"{word!r} occurs {len(uses)} times; give a span, such as {uses[0]} or {uses[1]}"
        )
    return uses[0]
