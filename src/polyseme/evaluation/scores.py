"""Precision, recall, F1, their uncertainty, and calibration."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Final

import numpy as np
from numpy.typing import NDArray

SEED: Final = 0
RESAMPLES: Final = 10_000
CALIBRATION_BINS: Final = 10


class Outcome(IntEnum):
    RIGHT = 0
    WRONG = 1
    UNANSWERED = 2


@dataclass(frozen=True)
class Score:
    """One method's result on some targets. Rates are percentages; intervals cover 95%."""

    targets: int
    answered: int
    right: int
    precision: float
    recall: float
    f1: float
    f1_interval: tuple[float, float]
    baseline_f1: float
    gain_interval: tuple[float, float]
    """Of F1 less the baseline's, with both scored on the same resampled targets."""


def score(outcomes: Sequence[Outcome], baseline: Sequence[Outcome]) -> Score:
    """Score a method's outcomes, beside the baseline's on the same targets."""
    kinds, targets = len(Outcome), len(outcomes)
    pairs = np.bincount(np.array(outcomes) * kinds + np.array(baseline), minlength=kinds**2)
    # Drawing targets with replacement only changes how many fall in each cell.
    draws = np.random.default_rng(SEED).multinomial(targets, pairs / targets, RESAMPLES)
    f1, baseline_f1 = _paired_f1(pairs.reshape(kinds, kinds))
    drawn_f1, drawn_baseline_f1 = _paired_f1(draws.reshape(-1, kinds, kinds))
    right = outcomes.count(Outcome.RIGHT)
    answered = targets - outcomes.count(Outcome.UNANSWERED)
    return Score(
        targets=targets,
        answered=answered,
        right=right,
        precision=100 * right / answered if answered else 0.0,
        recall=100 * right / targets,
        f1=float(f1),
        f1_interval=_interval(drawn_f1),
        baseline_f1=float(baseline_f1),
        gain_interval=_interval(drawn_f1 - drawn_baseline_f1),
    )


def calibration_error(confidences: Sequence[float], right: Sequence[bool]) -> float | None:
    """Return the mean gap between confidence and accuracy over equal-width bins, by their size."""
    if not confidences:
        return None
    stated = np.array(confidences)
    bins = np.minimum((stated * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    return float(np.abs(np.bincount(bins, weights=stated - np.array(right))).sum() / len(stated))


def _paired_f1(pairs: NDArray[np.int64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    return _f1(pairs.sum(axis=-1)), _f1(pairs.sum(axis=-2))


def _f1(counts: NDArray[np.int64]) -> NDArray[np.float64]:
    right, wrong = counts[..., Outcome.RIGHT], counts[..., Outcome.WRONG]
    return np.asarray(200 * right / (right + wrong + counts.sum(axis=-1)))


def _interval(values: NDArray[np.float64]) -> tuple[float, float]:
    low, high = np.percentile(values, [2.5, 97.5])
    return float(low), float(high)
