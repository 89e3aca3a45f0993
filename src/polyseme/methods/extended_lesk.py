"""Extended gloss overlaps (Banerjee and Pedersen 2003)."""

from dataclasses import dataclass

import numpy as np

from polyseme.analysis.context import Context
from polyseme.knowledge.matrices import followed, scaled
from polyseme.methods.base import Evidence, Method
from polyseme.methods.glosses import CLOSE_RELATIONS, Glosses
from polyseme.methods.neighbourhood import Neighbourhood, Scope, check_choice, listed, strongest
from polyseme.methods.overlap import Lemmas, Overlap

# All were fitted on development documents.
_NEARNESS = 40.0
_LEMMA_ITSELF = 2.0
_LEMMA_LENGTH_POWER = 0.5
_LENGTH_POWER = 0.5
_FAINT = 5.0
_SHARPNESS = 2.2
_LENGTH_POWER_WITH_PRIOR = 1.0
_FAINT_WITH_PRIOR = 2.0
_SHARPNESS_WITH_PRIOR = 1.8
_PRIOR_WEIGHT = 0.7


@dataclass(frozen=True, kw_only=True)
class ExtendedLesk(Method):
    """Compares a sense's gloss and its relatives' with those of the words around it."""

    name = "extended-lesk"
    relations: tuple[str, ...] = CLOSE_RELATIONS
    """Whose glosses are added, by the names that `Synset.related` takes."""
    scope: Scope = "text"
    prior: bool = True

    def __post_init__(self) -> None:
        check_choice("scope", self.scope, Scope)
        followed(self.relations)

    @property
    def prior_weight(self) -> float:
        return _PRIOR_WEIGHT * self.prior

    def score(self, context: Context) -> Evidence:
        glosses = Glosses(context.lexicon, self.relations)
        around, lemmas = Neighbourhood(context), Lemmas(context)
        by_sense = glosses.of_synsets(lemmas.synsets)
        by_lemma = scaled(lemmas.averaged(by_sense, self.prior_weight), _LEMMA_LENGTH_POWER)
        by_lemma += _LEMMA_ITSELF * scaled(glosses.of_entries(lemmas.entries), 1)
        # A long extended gloss is a sign of a common sense, which a prior would count twice.
        power, faint, sharpness = (
            (_LENGTH_POWER_WITH_PRIOR, _FAINT_WITH_PRIOR, _SHARPNESS_WITH_PRIOR)
            if self.prior
            else (_LENGTH_POWER, _FAINT, _SHARPNESS)
        )
        weights = around.weights(self.scope, _NEARNESS, lemmas.of_word)
        overlap = Overlap(around, lemmas, scaled(by_sense, power), by_lemma, weights)
        return Evidence(
            around.spread(sharpness * np.log1p(overlap.totals / faint)),
            lambda _, candidate: explain_overlap(context, glosses, lemmas, overlap, candidate),
        )


def explain_overlap(
    context: Context, glosses: Glosses, lemmas: Lemmas, overlap: Overlap, candidate: int
) -> str:
    synset = context.synsets.item(candidate)
    reasons = "; ".join(
        f"{glosses.describe(synset, term)} with {listed(map(lemmas.name, strongest(amounts, 2)))}"
        for term, amounts in overlap.shared(candidate, 4)
    )
    return f"its gloss shares {reasons or 'no word with the glosses around it'}"
