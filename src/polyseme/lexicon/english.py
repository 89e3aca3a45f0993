"""Regular English inflection: which endings come off, and which word of a phrase takes them."""

import re
from collections import defaultdict
from collections.abc import Iterator

from polyseme.lexicon.records import ADJECTIVE, ADVERB, NOUN, VERB

_GRADED = (ADJECTIVE, ADVERB)
# One syllable that ends in one vowel and one consonant doubles it: "hoped" is not from "hop".
_NOT_DOUBLING = r"(?!(?:qu|[^aeiou])*[aeiou][bdgklmnprtv]$)"

# An ending, what replaces it, its parts of speech, and a pattern for the bases that take it.
_RULES = [
    ("s", "", (NOUN, VERB), r".+[^sxz](?<!sh)"),
    ("es", "", (NOUN, VERB), r".+(?:[sxzo]|[cs]h)"),
    ("ies", "y", (NOUN, VERB), r".*[^aeio]y"),
    ("men", "man", (NOUN,), r".*"),
    ("ed", "e", (VERB,), r"..+e"),
    ("ed", "", (VERB,), _NOT_DOUBLING + r".+[^e]"),
    ("ied", "y", (VERB,), r".*[^aeio]y"),
    ("ing", "e", (VERB,), r".+[^ey]e"),
    ("ing", "", (VERB,), _NOT_DOUBLING + r"..+"),
    *(
        (2 * consonant + ending, consonant, (VERB,), r".*[^aeiou][aeiou].")
        for consonant in "bdgmnp"
        for ending in ("ed", "ing")
    ),
    *(
        rule
        for ending in ("er", "est")
        for rule in (
            (ending, "e", _GRADED, r"..+e"),
            (ending, "", _GRADED, _NOT_DOUBLING + r"..+[^e]"),
            ("i" + ending, "y", _GRADED, r".+[^aeiou]y"),
        )
    ),
]
_RULES_BY_LAST_LETTER = defaultdict(list)
for _ending, _replacement, _parts, _pattern in _RULES:
    _RULES_BY_LAST_LETTER[_ending[-1]].append((_ending, _replacement, _parts, re.compile(_pattern)))

# Function words that would pass for plurals of abbreviations: WA, HA, IT.
_NEVER_REGULAR = {"was", "has", "its"}

# fmt: off
_PARTICLES = {
    "about", "across", "against", "along", "around", "at", "away", "back", "between", "by", "de",
    "down", "du", "for", "forward", "from", "in", "of", "off", "on", "out", "over", "round",
    "through", "to", "under", "up", "with",
}
# Words that follow the noun they modify, so that the plural comes before them.
_POSTPOSITIVES = _PARTICLES | {
    "apparent", "designate", "elect", "errant", "general", "laureate", "major", "martial",
    "militant", "plenipotentiary", "politic", "presumptive", "public", "royal",
}
# Verbs that head a phrase, so that "take places" is no form of "take place".
_HEAD_VERBS = {
    "be", "break", "bring", "call", "cast", "catch", "come", "cut", "do", "draw", "fall", "find",
    "get", "give", "go", "have", "hold", "keep", "lay", "let", "look", "lose", "make", "pay",
    "play", "pull", "put", "run", "see", "set", "stand", "take", "throw", "turn",
}
# fmt: on


def regular_bases(word: str) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Each string that `word` could be a regular form of, with the parts of speech allowed."""
    if word not in _NEVER_REGULAR:
        for ending, replacement, parts, pattern in _RULES_BY_LAST_LETTER.get(word[-1:], ()):
            if word.endswith(ending):
                base = word[: -len(ending)] + replacement
                if pattern.fullmatch(base):
                    yield base, parts


def takes_inflection(words: list[str], position: int, pos: int) -> bool:
    """Whether a phrase of this part of speech may inflect the word at `position`."""
    is_last = position == len(words) - 1
    if pos == NOUN:
        return is_last or words[position + 1] in _POSTPOSITIVES
    if pos == VERB and is_last:
        # A compound such as "spoon-feed", and not a verb with its object or particle.
        return words[0] not in _HEAD_VERBS and words[-1] not in _PARTICLES and len(words) == 2
    return position == 0 or (is_last and pos == ADJECTIVE)
