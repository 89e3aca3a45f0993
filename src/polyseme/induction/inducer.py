"""The estimator that finds a word's senses in a corpus and assigns new uses to them."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from numbers import Integral, Real
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.exceptions import NotFittedError

from polyseme.corpora.files import StrPath
from polyseme.encoder.folder import find_model
from polyseme.encoder.model import Model, Vectors, load_model
from polyseme.errors import InputError, NotFoundError, PolysemeError, ResourceError
from polyseme.induction.clusters import Clusters, points_of
from polyseme.induction.descriptions import InducedSense, describe
from polyseme.induction.grouping import Weights
from polyseme.induction.names import DISTANCE, LDA_SENSES, METHODS, MIN_SHARE, MOST_SENSES
from polyseme.induction.store import Saved, read_saved, write_saved
from polyseme.induction.topics import Topics
from polyseme.induction.uses import Corpus, Use, uses_in
from polyseme.induction.vectors import encode_uses, fingerprint

_FEWEST_USES = 5
_SAME_ENCODER = 0.995

Progress = Callable[[int], None]


class UnfittedError(PolysemeError, NotFittedError):  # type: ignore[misc]
    """An inducer was used before `fit`."""


class SenseInducer(BaseEstimator):  # type: ignore[misc]
    """Groups a word's uses into senses, numbered from 0 by how common they are.

    Methods take texts, in which they find the word, or the `Use`s that `find_uses` or `Use.at`
    gave. Results have a row for each use, not for each text.
    """

    def __init__(
        self,
        word: str,
        method: str = "contextual",
        *,
        senses: int | None = None,
        distance: float | None = None,
        min_share: float | None = None,
        model: str | Path = "default",
        seed: int = 0,
        threads: int | None = None,
    ) -> None:
        self.word = word
        self.method = method
        self.senses = senses
        self.distance = distance
        self.min_share = min_share
        self.model = model
        self.seed = seed
        self.threads = threads

    def fit(self, corpus: Corpus, y: None = None, *, progress: Progress | None = None) -> Self:
        """Sets `uses_`, `weights_`, `labels_` and `n_senses_`. `progress` counts uses."""
        self.check_options()
        uses = uses_in(self.word, corpus)
        self.check_enough(len(uses))
        random = np.random.default_rng(self.seed)
        min_share = MIN_SHARE if self.min_share is None else self.min_share
        groups: Clusters | Topics
        if self.method == "contextual":
            points = self.points(uses, progress)
            groups = Clusters.fit(points, self.distance or DISTANCE, min_share, random)
            weights = groups.weights(points)
        else:
            groups, weights = Topics.fit(uses, self._fixed_senses, min_share, random)
            if progress:
                progress(len(uses))
        order = np.argsort(-np.bincount(weights.argmax(1), None, weights.shape[1]), kind="stable")
        self.groups_ = groups.select(order)
        self.uses_, self.weights_, self.n_senses_ = uses, weights[:, order], len(order)
        self.labels_: NDArray[np.intp] = self.weights_.argmax(1)
        self.__dict__.pop("senses_", None)
        return self

    def fit_predict(self, corpus: Corpus, y: None = None) -> NDArray[np.intp]:
        return self.fit(corpus).labels_

    def predict(self, corpus: Corpus) -> NDArray[np.intp]:
        """Each use's likeliest sense."""
        labels: NDArray[np.intp] = self.predict_proba(corpus).argmax(1)
        return labels

    def predict_proba(self, corpus: Corpus, *, progress: Progress | None = None) -> Weights:
        """Each use's weight for each sense. No use's result depends on the others."""
        groups, uses = self._fitted(), uses_in(self.word, corpus)
        if not uses:
            return np.empty((0, self.n_senses_), np.float32)
        if isinstance(groups, Clusters):
            return groups.weights(self.points(uses, progress))
        if progress:
            progress(len(uses))
        return groups.weights(uses)

    @cached_property
    def senses_(self) -> list[InducedSense]:
        """Each sense's description, worked out when first asked for."""
        self._fitted()
        return describe(self._encoder(), self.word, self.uses_, self.weights_, self.threads)

    def points(self, uses: Sequence[Use], progress: Progress | None = None) -> Vectors:
        """Each use as a unit vector, in the space where this method tells senses apart."""
        if self.method != "contextual":
            return np.sqrt(self.predict_proba(uses))
        encoder = self._encoder()
        return points_of(encoder, self.word, encode_uses(encoder, uses, self.threads, progress))

    def save(self, path: StrPath) -> None:
        """Store what `predict` and `senses_` need, in one file."""
        save_inducers(path, [self])

    @classmethod
    def load(cls, path: StrPath, word: str | None = None, model: str | Path | None = None) -> Self:
        """`word` chooses among a file's several words. `model` says where the model is now."""
        saved = {each.options["word"]: each for each in read_saved(path)}
        chosen = next(iter(saved)) if word is None and len(saved) == 1 else word
        if chosen not in saved:
            wanted = "name one" if word is None else f"not of {word!r}"
            raise NotFoundError(f"{path} has the senses of {', '.join(saved)}; {wanted}")
        options, groups, senses, encoder = saved[chosen]
        inducer = cls(**{**options, **({"model": model} if model else {})})
        inducer.groups_, inducer.senses_, inducer.n_senses_ = groups, senses, len(senses)
        if encoder is not None and encoder @ fingerprint(inducer._encoder()) < _SAME_ENCODER:
            raise ResourceError(f"{path} was made with another model; induce the senses again")
        return inducer

    def check_options(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"there is no method {self.method!r}; use {', '.join(METHODS)}")
        for name, methods, kind, least, most in (
            ("senses", ["lda"], Integral, 1, MOST_SENSES),
            ("distance", ["contextual"], Real, 0.01, 2),
            ("min_share", ["contextual", "hdp"], Real, 0, 1),
        ):
            if (value := getattr(self, name)) is None:
                continue
            if self.method not in methods:
                raise InputError(f"{name} is for {' and '.join(methods)}, not {self.method}")
            if not (isinstance(value, kind) and least <= float(value) <= most):
                whole = "whole " * (kind is Integral)
                raise InputError(f"{name} must be a {whole}number from {least} to {most}")
        if not isinstance(self.seed, Integral) or self.seed < 0:
            raise InputError("seed must be a whole number, from 0")
        find_model(self.model)

    def check_enough(self, uses: int) -> None:
        if not uses:
            raise InputError(f"{self.word!r} does not occur in the text")
        if uses < self.fewest_uses:
            found = f"found {uses}, and {self.method} needs {self.fewest_uses}"
            raise InputError(f"too few uses of {self.word!r}: {found}")

    @property
    def fewest_uses(self) -> int:
        return max(_FEWEST_USES, self._fixed_senses or 0)

    @property
    def _fixed_senses(self) -> int | None:
        return int(self.senses or LDA_SENSES) if self.method == "lda" else None

    def _encoder(self) -> Model:
        return load_model(find_model(self.model))

    def _fitted(self) -> Clusters | Topics:
        if not hasattr(self, "groups_"):
            raise UnfittedError("this SenseInducer has no senses yet; call fit or load first")
        return self.groups_


def save_inducers(path: StrPath, inducers: Iterable[SenseInducer]) -> None:
    """Store several words' senses in one file."""
    saved = []
    for inducer in inducers:
        groups = inducer._fitted()
        encoder = fingerprint(inducer._encoder()) if isinstance(groups, Clusters) else None
        saved.append(Saved(inducer.get_params(), groups, inducer.senses_, encoder))
    write_saved(path, saved)
