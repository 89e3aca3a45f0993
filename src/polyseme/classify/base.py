"""What every classifier does in the same way."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, ClassVar, Protocol, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax
from sklearn.base import ClassifierMixin

from polyseme.classify.estimator import TextEstimator
from polyseme.classify.explanations import Reason, reasons_for
from polyseme.classify.labels import Labels
from polyseme.classify.reader import Documents, listed_documents
from polyseme.classify.readings import Reading
from polyseme.classify.tree import Level, levels_of

_SCORED_TOGETHER = 1_000


class Learned(Protocol):
    """What fitting finds: a named tuple of arrays, or of further such tuples."""

    def log_odds(self, readings: Sequence[Reading]) -> NDArray[np.floating]: ...


class TextClassifier(ClassifierMixin, TextEstimator):  # type: ignore[misc]
    learned_type: ClassVar[type]

    def _learn(self, readings: Sequence[Reading], labels: Labels) -> Learned:
        raise NotImplementedError

    def fit(self, X: Documents, y: Iterable[Any], unlabelled: Documents = ()) -> Self:
        """Learn from texts and their labels. A text whose label is None or -1 is unlabelled too."""
        documents, more = listed_documents(X), listed_documents(unlabelled)
        labels = Labels.of(y, len(documents), len(more))
        self._check_settings()
        self.learned_ = self._learn(self.read([*documents, *more]), labels)
        self.classes_ = labels.classes
        self._remember_model()
        return self

    def predict_proba(self, X: Documents) -> NDArray[np.float64]:
        """A row for each text and a column for each of `classes_`."""
        odds = [self.learned_.log_odds(readings) for readings in self._batches(X)]
        joined = np.concatenate([np.zeros((0, len(self.classes_))), *odds], dtype=np.float64)
        probabilities: NDArray[np.float64] = softmax(joined, axis=1)
        return probabilities

    def predict(self, X: Documents) -> NDArray[Any]:
        best = self.predict_proba(X).argmax(1)
        labels: NDArray[Any] = self.classes_[best]
        return labels

    def predict_levels(self, X: Documents) -> list[list[Level]]:
        """Each text's topics from the top of the tree down to its label, with probabilities."""
        probabilities = self.predict_proba(X)
        return levels_of(self.classes_.tolist(), probabilities)

    def explain(self, text: str | Reading, top: int = 5) -> list[Reason]:
        """The concepts and other words that did most for the text's label, strongest first."""
        ((reading,),) = self._batches([text])
        return reasons_for(reading, self.learned_.log_odds, self._revised, top)

    def save(self, folder: str | Path) -> None:
        """Write a new folder that `load_classifier` reads."""
        from polyseme.classify.saved import save_classifier

        self._check_fitted()
        save_classifier(self, folder)

    def _revised(self, readings: Sequence[Reading]) -> Sequence[Reading]:
        """Readings whose texts have been edited, with whatever else must follow the text."""
        return readings

    def _batches(self, X: Documents) -> Iterator[list[Reading]]:
        self._check_fitted()
        documents = listed_documents(X)
        for start in range(0, len(documents), _SCORED_TOGETHER):
            yield self.read(documents[start : start + _SCORED_TOGETHER])
