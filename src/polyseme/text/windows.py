"""Cutting a text of any length into windows that an encoder can read."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate, islice

from polyseme.lexicon.languages import ENGLISH
from polyseme.text.tokens import starts_sentence, token_pattern

MAX_PIECES = 126
"""The most word pieces in a window, leaving room for the encoder's two markers."""
_OPENING_PIECES = 24
_TOKENS_AT_ONCE = 2048


@dataclass(frozen=True, slots=True)
class Window:
    """A run of tokens, whole sentences where they fit."""

    forms: list[str]
    spans: list[tuple[int, int]]
    lead: int
    """How many tokens at the start repeat the window before, as context only."""
    after: int = 0
    """Where in the text the window before ended."""


def windows(
    text: str, piece_count: Callable[[str], int], limit: int = MAX_PIECES, language: str = ENGLISH
) -> Iterator[Window]:
    """Windows of at most `limit` pieces that cover every token once, leads aside.

    A window that opens with a short sentence also gets the words before it.
    """
    matches = token_pattern(language).finditer(text)
    forms: list[str] = []
    spans: list[tuple[int, int]] = []
    start = after = 0
    more = True
    while more:
        batch = list(islice(matches, _TOKENS_AT_ONCE))
        more = len(batch) == _TOKENS_AT_ONCE
        kept = max(0, start - _OPENING_PIECES)
        forms = forms[kept:] + [match[0] for match in batch]
        spans = spans[kept:] + [match.span() for match in batch]
        start -= kept
        pieces = list(accumulate(map(piece_count, forms), initial=0))
        while start < len(forms) - (limit if more else 0):
            first = _lead_start(text, forms, spans, pieces, start) if start else 0
            end = max(start + 1, bisect_right(pieces, pieces[first] + limit) - 1)
            if end < len(forms):
                end = _best_cut(text, forms, spans, start, end)
            yield Window(forms[first:end], spans[first:end], start - first, after)
            after = spans[end - 1][1]
            start = end


def _lead_start(
    text: str, forms: list[str], spans: list[tuple[int, int]], pieces: list[int], start: int
) -> int:
    end = start + 1
    if starts_sentence(text, forms, spans, start):
        furthest = min(len(forms), start + _OPENING_PIECES)
        while end < furthest and not starts_sentence(text, forms, spans, end):
            end += 1
    return min(start, bisect_left(pieces, pieces[end] - _OPENING_PIECES))


def _best_cut(
    text: str, forms: list[str], spans: list[tuple[int, int]], start: int, end: int
) -> int:
    """The last sentence end, else the last line or clause end, else the last space."""
    cuts = range(end, start + (end - start) // 4, -1)
    tests: tuple[Callable[[int], bool], ...] = (
        lambda cut: starts_sentence(text, forms, spans, cut),
        lambda cut: forms[cut - 1] in ",;:" or "\n" in text[spans[cut - 1][1] : spans[cut][0]],
        lambda cut: spans[cut - 1][1] < spans[cut][0],
    )
    return next((cut for test in tests for cut in cuts if test(cut)), end)
