"""The sentences that stand for each sense, whichever source found them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

# The most that relatives count beside the tagger's examples, fitted on development documents.
_RELATIVES_WORTH = 40


class Examples(NamedTuple):
    """A row for each sense of some words, in the lexicon's order."""

    sentences: csr_array
    """How much each sentence of the corpus counts for each sense."""
    directness: NDArray[np.float32]
    """The share of that which comes from the synset's own words."""
    amount: NDArray[np.float32]
    """Log-odds, from how much evidence there was, of the corpus using each sense."""
    tagged: bool
    """Whether `amount` counts uses of the word itself, and so needs no other estimate."""


def pooled(tagged: Examples, relatives: Examples) -> Examples:
    """Both kinds together. Relatives matter most to the senses that the tagger seldom finds."""
    evidence = relatives.sentences.sum(1)
    shrunk = diagonal(_RELATIVES_WORTH / evidence.clip(_RELATIVES_WORTH)) @ relatives.sentences
    sentences = tagged.sentences + shrunk
    indirect, total = (1 - relatives.directness) * shrunk.sum(1), sentences.sum(1)
    return Examples(sentences, 1 - indirect / np.where(total > 0, total, 1), tagged.amount, True)


def diagonal(values: NDArray[np.generic]) -> csr_array:
    """The matrix that scales rows when it comes first, and columns when it comes second."""
    return diags_array(values.astype(np.float32), format="csr")
