"""Sharing a lemma's odds out among its senses, in a language that the model was not trained on.

The model's own scores judge well whether a foreign word has a sense, and of which lemma. Its query
only ever had to tell an English word's senses apart, though, and a foreign word has other rivals.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.encoder.inventories import BorrowedVectors, Vectors
from polyseme.encoder.scoring import MEANING, QUERY
from polyseme.lexicon import Lexicon
from polyseme.text.candidates import Candidates


class _Weights(NamedTuple):
    query: float
    meaning: float
    topic: float
    """Of the mean meaning of the whole window."""
    frequency: float
    place: float
    """Of the word's place in its synset, where the commonest come first."""


# Fitted on Spanish and Italian translations of held-out SemCor sentences.
_LINKED = _Weights(query=0.39, meaning=0.23, topic=0.07, frequency=0.74, place=0.0)
# Fitted on a third of Hindi WordNet's examples, which have no frequencies.
_BY_DEFINITIONS = _LINKED._replace(query=0.35, meaning=0.0, topic=0.39, place=-2.3)


class CrossLingual:
    def __init__(self, lexicon: Lexicon, senses: BorrowedVectors) -> None:
        self._arrays, self._senses = lexicon.arrays, senses
        self._weights = weights = _BY_DEFINITIONS if senses.by_definitions else _LINKED
        arrays = lexicon.arrays
        places = (arrays.sense_member - arrays.member_start[arrays.sense_synset]) * lexicon.numbered
        prior = weights.frequency * np.log1p(arrays.sense_count) + weights.place * np.log1p(places)
        self.prior: Vectors = prior.astype(np.float32)

    def shared_out(
        self, scores: Vectors, tokens: Vectors, readings: Vectors, candidates: Candidates
    ) -> Vectors:
        """New scores, whose odds add up to the old ones' within each lemma of each reading."""
        if not len(scores):
            return scores
        weights, senses = self._weights, candidates.senses
        queries = weights.query * readings[:, :QUERY] + weights.meaning * readings[:, MEANING]
        queries += weights.topic * tokens[:, MEANING].mean(0)
        synsets = self._arrays.sense_synset[senses]
        new = self._senses.products(synsets, queries, candidates.sizes) + self.prior[senses]
        reading = np.arange(len(readings), dtype=np.int64).repeat(candidates.sizes)
        starts = np.flatnonzero(
            np.diff(reading << 32 | self._arrays.sense_entry[senses], prepend=-1)
        )
        shift = np.logaddexp.reduceat(scores, starts) - np.logaddexp.reduceat(new, starts)
        shared: NDArray[np.float32] = new + shift.repeat(np.diff(starts, append=len(new)))
        return shared
