"""What the tagger has learned, and its file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Final, Self

import numpy as np
from numpy.typing import NDArray

from polyseme.knowledge.table_file import opened_table, write_table
from polyseme.lexicon import wordnet
from polyseme.methods.supersense.features import WEIGHTS
from polyseme.methods.supersense.perceptron import TRANSITIONS

FORMAT: Final = 1
"""Raise it with any change to the features, or to the token readings that they are made of."""


@dataclass(frozen=True, eq=False, repr=False)
class Weights:
    features: NDArray[np.float32]
    transitions: NDArray[np.float32]
    knows_names: bool

    def write(self, path: Path) -> None:
        used = self.features != 0
        arrays = {
            "used": np.packbits(used),
            "features": self.features[used].astype(np.float16),
            "transitions": self.transitions,
            "knows_names": self.knows_names,
        }
        write_table(path, FORMAT, wordnet(), arrays)

    @classmethod
    def read(cls, path: Path) -> Self:
        with opened_table(path, FORMAT, wordnet()) as arrays:
            features = np.zeros(WEIGHTS, np.float32)
            features[np.unpackbits(arrays["used"], count=WEIGHTS) > 0] = arrays["features"]
            transitions = arrays["transitions"].astype(np.float32).reshape(TRANSITIONS)
            if not (np.isfinite(features).all() and np.isfinite(transitions).all()):
                raise ValueError("some weights are not numbers")
            return cls(features, transitions, bool(arrays["knows_names"]))
