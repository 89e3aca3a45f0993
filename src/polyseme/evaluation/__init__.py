"""Scoring taggers against gold senses."""

from polyseme.evaluation.report import Comparison, Report, Result
from polyseme.evaluation.runner import evaluate
from polyseme.evaluation.scores import Score

__all__ = ["Comparison", "Report", "Result", "Score", "evaluate"]
