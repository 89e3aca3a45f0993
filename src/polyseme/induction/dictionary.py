"""How well a word's WordNet senses fit the vectors of its uses."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax
from sklearn.preprocessing import normalize

from polyseme.encoder.model import Model, Vectors
from polyseme.encoder.scoring import QUERY, candidate_scores, features
from polyseme.lexicon import Sense
from polyseme.text.candidates import SINGLE, Candidates


def cosines(model: Model, senses: Sequence[Sense], vectors: Vectors) -> Vectors:
    """A row a vector and a column a sense."""
    products: Vectors = normalize(vectors[:, :QUERY]) @ _vectors(model, senses).T
    return products


def probabilities(model: Model, senses: Sequence[Sense], vectors: Vectors) -> Vectors:
    """The tagger's probabilities if these senses were the only choices."""
    indices = np.array([sense.index for sense in senses], np.int32)
    products = vectors[:, :QUERY] @ _vectors(model, senses).T
    rows = np.arange(len(vectors))[:, None]

    def scores(inflected: bool) -> NDArray[np.floating]:
        codes = (2 * indices + inflected).tobytes()
        _, _, form, case = features(model.lexicon, Candidates.of([(0, 0, SINGLE, codes)]))
        return candidate_scores(products, vectors, (rows, form, case), model.prior[indices])

    likely: Vectors = softmax(np.maximum(scores(False), scores(True)), axis=1)
    return likely


def _vectors(model: Model, senses: Sequence[Sense]) -> Vectors:
    return model.senses[np.array([sense.synset.index for sense in senses])]
