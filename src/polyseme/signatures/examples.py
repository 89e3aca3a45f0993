"""The sentences that stand for each sense, whichever source found them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array


class Examples(NamedTuple):
    """A row for each sense of some words, in the lexicon's order."""

    sentences: csr_array
    """How much each sentence of the corpus counts for each sense."""
    directness: NDArray[np.float32]
    """The share of that which comes from the synset's own words."""
    amount: NDArray[np.float32]
    """Log-odds, from how much evidence there was, of the corpus using each sense."""
