"""A text's concepts: how much each matters, and which others they point to together."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.classify.readings import Reading
from polyseme.encoder.model import Model, Vectors
from polyseme.lexicon import RELATIONS, Lexicon
from polyseme.lexicon.tables import gather

Floats = NDArray[np.floating]

# Sense vectors are stored in 16 levels about their mean.
_MIDDLE_LEVEL = 7.5
_POS_WEIGHTS = np.array([1, 0.4, 0.5, 0.1])
_TIME_WEIGHT = 0.4  # Every report has its days and months.
# A concept with this many tags in WordNet's concordances is too common to say much.
_COMMON, _SMOOTHING = 300, 5
_POINTING = np.isin(RELATIONS, ["topic_domain", "part_holonym", "substance_holonym"])
_FARTHEST_HYPERNYM = 3
_KEPT_AT_EACH_STEP = 0.8
# Less information than this, and a hypernym is as vague as "device" or "activity".
_LEAST_INFORMATION = 6.5


class Implied(NamedTuple):
    synsets: NDArray[np.intp]
    scores: Floats
    """On the scale of the saliences that they come from."""
    pointers: NDArray[np.intp]
    """Two rows: a place in `synsets`, and the place of a named concept that points to it."""


@dataclass(frozen=True)
class ConceptBag:
    """The distinct synsets of one reading."""

    reading: Reading
    model: Model

    @cached_property
    def word_synsets(self) -> NDArray[np.int32]:
        synsets: NDArray[np.int32] = self.model.lexicon.arrays.sense_synset[self._senses]
        return synsets

    @cached_property
    def synsets(self) -> NDArray[np.int32]:
        return np.unique(self.word_synsets)

    @cached_property
    def weights(self) -> Floats:
        """Higher for nouns, for repeated and confident uses, and for rare concepts."""
        lexicon, synsets = self.model.lexicon, self.synsets
        places = synsets.searchsorted(self.word_synsets)
        uses = np.bincount(places, self.reading.words["confidence"], len(synsets))
        rarity = np.log1p(_COMMON / (_tag_counts(lexicon)[synsets] + _SMOOTHING))
        kinds = _POS_WEIGHTS[lexicon.arrays.synset_pos[synsets]]
        is_time = lexicon.arrays.synset_supersense[synsets] == lexicon.supersenses.index(
            "noun.time"
        )
        weights: Floats = np.log1p(uses) * rarity * np.where(is_time, _TIME_WEIGHT, kinds)
        return weights

    @cached_property
    def vectors(self) -> Vectors:
        return concept_vectors(self.model, self.synsets)

    @cached_property
    def centre(self) -> Vectors:
        return unit(np.einsum("i,ij->j", self.weights, self.vectors))

    def saliences(self, theme: Vectors) -> Floats:
        """Each concept's weight, by how well it fits `theme` and the text's other concepts."""
        parts = self.weights[:, None] * self.vectors
        fit = (self.vectors * unit(unit(parts.sum(0) - parts) + theme)).sum(1)
        saliences: Floats = self.weights * fit.clip(0.01)
        return saliences

    def implied(self, saliences: Floats) -> Implied:
        """Broader concepts, wholes and fields that at least two of the text's concepts point to."""
        arrays = self.model.lexicon.arrays
        above, below = gather(arrays.ancestor_start, self.synsets)
        steps = arrays.ancestor_distance[above]
        near = steps <= _FARTHEST_HYPERNYM
        links, linked = gather(arrays.link_start, self.synsets)
        pointing = _POINTING[arrays.link_relation[links]]
        targets = np.r_[arrays.ancestor[above[near]], arrays.link_target[links[pointing]]]
        sources = np.r_[below[near], linked[pointing]]
        distances = np.r_[steps[near], np.ones(pointing.sum())]
        votes = saliences[sources] * _KEPT_AT_EACH_STEP**distances
        kept = (arrays.information[targets] >= _LEAST_INFORMATION) & ~np.isin(targets, self.synsets)
        synsets, places = np.unique(targets[kept], return_inverse=True)
        largest = np.zeros(len(synsets))
        np.maximum.at(largest, places, votes[kept])
        scores = np.bincount(places, votes[kept], len(synsets)) - largest
        return Implied(synsets, scores, np.stack([places, sources[kept]]))

    def first_use(self, place: int) -> int:
        """The sense by which the text first names a concept."""
        return int(self._senses[(self.word_synsets == self.synsets[place]).argmax()])

    def words(self, places: list[int]) -> list[str]:
        """The text's words for these concepts, in this order, each once."""
        words: dict[str, str] = {}
        for synset in self.synsets[places].tolist():
            for start, end, *_ in self.reading.words[self.word_synsets == synset].tolist():
                word = self.reading.text[start:end]
                words.setdefault(word.casefold(), word)
        return list(words.values())

    @property
    def _senses(self) -> NDArray[np.int32]:
        return self.reading.words["sense"]


def concept_vectors(model: Model, synsets: NDArray[np.integer]) -> Vectors:
    """The model's sense vectors, less what all of them share."""
    senses = model.senses
    return unit(senses[synsets] - (senses.lowest + senses.step * _MIDDLE_LEVEL))


def unit(vectors: Floats) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    units: Vectors = (vectors / np.where(lengths > 1e-9, lengths, np.inf)).astype(np.float32)
    return units


@cache
def _tag_counts(lexicon: Lexicon) -> Floats:
    return np.bincount(lexicon.arrays.sense_synset, lexicon.arrays.sense_count).astype(np.float64)
