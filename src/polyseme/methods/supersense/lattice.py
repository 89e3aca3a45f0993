"""The labels that each noun, verb and possible name may take.

Every other token has the label "outside" for certain. So the chain passes over it, and the
transition between two steps depends on what lies between them.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.words import Analysis
from polyseme.encoder.scoring import NAME_KINDS
from polyseme.lexicon import POS, Lexicon
from polyseme.methods.supersense.tokens import Tokens
from polyseme.text.ragged import bounds_of

OUTSIDE: Final = 45
"""Labels below this are WordNet's lexicographer files, 41 of which are for nouns and verbs."""
BEGINS_NAME: Final = OUTSIDE + 1
INSIDE_NAME: Final = BEGINS_NAME + len(NAME_KINDS)
LABELS: Final = INSIDE_NAME + len(NAME_KINDS)

NEW_SENTENCE, ADJACENT, SAME_PHRASE, AFTER_PREPOSITION, AFTER_CONJUNCTION, FAR = GAPS = range(6)

NOUN, VERB = POS.index("n"), POS.index("v")
_WITHIN_A_NAME = "of the for and & . - de van von der la du da"
_LONGEST_PHRASE_GAP = 4


class Lattice(NamedTuple):
    first: NDArray[np.intp]
    """Each step's first token."""
    last: NDArray[np.intp]
    words: NDArray[np.intp]
    """Each step's word, or -1 for a token that may be part of a name."""
    pos: NDArray[np.intp]
    """Each step's `NOUN` or `VERB`, or -1."""
    gaps: NDArray[np.intp]
    """What lies between each step and the one before: one of `GAPS`."""
    bounds: NDArray[np.intp]
    """Step `i` has the states from `bounds[i]` up to `bounds[i + 1]`."""
    labels: NDArray[np.intp]
    """Each state's label."""
    states: NDArray[np.intp]
    """Each candidate sense's state, or -1 for an adjective's or adverb's."""

    @property
    def steps(self) -> NDArray[np.intp]:
        """Each state's step."""
        return np.arange(len(self.words)).repeat(np.diff(self.bounds))

    def best(self, by_sense: NDArray[np.floating]) -> NDArray[np.float64]:
        """For each state, the highest value among its senses, or zero if it has none."""
        best = np.full(len(self.labels) + 1, -np.inf)
        np.maximum.at(best, self.states, by_sense)
        return np.where(best > -np.inf, best, 0)[:-1]


def lattice_of(lexicon: Lexicon, words: Analysis, tokens: Tokens) -> Lattice:
    synsets = lexicon.arrays.sense_synset[words.senses]
    tagged = np.isin(lexicon.arrays.synset_pos[synsets], (NOUN, VERB))
    first, last = tokens.covering(words.spans)
    (chosen,) = tagged[words.starts].nonzero()
    (named,) = _may_be_names(tokens, first, last).nonzero()
    order = np.concatenate([first[chosen], named]).argsort(kind="stable")
    first, last = (np.concatenate([edge[chosen], named])[order] for edge in (first, last))
    step_words = np.concatenate([chosen, np.full(len(named), -1)])[order]

    step_of_word = np.zeros(len(words.sizes), np.intp)
    step_of_word[chosen] = (step_words >= 0).nonzero()[0]
    of_senses = step_of_word[words.owners] * LABELS + lexicon.arrays.synset_supersense[synsets]
    of_names = np.add.outer((step_words < 0).nonzero()[0] * LABELS, np.arange(OUTSIDE, LABELS))
    keys = np.union1d(of_senses[tagged], of_names)
    bounds = bounds_of(np.bincount(keys // LABELS, minlength=len(order)))
    states = np.where(tagged, keys.searchsorted(of_senses), -1)
    pos = np.append(lexicon.arrays.synset_pos[synsets[words.starts]], -1)[step_words]
    gaps = _gaps(tokens, first, last)
    return Lattice(first, last, step_words, pos, gaps, bounds, keys % LABELS, states)


def _may_be_names(
    tokens: Tokens, first: NDArray[np.intp], last: NDArray[np.intp]
) -> NDArray[np.bool_]:
    """Capitalised tokens in no word, and up to two small words between a pair of them."""
    count = len(tokens.spans)
    edges = np.bincount(first, minlength=count + 1) - np.bincount(last + 1, minlength=count + 1)
    free = edges.cumsum()[:count] == 0
    opens = np.diff(tokens.sentences, prepend=-1) > 0
    is_function_word = (tokens.column("content") == 0) & (opens | tokens.among("word", "i"))
    capitals = np.pad(free & tokens.capitalised & ~is_function_word, 2)
    small = np.pad(free & tokens.among("word", _WITHIN_A_NAME), 2)
    after = capitals[1:-3] | (small[1:-3] & capitals[:-4])
    before = capitals[3:-1] | (small[3:-1] & capitals[4:])
    possible: NDArray[np.bool_] = capitals[2:-2] | (small[2:-2] & after & before)
    return possible


def _gaps(tokens: Tokens, first: NDArray[np.intp], last: NDArray[np.intp]) -> NDArray[np.intp]:
    before = np.append(0, last)[:-1]
    width = first - before - 1

    def holds(tags: str) -> NDArray[np.bool_]:
        seen = np.append(0, tokens.among("tag", tags).cumsum())
        found: NDArray[np.bool_] = seen[first] > seen[before + 1]
        return found

    cases = {
        NEW_SENTENCE: np.diff(tokens.sentences[first], prepend=-1) > 0,
        ADJACENT: width <= 0,
        FAR: (width > _LONGEST_PHRASE_GAP) | holds(". WH PRP PUNCT"),
        AFTER_CONJUNCTION: holds("CC ,"),
        AFTER_PREPOSITION: holds("IN TO"),
    }
    return np.select(list(cases.values()), list(cases), SAME_PHRASE)
