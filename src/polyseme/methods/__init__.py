"""Ways to score a word's candidate senses. Ranking and ties are the tagger's business."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from polyseme.encoder.model import Model
from polyseme.methods.analysis import Analysis
from polyseme.methods.first_sense import first_sense
from polyseme.methods.neural import neural

Method = Callable[[Model, Analysis], NDArray[np.floating]]
"""Gives each candidate's log-odds against the word's other candidates."""

METHODS: dict[str, Method] = {"neural": neural, "first-sense": first_sense}

__all__ = ["METHODS", "Analysis", "Method"]
