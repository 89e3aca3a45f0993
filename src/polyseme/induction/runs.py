"""Inducing or assigning several words' senses in one run."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np

from polyseme.encoder.session import default_threads
from polyseme.induction.descriptions import InducedSense, examples_of
from polyseme.induction.grouping import Weights
from polyseme.induction.inducer import Progress, SenseInducer
from polyseme.induction.uses import Use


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
    jobs: Sequence[tuple[SenseInducer, Sequence[Use]]],
    threads: int | None = None,
    progress: Progress | None = None,
) -> list[Assignment]:
    """Fit each inducer to its uses. Samplers run side by side; the encoder has its own threads."""

    def fit(job: tuple[SenseInducer, Sequence[Use]]) -> Assignment:
        inducer = job[0].fit(job[1], progress=progress)
        return Assignment(inducer, inducer.uses_, inducer.weights_)

    if len(jobs) == 1 or any(inducer.method == "contextual" for inducer, _ in jobs):
        return list(map(fit, jobs))
    pool = ThreadPoolExecutor(threads or default_threads(), "polyseme")
    try:
        return list(pool.map(fit, jobs))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def assign_all(
    jobs: Iterable[tuple[SenseInducer, Sequence[Use]]], progress: Progress | None = None
) -> list[Assignment]:
    """Assign uses to the senses that each inducer already has."""
    return [
        Assignment(inducer, uses, inducer.predict_proba(uses, progress=progress))
        for inducer, uses in jobs
    ]
