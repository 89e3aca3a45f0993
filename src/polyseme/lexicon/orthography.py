"""The form in which words and phrases are looked up."""

import re
import unicodedata

_APOSTROPHES = str.maketrans(dict.fromkeys("‘’‛ʼ´′", "'"))
# Accents, soft hyphens and zero-width spaces. Other scripts' marks are parts of their letters.
_IGNORED = re.compile("[\u0300-\u036f\u00ad\u200b\u2060\ufeff]")
_SEPARATORS = re.compile("[\\s_\\-\u2010-\u2013\u2212]+")
_POSSESSIVE = re.compile("(?:(?<=[^ ])'s|(?<=[^ ']s)')(?= |$)")


def spelling(text: str) -> str:
    """Lower-case `text`, drop its accents, and put one space between its words.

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
