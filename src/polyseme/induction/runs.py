"""Inducing or assigning several words' senses in one run."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from polyseme.encoder.session import default_threads
from polyseme.induction.descriptions import InducedSense, examples_of
from polyseme.induction.grouping import Weights
from polyseme.induction.inducer import Progress, SenseInducer
from polyseme.induction.uses import Use

if TYPE_CHECKING:
    from polyseme.tagger.shards import Workers

Job = tuple[SenseInducer, Sequence[Use]]
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Assignment:
    """Uses of one word, with their weights for an inducer's senses."""

    inducer: SenseInducer
    uses: Sequence[Use]
    weights: Weights

    def senses(self) -> list[InducedSense]:
        """The inducer's descriptions, with the shares and examples of these uses."""
        if self.uses is getattr(self.inducer, "uses_", None):
            return self.inducer.senses_
        labels, senses = self.weights.argmax(1), []
        for sense in self.inducer.senses_:
            own = np.flatnonzero(labels == sense.number).tolist()
            examples = examples_of([self.uses[at] for at in own], self.weights[own, sense.number])
            share = len(own) / max(1, len(labels))
            senses.append(replace(sense, count=len(own), share=share, examples=examples))
        return senses


def fit_all(
    jobs: Sequence[Job],
    threads: int | None = None,
    progress: Progress | None = None,
    workers: "Workers | None" = None,
) -> list[Assignment]:
    """Fit each inducer to its uses. Samplers run side by side; the encoder has its own threads.

    With `workers`, each word goes to one of them.
    """

    def fit(job: Job) -> SenseInducer:
        return job[0].fit(job[1], progress=progress)

    if workers is not None:
        fitted = _spread(_fitted_state, jobs, workers, progress)
        for (inducer, uses), state in zip(jobs, fitted, strict=True):
            inducer.__dict__.pop("senses_", None)
            inducer.__dict__.update(state, uses_=list(uses))
    elif len(jobs) == 1 or any(inducer.method == "contextual" for inducer, _ in jobs):
        list(map(fit, jobs))
    else:
        pool = ThreadPoolExecutor(threads or default_threads(), "polyseme")
        try:
            list(pool.map(fit, jobs))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
    return [Assignment(inducer, inducer.uses_, inducer.weights_) for inducer, _ in jobs]


def assign_all(
    jobs: Iterable[Job], progress: Progress | None = None, workers: "Workers | None" = None
) -> list[Assignment]:
    """Assign uses to the senses that each inducer already has."""
    jobs = list(jobs)
    if workers is None:
        weights = [inducer.predict_proba(uses, progress=progress) for inducer, uses in jobs]
    else:
        weights = _spread(_weights, jobs, workers, progress)
    return [Assignment(*job, own) for job, own in zip(jobs, weights, strict=True)]


def _spread(
    function: Callable[[tuple[int, Job], int], _Result],
    jobs: Sequence[Job],
    workers: "Workers",
    progress: Progress | None,
) -> list[_Result]:
    """The commonest words go first, so that none of them is left running alone at the end."""
    from polyseme.tagger.shards.jobs import portable_model

    portable = [(copy(one).set_params(model=portable_model(one.model)), uses) for one, uses in jobs]
    results = {}
    ordered = sorted(enumerate(portable), key=lambda numbered: -len(numbered[1][1]))
    for (number, (_, uses)), result in workers.map(function, ordered):
        results[number] = result
        if progress:
            progress(len(uses))
    return [results[number] for number in range(len(jobs))]


def _fitted_state(numbered: tuple[int, Job], threads: int) -> dict[str, object]:
    """What fitting learns, without the uses, which the caller already has."""
    inducer, uses = numbered[1]
    fitted = vars(inducer.set_params(threads=threads).fit(uses))
    return {name: value for name, value in fitted.items() if name[-1] == "_" and name != "uses_"}


def _weights(numbered: tuple[int, Job], threads: int) -> Weights:
    inducer, uses = numbered[1]
    weights: Weights = inducer.set_params(threads=threads).predict_proba(uses)
    return weights
