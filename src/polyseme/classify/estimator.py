"""The part that the vectorizer and the classifiers share: reading texts with a model."""

from numbers import Integral
from pathlib import Path
from typing import Any

from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from polyseme.analysis.analyser import Progress
from polyseme.classify.reader import Documents, Mapping, Reader, listed_documents
from polyseme.classify.readings import Reading
from polyseme.errors import InputError, ResourceError
from polyseme.tagger.digests import model_digest


class TextEstimator(BaseEstimator):  # type: ignore[misc]
    """The settings that every estimator has.

    Attributes:
        mapping: The method that maps words to concepts, in any form that `Tagger` takes.
        model: "default", "accurate", or a folder that ``polyseme train`` wrote.
        cache: Where tagged texts are kept: a folder, True for the user's own cache, or False.
        threads: How many windows to encode at once; by default one for each core.
    """

    mapping: Mapping
    model: str | Path
    cache: bool | str | Path
    threads: int | None

    def read(self, documents: Documents, progress: Progress | None = None) -> list[Reading]:
        """The documents as this estimator tags them. Its other methods take these as texts."""
        if self._tags:
            reader = Reader(self.mapping, self.model, self.cache, self.threads)
            return reader.read(documents, progress)
        listed = listed_documents(documents)
        return [each if isinstance(each, Reading) else Reading(each) for each in listed]

    @property
    def _tags(self) -> bool:
        return True

    def _check_settings(self) -> None:
        """Refuse a wrong setting before any text is tagged."""

    def _remember_model(self) -> None:
        self.model_digest_ = model_digest(self.model) if self._tags else ""

    def _check_fitted(self) -> None:
        check_is_fitted(self)
        if self._tags and model_digest(self.model) != self.model_digest_:
            raise ResourceError(f"the model {self.model} has changed since training; train again")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


def check_count(name: str, value: object, least: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number, at least {least}, not {value!r}")
