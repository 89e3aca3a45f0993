"""The form in which words and phrases are looked up."""

import re
import unicodedata

UNSPACED = "\u0e01-\u0e30\u0e32\u0e33\u0e40-\u0e46\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u9fff"
"""The letters of Thai, Japanese and Chinese, which put no space between words."""
THAI_MARKS = "\u0e31\u0e34-\u0e3a\u0e47-\u0e4e"

_APOSTROPHES = str.maketrans(dict.fromkeys("‘’‛ʼ´′", "'"))
_ACCENTS = "\u0300-\u036f"
_INVISIBLE = "\u00ad\u200b\u2060\ufeff"
_SEPARATING = "\\s_\\-\u2010-\u2013\u2212"
# Other scripts' marks are parts of their letters.
_IGNORED = re.compile(f"[{_ACCENTS}{_INVISIBLE}]")
_SEPARATORS = re.compile(f"[{_SEPARATING}]+")
_POSSESSIVE = re.compile("(?:(?<=[^ ])'s|(?<=[^ ']s)')(?= |$)")

_UNSEEN = re.compile(f"[{_INVISIBLE}\u200c\u200d]")
_WORD_BREAKS = re.compile(f"[{_SEPARATING}']+")
_LONE_LETTER = re.compile(f"[{UNSPACED}][{THAI_MARKS}]*")
# Accents, Hebrew and Arabic vowel points, and the nukta.
_OPTIONAL_MARKS = re.compile(f"[{_ACCENTS}\u05b0-\u05bd\u05c1\u05c2\u064b-\u0652\u093c]")
# Devanagari writes a nasal as candrabindu, anusvara or a half consonant.
_NASAL = re.compile("\u0901|[ङञणनम]\u094d(?=[क-भ])")


def spelling(text: str) -> str:
    """Lower-case English `text`, drop its accents, and put one space between its words.

    Hyphens and underscores separate words, and a possessive ending is a word of its own:
    "Adam's_apple" becomes "adam 's apple".
    """
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.translate(_APOSTROPHES))
        text = unicodedata.normalize("NFC", _IGNORED.sub("", letters))
    elif text.isalnum():
        return text.lower()
    text = _SEPARATORS.sub(" ", text.lower()).strip()
    return _POSSESSIVE.sub(r" \g<0>", text) if "'" in text else text


def accented_spelling(text: str) -> str:
    """The same for other languages, where accents count and an apostrophe ends a word.

    Both encodings of a letter with a nukta come out alike, and joiners go. In a script without
    spaces every letter counts as a word, so that words are found as phrases are.
    """
    if not text.isascii():
        text = unicodedata.normalize("NFC", _UNSEEN.sub("", text.translate(_APOSTROPHES)))
        text = _LONE_LETTER.sub(r" \g<0> ", text)
    return _WORD_BREAKS.sub(" ", text.lower()).strip()


def loose_spelling(spelled: str) -> str:
    """Without the distinctions that writers often leave out. It is tried when no word matches."""
    bare = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFD", spelled))
    return unicodedata.normalize("NFC", _NASAL.sub("\u0902", bare))
