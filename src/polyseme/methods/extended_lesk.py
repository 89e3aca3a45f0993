"""Extended gloss overlaps (Banerjee and Pedersen 2003)."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from polyseme.analysis.context import Context
from polyseme.knowledge.conceptnet import conceptnet
from polyseme.knowledge.matrices import followed, scaled
from polyseme.methods.base import Evidence, Method
from polyseme.methods.common_sense_glosses import CommonSenseGlosses
from polyseme.methods.glosses import CLOSE_RELATIONS, Glosses
from polyseme.methods.neighbourhood import Neighbourhood, Scope, check_choice, listed, strongest
from polyseme.methods.overlap import Lemmas, Overlap


class _Fit(NamedTuple):
    """Settings that were fitted on development documents."""

    length_power: float
    """A sense's vector is divided by this power of its length."""
    negligible: float
    """A context word's terms that weigh less are dropped, which halves the time."""
    faint: float
    sharpness: float


# A long extended gloss is itself a sign of a common sense, which a prior would count twice.
_WITH_PRIOR = _Fit(length_power=1.0, negligible=0.2, faint=2.0, sharpness=1.3)
_WITHOUT_PRIOR = _Fit(length_power=0.5, negligible=0.1, faint=5.0, sharpness=1.8)
_PRIOR_WEIGHT = 0.7
_NEARNESS = 60.0
_LEMMA_ITSELF = 2.0


@dataclass(frozen=True, kw_only=True)
class ExtendedLesk(Method):
    """Compares a sense's gloss and its relatives' with those of the words around it."""

    name = "extended-lesk"
    relations: tuple[str, ...] = CLOSE_RELATIONS
    """Whose glosses are added, by the names that `Synset.related` takes."""
    scope: Scope = "text"
    prior: bool = True
    conceptnet: bool = False
    """Whether to add the glosses of the synsets that the loaded ConceptNet links to."""

    def __post_init__(self) -> None:
        check_choice("scope", self.scope, Scope)
        followed(self.relations)
        if self.conceptnet:
            conceptnet()  # Says how to load it, before any text is read.

    @property
    def prior_weight(self) -> float:
        return _PRIOR_WEIGHT * self.prior

    def score(self, context: Context) -> Evidence:
        glosses = (CommonSenseGlosses if self.conceptnet else Glosses)(
            context.lexicon, self.relations
        )
        around, lemmas = Neighbourhood(context), Lemmas(context)
        fit = _WITH_PRIOR if self.prior else _WITHOUT_PRIOR
        by_sense = glosses.of_synsets(lemmas.synsets)
        by_lemma = scaled(lemmas.averaged(by_sense, self.prior_weight), 0.5)
        by_lemma.data[by_lemma.data < fit.negligible] = 0
        by_lemma += _LEMMA_ITSELF * scaled(glosses.of_entries(lemmas.entries), 1)
        weights = around.weights(self.scope, _NEARNESS, lemmas.of_word)
        overlap = Overlap(around, lemmas, scaled(by_sense, fit.length_power), by_lemma, weights)
        return Evidence(
            around.spread(fit.sharpness * np.log1p(overlap.totals / fit.faint)),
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
