import pytest

from polyseme.evaluation.scores import Outcome, calibration_error, score


def test_interval_agrees_with_the_normal_approximation():
    outcomes = [Outcome.RIGHT] * 800 + [Outcome.WRONG] * 200
    result = score(outcomes, outcomes)
    assert result.f1_interval == pytest.approx((77.5, 82.5), abs=0.2)
    assert result.gain_interval == (0, 0)
    assert result == score(outcomes, outcomes)


def test_no_answers_score_zero():
    result = score([Outcome.UNANSWERED], [Outcome.RIGHT])
    assert (result.precision, result.f1, result.baseline_f1) == (0, 0, 100)


def test_calibration_error_weighs_bins_by_size():
    confidences, right = [1.0, 1.0, 1.0, 0.5], [True, True, False, True]
    assert calibration_error(confidences, right) == pytest.approx(3 / 4 * 1 / 3 + 1 / 4 * 0.5)
    assert calibration_error([], []) is None
