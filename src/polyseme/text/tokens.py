"""Tokens and sentence ends of raw text, as positions in the caller's own string."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from polyseme.lexicon.languages import ENGLISH
from polyseme.lexicon.orthography import THAI_MARKS, UNSPACED

APOSTROPHES = "'’‘ʼ´′`"
# Combining accents, soft hyphens and zero-width spaces belong to the word that they sit in.
_MARKS = r"\u0300-\u036f\u00ad\u200b\u2060"
# So do joiners, and the vowel signs of Hebrew, Arabic and India's scripts.
_VOWEL_SIGNS = r"\u0591-\u05bd\u05c1\u05c2\u064b-\u065f\u0670\u0900-\u0963\u0971-\u0df3\u200c\u200d"
_LETTERS = rf"[^\W_]+(?:[{_MARKS}]+[^\W_]*)*"
_SPACED_LETTER = rf"[^\W_{UNSPACED}]"
_CLITIC = rf"[{APOSTROPHES}](?i:s|d|m|ll|re|ve)\b"
_URL_TAIL = r"""[^\s<>"“”—–…]*[\w/]"""
_TITLES = "Mr|Mrs|Ms|Dr|Prof|St|Mt|Gen|Sen|Rep|Gov|Lt|Col|Sgt|Capt|Rev|vs|Ph\\.D"
_DOMAINS = "com|org|net|edu|gov|io|uk|ca|de|fr|eu|ly|ai"

_COMMON = rf"""
    (?=\S|(?<=\w)[ \t\r]{{0,80}}+\n) (?:            # a space fails here, not in every branch
      [A-Za-z]++(?=[ ,])                            # most words, at the least cost
    | (?i:(?:https?|ftp)://|www\.){_URL_TAIL}
    | \w[\w.+-]{{0,63}}+@[\w-]+(?:\.[\w-]+)+        # an e-mail address
    | (?:[^\W_][\w-]{{0,62}}+\.){{1,4}}(?:[a-z]{{2,12}}/{_URL_TAIL}|(?:{_DOMAINS})\b)
    | (?<!\w)@\w+
    | (?:[A-Za-z]\.){{2,}} | (?i:{_TITLES})\.
    | \d+(?:[.,:]\d+)+
    | WORD
    | (?<=\w)[ \t\r]{{0,80}}\n[ \t\r]{{0,80}}\n     # the end of a heading
    | -{{2,}} | \.{{2,}} | `` | ''
    | \S
    )"""
_ENGLISH_WORD = rf"""
      {_LETTERS}(?:(?!{_CLITIC})[{APOSTROPHES}]{_LETTERS})*  # "won't" and "o'clock" stay whole
    | (?<=[\w.]){_CLITIC}
    """
_OTHER_WORD = rf"""
      {_SPACED_LETTER}++(?:[{_MARKS}{_VOWEL_SIGNS}]++{_SPACED_LETTER}*+)*+
      (?:[{APOSTROPHES}](?={_SPACED_LETTER}))?      # "l'acqua" is two words
    | [{UNSPACED}][{THAI_MARKS}]*                   # the lexicon joins these into words
    """

TOKEN = re.compile(_COMMON.replace("WORD", _ENGLISH_WORD), re.VERBOSE)


@cache
def token_pattern(language: str) -> re.Pattern[str]:
    if language == ENGLISH:
        return TOKEN
    return re.compile(_COMMON.replace("WORD", _OTHER_WORD), re.VERBOSE)


_STOPS = frozenset([".", "!", "?", "...", "…", "।", "॥", "؟"])
_UNSPACED_STOPS = frozenset("。！？")
_CLOSERS = frozenset(['"', "”", "’", "'", "''", ")", "]"])


def starts_sentence(
    text: str, forms: Sequence[str], spans: Sequence[tuple[int, int]], index: int
) -> bool:
    """Whether the token at `index`, which is not the first, begins a new sentence."""
    before = forms[index - 1]
    gap = text[spans[index - 1][1] : spans[index][0]]
    if before.isspace() or gap.count("\n") > 1:
        return True
    if before in _CLOSERS and index > 1:
        before = forms[index - 2]
    after_initial = index > 1 and len(forms[index - 2]) == 1 and forms[index - 2].isupper()
    return before in _UNSPACED_STOPS or (bool(gap) and before in _STOPS and not after_initial)


def token_spans(text: str, language: str = ENGLISH) -> Iterator[tuple[int, int]]:
    """The span of every word and punctuation mark."""
    matches = token_pattern(language).finditer(text)
    return (match.span() for match in matches if not match[0].isspace())


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """The span of every sentence."""
    forms: list[str] = []
    spans: list[tuple[int, int]] = []
    start = 0
    for span in token_spans(text):
        forms = [*forms[-2:], text[span[0] : span[1]]]
        spans = [*spans[-2:], span]
        if len(spans) == 1:
            start = span[0]
        elif starts_sentence(text, forms, spans, len(spans) - 1):
            yield start, spans[-2][1]
            start = span[0]
    if spans:
        yield start, spans[-1][1]
