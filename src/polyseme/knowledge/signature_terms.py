"""The terms that signatures are made of: single words' base forms, in WordNet or not."""

import re
from collections import Counter
from functools import cache

from polyseme.lexicon import Lexicon, spelling
from polyseme.resources.memo import Memo
from polyseme.text.function_words import CLAUSE_OPENERS, NEVER_A_SENSE, PARTICLES

WORD = re.compile(r"[^\W_]+(?:[\u0300-\u036f]+[^\W_]*)*")
"""What the full-text index takes for a word."""

_SHORTEST, _LONGEST = 3, 40
_GRAMMAR = frozenset(
    """
    be have do can cannot may will would could should might must shall don didn doesn isn wasn
    as so not no some any all such more most very also other there then how where why both each
    many much only just too until during between among against without within since although
    though however after before under above below here now often either neither per via one two
    """.split()  # noqa: SIM905
)
STOP_WORDS = NEVER_A_SENSE | CLAUSE_OPENERS | PARTICLES | _GRAMMAR


def term_of(lexicon: Lexicon, word: str) -> str:
    """The word's term, or the empty string for a number or a function word."""
    spelled = spelling(word)
    if not spelled.isalpha() or not _SHORTEST <= len(spelled) <= _LONGEST or spelled in STOP_WORDS:
        return ""
    readings = lexicon.morphology.entries(spelled)
    if not any(inflected for _, inflected in readings):
        return spelled
    # Of several base forms, the one with the most senses is nearly always the one meant.
    starts, senses = lexicon.arrays.entry_start.data, Counter[str]()
    for entry, _ in readings:
        senses[lexicon.entry_lemma(entry)] += starts[entry + 1] - starts[entry]
    ((base, _),) = senses.most_common(1)
    return "" if base in STOP_WORDS else base


@cache
def remembered_terms(lexicon: Lexicon) -> Memo[str]:
    """`term_of` for running text, which repeats its words."""
    return Memo(lambda word: term_of(lexicon, word))
