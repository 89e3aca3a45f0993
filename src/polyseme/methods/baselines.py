"""The two methods that ignore the context."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.context import Context
from polyseme.analysis.words import Analysis
from polyseme.errors import InputError
from polyseme.lexicon import Lexicon
from polyseme.methods.base import Evidence, Method

# Enough to order the candidates, and too little to move their equal probabilities.
_JITTER = 1e-6


@dataclass(frozen=True, kw_only=True)
class FirstSense(Method):
    """Always the sense that WordNet lists first."""

    name = "first-sense"

    def score(self, context: Context) -> Evidence:
        return Evidence(by_rank(context.words), lambda *_: "WordNet lists it first")


@dataclass(frozen=True, kw_only=True)
class Random(Method):
    """Any sense, with equal chances. The same seed and text give the same answers."""

    name = "random"
    seed: int = 0

    def __post_init__(self) -> None:
        if self.seed < 0:
            raise InputError(f"a seed cannot be negative: {self.seed}")

    def score(self, context: Context) -> Evidence:
        draws = context.random(self.seed).random(len(context.words.senses))
        return Evidence(_JITTER * draws, lambda *_: "drawn at random")


def by_rank(words: Analysis) -> NDArray[np.float64]:
    """Log-odds that fall with the square of each candidate's place in its word's list."""
    places = np.arange(len(words.senses)) - words.starts.repeat(words.sizes)
    scores: NDArray[np.float64] = -2 * np.log1p(places)
    return scores


def log_frequency(lexicon: Lexicon, senses: NDArray[np.int32]) -> NDArray[np.float64]:
    """The sense-frequency prior: each sense's tag count, plus a share that falls with its rank."""
    arrays = lexicon.arrays
    ranks = senses - arrays.entry_start.take(arrays.sense_entry.take(senses)) + 1
    return np.log(arrays.sense_count.take(senses) + 1 / ranks, dtype=np.float64)
