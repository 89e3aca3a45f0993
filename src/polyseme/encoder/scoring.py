"""How a token's output vector scores its candidates. Training and tagging share it.

The vector has two parts. The query meets a synset's vector in a dot product. The head has
one number for each way to have no sense, and for each class of candidate.

A query only learns to tell an English word's senses apart. A multilingual model's vector has a
third part, the meaning, which learns to pick the word's synset out of all others.
"""

from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from polyseme.lexicon import POS, Lexicon
from polyseme.text.candidates import Candidates

MIXED_LAYERS = 4
"""The output is a projection of a weighted sum of this many top layers."""
QUERY = 256
NAME_KINDS = ("person", "group", "location")
NULLS = 1 + len(NAME_KINDS)
"""The head opens with the score of "no sense", then that of each kind of name."""
_FORM_CLASSES = 3 * len(POS) * 2
_CASE_CLASSES = 3
HEAD = NULLS + _FORM_CLASSES + _CASE_CLASSES
MEANING = slice(QUERY + HEAD, 2 * QUERY + HEAD)
PRIORS = 3
# Both were fitted on SemEval-2007, MASC and Senseval-3's training sample.
_COUNT_CORRECTION = -0.55
_RANK_CORRECTION = -0.45

Array = TypeVar("Array", bound=Any)
"""A NumPy array or a PyTorch tensor."""


class Features(NamedTuple):
    """One row a candidate."""

    reading: NDArray[np.intp]
    synset: NDArray[np.integer]
    form_class: NDArray[np.intp]
    case_class: NDArray[np.intp]


def features(lexicon: Lexicon, candidates: Candidates) -> Features:
    arrays = lexicon.arrays
    reading = np.arange(len(candidates.sizes)).repeat(candidates.sizes)
    synset = arrays.sense_synset[candidates.senses]
    form = (candidates.shape[reading] * len(POS) + arrays.synset_pos[synset]) * 2
    return Features(
        reading,
        synset,
        NULLS + form + candidates.inflected,
        NULLS + _FORM_CLASSES + arrays.sense_case[candidates.senses].astype(np.intp),
    )


def priors(lexicon: Lexicon, counts: NDArray[np.integer]) -> NDArray[np.float32]:
    """For every sense, logarithms of its count, its lemma's count and its number of rivals."""
    starts, entry = lexicon.arrays.entry_start, lexicon.arrays.sense_entry
    totals = np.add.reduceat(counts, starts[:-1], dtype=np.int64)
    columns = np.stack([counts, totals[entry], np.diff(starts)[entry] - 1], axis=1)
    return np.log1p(columns.astype(np.float32))


def prior_correction(lexicon: Lexicon, counts: NDArray[np.integer]) -> NDArray[np.float32]:
    """For every sense, what to add to its score in text that is not SemCor's.

    The counts are SemCor's own, so training overrates them. It cannot weigh WordNet's order at
    all, since that gives away SemCor's answers. A lemma's senses together neither gain nor lose.
    """
    starts, entry = lexicon.arrays.entry_start[:-1], lexicon.arrays.sense_entry
    rank = np.arange(1, len(entry) + 1, dtype=np.float32) - starts[entry].astype(np.float32)
    tally = counts.astype(np.float32) + 1
    shift = _COUNT_CORRECTION * np.log(tally) + _RANK_CORRECTION * np.log(rank)
    gain = np.add.reduceat(tally * np.exp(shift), starts) / np.add.reduceat(tally, starts)
    return np.asarray(shift - np.log(gain)[entry], np.float32)


def candidate_scores(
    similarity: Array, readings: Array, rows: tuple[Any, Any, Any], prior: Array
) -> Array:
    """Add the head's classes and the prior to each candidate's query-synset product."""
    reading, form_class, case_class = rows
    head = readings[:, QUERY:]
    scores: Array = similarity + head[reading, form_class] + head[reading, case_class] + prior
    return scores


def span_vectors(states: Array, first: Any, last: Any) -> Array:
    """A span's vector is the mean of its two ends: pieces for a token, tokens for a phrase."""
    vectors: Array = (states[first] + states[last]) * 0.5
    return vectors
