"""The encoder's scores, and a second look in the light of the surrounding words' senses."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.context import Context
from polyseme.analysis.words import Analysis
from polyseme.lexicon import Lexicon
from polyseme.lexicon.tables import gather
from polyseme.methods.base import Evidence, Method
from polyseme.text.ragged import softmax

# Both were fitted on development documents.
_RELATED_WEIGHT = 0.4
_REPEATED_WEIGHT = 0.65
# With fewer words than this, the encoder has seen them all together.
_FEWEST_WORDS = 24


@dataclass(frozen=True, kw_only=True)
class Neural(Method):
    """The encoder, which chooses the lemma and part of speech along with the sense."""

    name = "neural"
    joint = True
    prior: bool = True
    """Whether WordNet's tag counts weigh in."""

    @property
    def uses_encoder(self) -> bool:
        return True

    def score(self, context: Context) -> Evidence:
        words, model = context.words, context.load_model()
        if self.prior:
            first = words.scores + model.correction[words.senses]
        else:
            first = words.scores - model.prior[words.senses] / model.settings.temperature
        scores = first
        if len(words.sizes) >= _FEWEST_WORDS:
            likely = softmax(first, words.sizes)
            related = _related(context.lexicon, words, np.unique(words.senses[likely > 0.5]))
            scores = first + _RELATED_WEIGHT * np.log1p(related)
            scores += _REPEATED_WEIGHT * repeated_share(words, likely)

        alone = cache(lambda: softmax(first, words.sizes))

        def explain(word: int, candidate: int) -> str:
            why = f"the encoder gives it {alone()[candidate]:.2f} from the words around it"
            helped = scores[candidate] > first[candidate]
            return f"{why}; the same or related senses occur nearby" if helped else why

        return Evidence(scores, explain)


def _related(lexicon: Lexicon, analysis: Analysis, likely: NDArray[np.int32]) -> NDArray[np.intp]:
    """How many of other lemmas' likely senses share each candidate's synset or link to it."""
    arrays = lexicon.arrays
    synsets, entries = arrays.sense_synset[likely], arrays.sense_entry[likely]
    links, sources = gather(arrays.link_start, synsets)
    reached = np.concatenate([synsets, arrays.link_target[links]]).astype(np.int64)
    # A vote is a synset in the high bits and the lemma that reaches it in the low ones.
    votes = np.unique(reached << 32 | np.concatenate([entries, entries[sources]]))
    wanted = arrays.sense_synset[analysis.senses].astype(np.int64) << 32
    own = wanted | arrays.sense_entry[analysis.senses]
    everyone = votes.searchsorted(wanted + (1 << 32)) - votes.searchsorted(wanted)
    return everyone - (votes.searchsorted(own + 1) - votes.searchsorted(own))


def repeated_share(analysis: Analysis, probabilities: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each candidate's share of the same word's other uses, shrunk where those are few."""
    _, sense = np.unique(analysis.senses, return_inverse=True)
    others: NDArray[np.float64] = (np.bincount(sense, probabilities)[sense] - probabilities).clip(0)
    others /= 1 + np.add.reduceat(others, analysis.starts).repeat(analysis.sizes)
    return others
