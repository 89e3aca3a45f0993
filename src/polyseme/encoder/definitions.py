"""Sense vectors for definitions that the model has never seen."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from polyseme.encoder.scoring import QUERY

if TYPE_CHECKING:
    from polyseme.encoder.model import Model

_MOST_WORDS = 4
_CACHED = 50_000


def definition_text(words: Sequence[str], definition: str) -> str:
    """What the encoder reads for a sense: its first few words, a colon and its definition."""
    return f"{', '.join(words[:_MOST_WORDS]).replace('_', ' ')}: {definition}"


class Definitions:
    """Embeds definitions as WordNet's were, and keeps the vectors that were last used."""

    def __init__(self, model: "Model") -> None:
        self._model = model
        self._cache: OrderedDict[str, NDArray[np.float32]] = OrderedDict()
        self._lock = threading.Lock()

    def vectors(self, texts: Sequence[str], threads: int) -> NDArray[np.float32]:
        """A unit vector for each text, in the space of the synsets' vectors."""
        with self._lock:
            known = {text: self._cache[text] for text in texts if text in self._cache}
        missing = [text for text in dict.fromkeys(texts) if text not in known]
        known.update(
            zip(missing, map(self._vector, self._model.embed(missing, threads)), strict=True)
        )
        with self._lock:
            for text, vector in known.items():
                self._cache[text] = vector
                self._cache.move_to_end(text)
            while len(self._cache) > _CACHED:
                self._cache.popitem(last=False)
        return np.array([known[text] for text in texts], np.float32).reshape(-1, QUERY)

    def _vector(self, embedding: NDArray[np.float32]) -> NDArray[np.float32]:
        heads = self._model.heads
        mapped = np.einsum("ij,j->i", heads["weight"], embedding) + heads["bias"]
        vector = mapped[:QUERY] + np.einsum("ij,j->i", heads["output"], mapped[QUERY:].clip(0))
        unit: NDArray[np.float32] = vector / np.linalg.norm(vector)
        return unit
