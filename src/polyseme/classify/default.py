"""The default classifier: four simple ones, weighted by how much data there is for each."""

import re
from collections.abc import Mapping as Table
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.linear_model import ridge_regression

from polyseme.classify.bags import (
    Bags,
    Floats,
    Vocabulary,
    concept_bags,
    side_by_side,
    spelling_bags,
    term_bags,
)
from polyseme.classify.base import TextClassifier
from polyseme.classify.labels import Labels
from polyseme.classify.reader import Mapping, Reader
from polyseme.classify.readings import Reading
from polyseme.classify.self_training import self_train
from polyseme.classify.space import Space, coarse, unit
from polyseme.classify.tree import path_of
from polyseme.errors import InputError

# All were fitted on development documents.
_HYPERNYMS = 2
_CONCEPT_WEIGHT = 0.6
_NAME_DOCUMENTS = 4.5
_NAME_LATENT_WEIGHT = 0.5
_TELLING_NAMES = 0.08
_ENOUGH_DOCUMENTS = 60
_ENOUGH_LABELS = 50
_CENTROID_VOTE = 16.0
_CENTROID_FADE = 0.7
_BAYES_VOTE = 0.55
_RIDGE_VOTE = 4.2
_RIDGE_PENALTY = 2.3
_NEIGHBOUR_VOTE = 0.65
_NEIGHBOUR_SHARPNESS = 20.0
_NEIGHBOUR_FLOOR = 1e-3

# These bound the classifier's size and the time that a prediction takes.
_MOST_FEATURES = 40_000
_MOST_WEIGHTS = 5_000_000
_MOST_NEIGHBOURS = 20_000


class Votes(NamedTuple):
    terms: Vocabulary
    concepts: Vocabulary
    spellings: Vocabulary
    weights: Floats
    """Of the terms, concepts and spellings, from ridge regression and naive Bayes."""
    space: Space
    centroids: Floats
    neighbours: Floats
    """The encoder's vectors of labelled documents."""
    neighbour_classes: Floats
    neighbour_vote: float

    def log_odds(self, readings: Sequence[Reading]) -> Floats:
        vectors = _vectors(readings)
        features = _features(self.terms, self.concepts, readings)
        spellings = self.spellings.matrix(spelling_bags(readings))
        odds: Floats = side_by_side(features, spellings) @ self.weights
        odds += self.space.points(vectors, features) @ self.centroids
        nearness = np.exp(_NEIGHBOUR_SHARPNESS * self.space.centred(vectors) @ self.neighbours.T)
        shares = nearness @ self.neighbour_classes / nearness.sum(1, keepdims=True)
        odds += self.neighbour_vote * np.log(shares + _NEIGHBOUR_FLOOR)
        return odds


class ConceptClassifier(TextClassifier):
    """Learns from few labels or many. `TextEstimator` lists its other settings.

    Args:
        label_names: Whether to read the labels as words, or a description for each label.
        concepts: Whether concepts join the terms, the spellings and the encoder's vectors.
    """

    learned_type = Votes

    def __init__(
        self,
        *,
        label_names: bool | Table[Any, str] = True,
        concepts: bool = True,
        mapping: Mapping = "neural",
        model: str | Path = "default",
        cache: bool | str | Path = True,
        threads: int | None = None,
    ) -> None:
        self.label_names = label_names
        self.concepts = concepts
        self.mapping = mapping
        self.model = model
        self.cache = cache
        self.threads = threads

    def _check_settings(self) -> None:
        if not isinstance(self.label_names, bool | np.bool_ | Table):
            raise InputError("label_names is True, False or a dictionary from labels to words")

    def _learn(self, readings: Sequence[Reading], labels: Labels) -> Votes:
        rows, classes = labels.rows, len(labels.classes)
        most = min(_MOST_FEATURES, _MOST_WEIGHTS // classes)
        trust = len(readings) / (len(readings) + _ENOUGH_DOCUMENTS * classes)
        supervision = len(rows) / (len(rows) + _ENOUGH_LABELS * classes)

        terms = Vocabulary.fit(term_bags(readings), most=most)
        concept_counts = concept_bags(readings, _HYPERNYMS) if self.concepts else Bags.of([])
        concepts = Vocabulary.fit(concept_counts, most=most // 2)
        vectors, features = _vectors(readings), _features(terms, concepts, readings)
        space = Space.fit(vectors, features, trust)
        points = space.points(vectors, features)

        names = self.read(self._names(labels.classes))
        latent = unit(_features(terms, concepts, names) @ space.basis)
        named = space.mix(_apart(_vectors(names)), _NAME_LATENT_WEIGHT * _apart(latent))
        anchors = _anchors(points[rows], labels.indicators, named)
        spread = self_train(points, features[:, : len(terms.keys)], labels, anchors, trust)

        spelling_counts = spelling_bags([readings[row] for row in rows])
        spellings = Vocabulary.fit(spelling_counts, most=2 * most)
        labelled = side_by_side(features[rows], spellings.matrix(spelling_counts))
        weights = _RIDGE_VOTE * _ridge(labelled, labels.indicators)
        weights[: len(terms.keys)] += _BAYES_VOTE * trust * spread.term_odds

        centroid_vote = _CENTROID_VOTE * (1 - _CENTROID_FADE * trust) * (1 - supervision)
        kept = np.random.default_rng(0).permutation(len(rows))[:_MOST_NEIGHBOURS]
        neighbours = coarse(space.centred(vectors[rows[kept]])), labels.indicators[kept]
        centroids, neighbour_vote = centroid_vote * spread.centroids, _NEIGHBOUR_VOTE * supervision
        return Votes(
            terms, concepts, spellings, weights, space, centroids, *neighbours, neighbour_vote
        )

    def _names(self, classes: NDArray[Any]) -> list[str]:
        if not isinstance(self.label_names, Table):
            return [_words(label) if self.label_names else "" for label in classes.tolist()]
        if missing := [label for label in classes.tolist() if label not in self.label_names]:
            raise InputError(f"label_names has no words for the label {missing[0]!r}")
        return [self.label_names[label] for label in classes.tolist()]

    def _revised(self, readings: Sequence[Reading]) -> Sequence[Reading]:
        reader = Reader(model=self.model, cache=False, threads=self.threads)
        fresh = reader.read([reading.text for reading in readings])
        return [replace(old, vector=new.vector) for old, new in zip(readings, fresh, strict=True)]


def _words(label: object) -> str:
    """A label as text. Below the top of a tree, the first part says little."""
    if not isinstance(label, str):
        return ""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", label)
    return " ".join(part.rpartition(".")[2] for part in path_of(spaced)[1:]) or spaced


def _vectors(readings: Sequence[Reading]) -> Floats:
    if not all(len(reading.vector) for reading in readings):
        raise InputError("these readings were made without the encoder; give the texts instead")
    return np.array([reading.vector for reading in readings], np.float32)


def _features(terms: Vocabulary, concepts: Vocabulary, readings: Sequence[Reading]) -> csr_array:
    weighted = _CONCEPT_WEIGHT * concepts.matrix(concept_bags(readings, _HYPERNYMS))
    return side_by_side(terms.matrix(term_bags(readings)), weighted)


def _apart(rows: Floats) -> Floats:
    """What sets each row apart from the others."""
    return unit((rows - rows.mean(0)) * rows.any(1, keepdims=True))


def _anchors(points: Floats, indicators: Floats, names: Floats) -> Floats:
    """Each class's examples and name. Names count only as far as the examples bear them out."""
    sums = indicators.T @ points
    agreement = np.sum(sums * names) / len(points)
    return unit(sums + _NAME_DOCUMENTS * np.clip(agreement / _TELLING_NAMES, 0, 1) * names)


def _ridge(features: csr_array, indicators: Floats) -> Floats:
    classes = indicators.shape[1]
    if not features.nnz:
        return np.zeros((features.shape[1], classes), np.float32)
    targets = indicators - 1 / classes
    weights = ridge_regression(features, targets, _RIDGE_PENALTY, solver="sparse_cg", tol=0.03)
    return np.ascontiguousarray(weights.T, np.float32)
