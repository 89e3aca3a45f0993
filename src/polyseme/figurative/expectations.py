"""The classes of subject and object that each verb expects."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from polyseme.encoder.model import Model
from polyseme.figurative.classes import VERB, Class, classes_in
from polyseme.lexicon import Lexicon
from polyseme.lexicon.tables import gather

_STEPS_A_NAT = 16
_RIDGE = 3.0
# As many uses as this weigh as much as what similar verbs suggest.
_PRIOR_USES = 6.0
_RAREST = 1e-3


class Expectations:
    """The selectional preferences by broad class, with rare verbs filled in from similar ones."""

    def __init__(self, lexicon: Lexicon, table: NDArray[np.uint8]) -> None:
        self.table = table
        """Surprisal by verb, role and class, with a last row for a verb that is unknown."""
        is_verb = lexicon.arrays.entry_pos == VERB
        if table.shape != (is_verb.sum() + 1, 2, len(Class)):
            raise ValueError("the verbs' expectations have the wrong shape")
        self._rows = np.append(np.where(is_verb, is_verb.cumsum() - 1, -1), -1)

    def of(self, entries: Sequence[int]) -> NDArray[np.float32]:
        """Log-probabilities by entry, role (subject or object) and class."""
        steps: NDArray[np.float32] = self.table[self._rows[entries]].astype(np.float32)
        steps /= -_STEPS_A_NAT
        return steps

    @classmethod
    def learn(cls, model: Model, uses: NDArray[np.integer]) -> "Expectations":
        """From the `uses` of `polyseme.knowledge.preferences.Preferences`."""
        lexicon, arrays = model.lexicon, model.lexicon.arrays
        (verbs,) = (arrays.entry_pos == VERB).nonzero()
        senses, owners = gather(arrays.entry_start, verbs)
        shares = arrays.sense_count[senses] + 1.0
        shares /= np.bincount(owners, shares)[owners]
        meanings = np.zeros((len(verbs) + 1, model.senses.step.size + 1))
        vectors = model.senses[arrays.sense_synset[senses]]
        np.add.at(meanings[:, :-1], owners, vectors * shares[:, None])
        meanings[:, -1] = 1

        counts = np.zeros((len(verbs) + 1, 2, len(Class)))
        used, roles, nouns = np.unique(uses, axis=0).T
        cells = verbs.searchsorted(arrays.sense_entry[used]), roles
        np.add.at(counts, (*cells, classes_in(lexicon).of_sense[nouns]), 1)
        totals = counts.sum(2, keepdims=True)
        for role in range(2):
            weighted = meanings * np.sqrt(totals[:, role])
            gram = weighted.T @ meanings + _RIDGE * np.eye(meanings.shape[1])
            seen = counts[:, role] / totals[:, role].clip(1)
            prior = (meanings @ np.linalg.solve(gram, weighted.T @ seen)).clip(_RAREST)
            counts[:, role] += _PRIOR_USES * prior / prior.sum(1, keepdims=True)
        surprisal = -np.log((counts / counts.sum(2, keepdims=True)).clip(_RAREST))
        surprisal[..., Class.NONE] = np.log(len(Class))
        return cls(lexicon, np.rint(surprisal * _STEPS_A_NAT).astype(np.uint8))
