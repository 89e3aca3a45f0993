"""The encoder's scores, and a second look in the light of the surrounding words' senses."""

import numpy as np
from numpy.typing import NDArray

from polyseme.encoder.model import Model
from polyseme.lexicon.tables import gather
from polyseme.methods.analysis import Analysis
from polyseme.text.ragged import softmax

# Both were fitted on development documents.
_RELATED_WEIGHT = 0.45
_REPEATED_WEIGHT = 0.5
# With fewer words than this, the encoder has seen them all together.
_FEWEST_WORDS = 24


def neural(model: Model, analysis: Analysis) -> NDArray[np.floating]:
    if len(analysis.sizes) < _FEWEST_WORDS:
        return analysis.scores
    probabilities = softmax(analysis.scores, analysis.sizes)
    related = _related(model, analysis, np.unique(analysis.senses[probabilities > 0.5]))
    repeated = _repeated(analysis, probabilities)
    return analysis.scores + _RELATED_WEIGHT * np.log1p(related) + _REPEATED_WEIGHT * repeated


def _related(model: Model, analysis: Analysis, likely: NDArray[np.int32]) -> NDArray[np.intp]:
    """How many of other lemmas' likely senses share each candidate's synset or link to it."""
    arrays = model.lexicon.arrays
    synsets, entries = arrays.sense_synset[likely], arrays.sense_entry[likely]
    links, sources = gather(arrays.link_start, synsets)
    reached = np.concatenate([synsets, arrays.link_target[links]]).astype(np.int64)
    # A vote is a synset in the high bits and the lemma that reaches it in the low ones.
    votes = np.unique(reached << 32 | np.concatenate([entries, entries[sources]]))
    wanted = arrays.sense_synset[analysis.senses].astype(np.int64) << 32
    own = wanted | arrays.sense_entry[analysis.senses]
    everyone = votes.searchsorted(wanted + (1 << 32)) - votes.searchsorted(wanted)
    return everyone - (votes.searchsorted(own + 1) - votes.searchsorted(own))


def _repeated(analysis: Analysis, probabilities: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each candidate's share of the same word's other uses, shrunk where those are few."""
    _, sense = np.unique(analysis.senses, return_inverse=True)
    others: NDArray[np.float64] = (np.bincount(sense, probabilities)[sense] - probabilities).clip(0)
    others /= 1 + np.add.reduceat(others, analysis.starts).repeat(analysis.sizes)
    return others
