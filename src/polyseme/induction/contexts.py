"""The words around a use, as the topic models and the descriptions of senses see them."""

import re
from typing import NamedTuple

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from polyseme.induction.uses import Use
from polyseme.lexicon import Sense, spelling, wordnet
from polyseme.resources.memo import Memo

WINDOW = 10
"""How many words on each side count, function words included."""

_CLASSED_WORDS = 3
_REMEMBERED = 200_000
_TOKEN = re.compile(r"[^\W_]+|[^\w\s]")
# scikit-learn's list has these, though they tell senses apart.
_STOP_WORDS = ENGLISH_STOP_WORDS - frozenset(
    """
    amount back bill bottom call cry describe detail empty fill find fire found front full get
    give go interest keep made mill move name part put see serious show side sincere system take
    thick thin top
    """.split()  # noqa: SIM905
)


class _Token(NamedTuple):
    form: str
    is_word: bool
    is_content: bool = False
    noun_class: str | None = None


def content_words(use: Use) -> list[str]:
    """The lemmas in the window, without function words and numbers."""
    return [token.form for side in _sides(use) for token in _window(side) if token.is_content]


def document_of(use: Use) -> list[str]:
    """A topic model's document: the window's lemmas, and what a bag of words would lose.

    That is the use's own form and its neighbours by position. The supersenses of the nearest
    nouns let rare words share their evidence.
    """
    document = []
    for side, marks in zip(_sides(use), (("<", "<<"), (">", ">>")), strict=True):
        window = _window(side)
        document += [token.form for token in window if token.is_content]
        document += [token.noun_class for token in window[:_CLASSED_WORDS] if token.noun_class]
        document += [mark + token.form for mark, token in zip(marks, side, strict=False)]
    return [*document, "=" + use.text.lower()]


def _sides(use: Use) -> tuple[list[_Token], list[_Token]]:
    """The tokens on each side, nearest first."""
    before, after = _TOKEN.findall(use.before)[::-1], _TOKEN.findall(use.after)
    return list(map(_tokens.__getitem__, before)), list(map(_tokens.__getitem__, after))


def _window(side: list[_Token]) -> list[_Token]:
    return [token for token in side if token.is_word][:WINDOW]


def _token(written: str) -> _Token:
    if not written.isalnum():
        return _Token(written, False)
    if written[0].isdigit():
        return _Token("0", True)
    spelled = spelling(written)
    if spelled in _STOP_WORDS or len(spelled) < 2:
        return _Token(spelled, True)
    lexicon = wordnet()
    entries = lexicon.morphology.entries(spelled)
    firsts = [Sense(lexicon, int(lexicon.arrays.entry_start[entry])) for entry, _ in entries]
    if not firsts:
        return _Token(spelled, True, True)
    sense = max(firsts, key=lambda sense: sense.count)
    return _Token(sense.lemma, True, True, sense.supersense if sense.pos == "n" else None)


_tokens = Memo(_token, _REMEMBERED)
