"""Every synset's vector, at four bits a number."""

import numpy as np
from numpy.typing import NDArray

_LEVELS = 16
# The step that loses least on normally distributed values, in standard deviations.
_STEP = 0.335


class SenseVectors:
    def __init__(
        self, packed: NDArray[np.uint8], step: NDArray[np.float32], lowest: NDArray[np.float32]
    ) -> None:
        self.packed = packed
        self.step = step
        self.lowest = lowest

    @classmethod
    def quantise(cls, vectors: NDArray[np.float32]) -> "SenseVectors":
        step = _STEP * vectors.std(0)
        lowest = vectors.mean(0) - step * (_LEVELS - 1) / 2
        levels = np.rint((vectors - lowest) / step).clip(0, _LEVELS - 1).astype(np.uint8)
        high, low = np.hsplit(levels, 2)
        return cls(high << 4 | low, step, lowest)

    def __getitem__(self, synsets: NDArray[np.integer]) -> NDArray[np.float32]:
        return self._levels(synsets) * self.step + self.lowest

    def products(
        self, synsets: NDArray[np.integer], queries: NDArray[np.float32], sizes: NDArray[np.intp]
    ) -> NDArray[np.float32]:
        """Each query's dot product with its next `sizes[i]` synsets."""
        scaled = (queries * self.step).repeat(sizes, axis=0)
        products: NDArray[np.float32] = np.einsum("ij,ij->i", self._levels(synsets), scaled)
        products += np.einsum("ij,j->i", queries, self.lowest).repeat(sizes)
        return products

    def _levels(self, synsets: NDArray[np.integer]) -> NDArray[np.float32]:
        packed = self.packed.take(synsets, axis=0)
        return np.concatenate([packed >> 4, packed & 15], axis=1).astype(np.float32)
