"""A dense space for documents: the encoder's vector beside a latent semantic analysis."""

from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array
from sklearn.utils.extmath import randomized_svd

from polyseme.classify.bags import Floats

_MOST_DIMENSIONS = 200
_DOCUMENTS_A_DIMENSION = 40
_LATENT_WEIGHT = 0.8
_WHITENING = 0.3
# The mean of a handful of documents is not the collection's, so it counts for less.
_CENTRE_DOUBT = 5


class Space(NamedTuple):
    basis: Floats
    """From terms and concepts to latent dimensions."""
    vector_centre: Floats
    latent_centre: Floats
    whitening: Floats
    """Weights the two parts, and shrinks the directions along which all documents vary."""

    @classmethod
    def fit(cls, vectors: Floats, features: csr_array, trust: float) -> Self:
        """`trust`, from 0 to 1, says how far there are enough documents to learn a space from."""
        documents, width = vectors.shape
        size = min(_MOST_DIMENSIONS, documents // _DOCUMENTS_A_DIMENSION, features.shape[1] // 2)
        basis = np.zeros((features.shape[1], 0), np.float32)
        if size:
            basis = coarse(randomized_svd(features, size, n_iter=2, random_state=0)[2].T)
        latent = unit(features @ basis)
        count = documents + _CENTRE_DOUBT
        weights = np.diag(np.array([1] * width + [_LATENT_WEIGHT * trust] * size, np.float32))
        space = cls(basis, vectors.sum(0) / count, latent.sum(0) / count, weights)
        points = space.mix(space.centred(vectors), _centred(latent, space.latent_centre))
        spreads, directions = np.linalg.eigh(points.T @ points)
        shrinking = (1 + spreads / (spreads.mean() or 1)) ** (-_WHITENING * trust)
        return space._replace(whitening=weights @ (directions * shrinking))

    def points(self, vectors: Floats, features: csr_array) -> Floats:
        """A unit row for each document, or zeros for an empty one."""
        latent = _centred(unit(features @ self.basis), self.latent_centre)
        return self.mix(self.centred(vectors), latent)

    def centred(self, vectors: Floats) -> Floats:
        return _centred(vectors, self.vector_centre)

    def mix(self, vectors: Floats, latent: Floats) -> Floats:
        return unit(np.hstack([vectors, latent]) @ self.whitening)


def unit(rows: Floats) -> Floats:
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    scaled: Floats = rows / lengths.clip(np.finfo(np.float32).tiny)
    return scaled


def coarse(values: Floats) -> Floats:
    """Rounded to half precision, so that a saved classifier needs only 16 bits for each."""
    return values.astype(np.float16).astype(np.float32, "C")


def _centred(rows: Floats, centre: Floats) -> Floats:
    return unit((rows - centre) * rows.any(1, keepdims=True))
