"""The baseline: always the sense that WordNet lists first."""

import numpy as np
from numpy.typing import NDArray

from polyseme.encoder.model import Model
from polyseme.methods.analysis import Analysis


def first_sense(model: Model, analysis: Analysis) -> NDArray[np.floating]:
    """Odds fall with the square of the rank, within the lemma that the analysis found likeliest."""
    arrays = model.lexicon.arrays
    entries = arrays.sense_entry[analysis.senses]
    rank = analysis.senses - arrays.entry_start[entries] + 1
    chosen = entries[analysis.ranking(analysis.scores)[analysis.starts]].repeat(analysis.sizes)
    return np.where(entries == chosen, -2 * np.log(rank), -np.inf)
