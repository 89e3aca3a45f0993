"""A context's verbs with their subjects and objects, and whether WordNet's frames allow them."""

import re
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.context import Context
from polyseme.analysis.syntax import Parser, syntax_of
from polyseme.lexicon import POS, Lexicon

SOMEONE = "someone%1:03:00::"
"""The sense that a personal pronoun counts as."""

_PERSONAL_PRONOUNS = frozenset(
    """
    i me myself we us ourselves you yourself he him himself she her herself who whom
    someone anyone everyone nobody
    """.split()  # noqa: SIM905
)
# For each role, the frames that take a thing and those that take a person.
_FRAME_PATTERNS = (
    ("^(Something|Somebody's)", "^Somebody "),
    ("----s (somebody )?something", "----s somebody"),
)
# The frames are incomplete, so one that does not fit only lowers a sense's odds.
_NO_FRAME, _WRONG_KIND = 0.1, 0.2


class Arguments(NamedTuple):
    """One item for each subject or object. Words are places in `context.words`."""

    verbs: NDArray[np.intp]
    roles: NDArray[np.intp]
    """0 for a subject and 1 for an object."""
    nouns: NDArray[np.intp]
    """-1 for a personal pronoun."""


def arguments_of(context: Context, parser: Parser) -> Arguments:
    syntax = syntax_of(context, parser)
    words, nodes = syntax.words.tolist(), syntax.parse.nodes
    parts = [*(POS[pos] for pos in context.lexicon.arrays.entry_pos[context.entries].tolist()), ""]
    found = set()
    for verb, subject, thing, _ in syntax.parse.triples:
        for role, node in enumerate((subject, thing)):
            if node is None or parts[words[verb]] != "v":
                continue
            if nodes[node].text.lower() in _PERSONAL_PRONOUNS:
                found.add((words[verb], role, -1))
            elif parts[words[node]] == "n":
                found.add((words[verb], role, words[node]))
    return Arguments(*np.array(sorted(found), np.intp).reshape(-1, 3).T)


def frame_fit(
    lexicon: Lexicon, senses: NDArray[np.int32], roles: NDArray[np.intp], human: NDArray[np.float32]
) -> NDArray[np.float64]:
    """How well each verb sense's frames allow an argument, given the chance that it is human."""
    fits = _frame_fits(lexicon)[lexicon.arrays.sense_frames[senses], roles]
    mixed: NDArray[np.float64] = fits[:, 0] + human * (fits[:, 1] - fits[:, 0])
    return mixed


@cache
def _frame_fits(lexicon: Lexicon) -> NDArray[np.float64]:
    """By set of frames, by role, and by thing or person."""
    sets = (lexicon.frame_sets[at] for at in range(int(lexicon.arrays.sense_frames.max()) + 1))
    allowed = np.array(
        [
            [[bool(re.search(kind, frames, re.M)) for kind in role] for role in _FRAME_PATTERNS]
            for frames in sets
        ]
    )
    return np.where(allowed, 1, np.where(allowed.any(2, keepdims=True), _WRONG_KIND, _NO_FRAME))
