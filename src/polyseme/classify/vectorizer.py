"""Texts as TF-IDF vectors of terms and concepts, and a linear classifier of those."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self, get_args

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.base import TransformerMixin
from sklearn.svm import LinearSVC

from polyseme.classify.bags import Floats
from polyseme.classify.base import TextClassifier
from polyseme.classify.estimator import TextEstimator, check_count
from polyseme.classify.features import Features, Kinds
from polyseme.classify.labels import Labels
from polyseme.classify.reader import Documents, Mapping, listed_documents
from polyseme.classify.readings import Reading, term_key, terms_of
from polyseme.errors import InputError
from polyseme.lexicon import Synset, wordnet

# Turns a support vector machine's margins into rough log-odds. Fitted on development documents.
_MARGIN_SCALE = 5.0


class _Vectorizing(TextEstimator):
    def __init__(
        self,
        features: Kinds = "both",
        *,
        hypernyms: int = 0,
        max_concepts: int | None = None,
        min_df: int = 1,
        mapping: Mapping = "neural",
        model: str | Path = "default",
        cache: bool | str | Path = True,
        threads: int | None = None,
    ) -> None:
        self.features = features
        self.hypernyms = hypernyms
        self.max_concepts = max_concepts
        self.min_df = min_df
        self.mapping = mapping
        self.model = model
        self.cache = cache
        self.threads = threads

    @property
    def _tags(self) -> bool:
        return self.features != "terms"

    def _check_settings(self) -> None:
        if self.features not in get_args(Kinds):
            known = ", ".join(get_args(Kinds))
            raise InputError(f"features is one of {known}, not {self.features!r}")
        check_count("hypernyms", self.hypernyms, 0)
        check_count("min_df", self.min_df, 1)
        if self.max_concepts is not None:
            check_count("max_concepts", self.max_concepts, 1)

    def _fit_features(self, readings: Sequence[Reading], labels: Labels | None) -> Features:
        features = Features.fit(readings, self.features, self.hypernyms, self.min_df)
        if not len(features.terms.keys) + len(features.concepts.keys):
            raise InputError(f"no term or concept occurs in {self.min_df} or more of the documents")
        if labels and self.max_concepts:
            return features.most_telling(readings, labels, self.max_concepts)
        return features


class ConceptVectorizer(TransformerMixin, _Vectorizing, auto_wrap_output_keys=None):  # type: ignore[misc, call-arg]
    """Turns texts into unit rows of TF-IDF weights. `TextEstimator` lists its other settings.

    Args:
        features: "terms", "concepts" or "both".
        hypernyms: How many levels of broader concepts join each word's own.
        max_concepts: Keep only this many concepts, by their mutual information with the labels.
        min_df: Leave out whatever occurs in fewer documents than this.
    """

    def fit(self, X: Documents, y: Iterable[Any] | None = None) -> Self:
        self._fit(X, y)
        return self

    def fit_transform(self, X: Documents, y: Iterable[Any] | None = None) -> csr_matrix:
        return self.transform(self._fit(X, y))

    def transform(self, X: Documents) -> csr_matrix:
        self._check_fitted()
        return csr_matrix(self.columns_.matrix(self.read(X)))

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        """Each term, and then each concept as its synset's id and first word."""
        self._check_fitted()
        synsets = (Synset(wordnet(), index) for index in self.columns_.concepts.keys.tolist())
        return np.array([*self.terms_, *(f"{s.id} {s.lemmas[0]}" for s in synsets)], object)

    def _fit(self, X: Documents, y: Iterable[Any] | None) -> list[Reading]:
        documents = listed_documents(X)
        self._check_settings()
        if self.max_concepts and y is None:
            raise InputError("max_concepts chooses by the labels, so fit needs them")
        labels = Labels.of(y, len(documents)) if self.max_concepts else None
        readings = self.read(documents)
        self.columns_ = self._fit_features(readings, labels)
        spelled = {term_key(term): term for each in readings for term in terms_of(each.text)}
        self.terms_ = [spelled[key] for key in self.columns_.terms.keys.tolist()]
        self._remember_model()
        return readings


class Margins(NamedTuple):
    features: Features
    weights: Floats
    biases: Floats

    def log_odds(self, readings: Sequence[Reading]) -> Floats:
        margins: Floats = self.features.matrix(readings) @ self.weights + self.biases
        return _MARGIN_SCALE * margins


class LinearClassifier(TextClassifier, _Vectorizing):
    """A linear support vector machine over `ConceptVectorizer`'s columns, with its settings.

    It learns nothing from unlabelled documents.
    """

    learned_type = Margins

    def _learn(self, readings: Sequence[Reading], labels: Labels) -> Margins:
        readings = [readings[row] for row in labels.rows]
        labels = labels._replace(numbers=labels.numbers[labels.rows])
        features = self._fit_features(readings, labels)
        machine = LinearSVC(random_state=0).fit(features.matrix(readings), labels.numbers)
        weights, biases = machine.coef_.T, machine.intercept_
        if len(labels.classes) == 2:  # It then has one column, for the second class.
            weights, biases = weights * [-1, 1], biases * [-1, 1]
        return Margins(features, weights.astype(np.float32, "C"), biases.astype(np.float32))
