"""Precision, recall, F1, their uncertainty and significance, and calibration."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Final

import numpy as np
from numpy.typing import NDArray

SEED: Final = 0
RESAMPLES: Final = 10_000
CALIBRATION_BINS: Final = 10

_ROUNDING = 1e-9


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
    targets, pairs = len(outcomes), _pairs(outcomes, baseline)
    # Drawing targets with replacement only changes how many fall in each cell.
    draws = np.random.default_rng(SEED).multinomial(targets, pairs.ravel() / targets, RESAMPLES)
    f1, baseline_f1 = _paired_f1(pairs)
    drawn_f1, drawn_baseline_f1 = _paired_f1(draws.reshape(-1, *pairs.shape))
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


def p_value(first: Sequence[Outcome], second: Sequence[Outcome]) -> float:
    """How often exchanging two methods' outcomes at random gives as wide a gap in F1.

    This is the two-sided paired randomisation test. With every target answered, it is McNemar's.
    """
    pairs = _pairs(first, second)
    # Exchanging a target's outcomes moves it to the cell across the diagonal.
    moved = np.random.default_rng(SEED).binomial(pairs, 0.5, (RESAMPLES, *pairs.shape))
    gaps = np.abs(np.subtract(*_paired_f1(pairs - moved + moved.swapaxes(1, 2))))
    observed = np.abs(np.subtract(*_paired_f1(pairs)))
    return float((np.count_nonzero(gaps >= observed - _ROUNDING) + 1) / (RESAMPLES + 1))


def calibration_error(confidences: Sequence[float], right: Sequence[bool]) -> float | None:
    """Return the mean gap between confidence and accuracy over equal-width bins, by their size."""
    if not confidences:
        return None
    stated = np.array(confidences)
    bins = np.minimum((stated * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    return float(np.abs(np.bincount(bins, weights=stated - np.array(right))).sum() / len(stated))


def _pairs(first: Sequence[Outcome], second: Sequence[Outcome]) -> NDArray[np.int64]:
    """How many targets have each of the first's outcomes, by each of the second's."""
    kinds = len(Outcome)
    cells = np.fromiter(first, np.intp) * kinds + np.fromiter(second, np.intp)
    return np.bincount(cells, minlength=kinds**2).reshape(kinds, kinds)


def _paired_f1(pairs: NDArray[np.int64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    return _f1(pairs.sum(axis=-1)), _f1(pairs.sum(axis=-2))


def _f1(counts: NDArray[np.int64]) -> NDArray[np.float64]:
    right, wrong = counts[..., Outcome.RIGHT], counts[..., Outcome.WRONG]
    return np.asarray(200 * right / (right + wrong + counts.sum(axis=-1)))


def _interval(values: NDArray[np.float64]) -> tuple[float, float]:
    low, high = np.percentile(values, [2.5, 97.5])
    return float(low), float(high)
