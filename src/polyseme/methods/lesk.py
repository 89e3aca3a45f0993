"""Lesk's gloss overlap (1986), and its simplified form (Kilgarriff and Rosenzweig 2000)."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.context import Context
from polyseme.knowledge.gloss_words import GlossWords, gloss_words
from polyseme.lexicon.tables import gather, spans
from polyseme.methods.base import Evidence, Method
from polyseme.methods.neighbourhood import (
    Amounts,
    Neighbourhood,
    Scope,
    check_choice,
    listed,
    strongest,
)

Variant = Literal["simplified", "original"]

# All were fitted on development documents.
_NEARNESS = 10.0
_LENGTH_POWER = 0.5
_FAINT = 2.0
_SHARPNESS = 1.7
_ORIGINAL_NEARNESS = 20.0
_ORIGINAL_FAINT = 5.0
_ORIGINAL_LENGTH_POWER = 0.5
_PRIOR_WEIGHT = 0.85


@dataclass(frozen=True, kw_only=True)
class Lesk(Method):
    """Prefers the sense whose gloss shares most with the context."""

    name = "lesk"
    variant: Variant = "simplified"
    """Whether glosses are compared with the words around or, in the original, their glosses."""
    scope: Scope = "text"
    weighted: bool = True
    """Whether rare and near words count more. Otherwise each shared word counts 1."""
    prior: bool = True

    def __post_init__(self) -> None:
        check_choice("variant", self.variant, Variant)
        check_choice("scope", self.scope, Scope)

    @property
    def prior_weight(self) -> float:
        return _PRIOR_WEIGHT * self.prior

    def score(self, context: Context) -> Evidence:
        around = Neighbourhood(context)
        return self._simplified(around) if self.variant == "simplified" else self._original(around)

    def _simplified(self, around: Neighbourhood) -> Evidence:
        context = around.context
        table = gloss_words(context.lexicon)
        terms, weights = around.terms(table, self.scope, _NEARNESS if self.weighted else None)
        synsets, rows = np.unique(context.synsets[around.candidates], return_inverse=True)
        glosses, shared = _shared_terms(table, synsets, terms)
        worth: NDArray[np.floating] = np.ones(len(shared))
        if self.weighted:
            lengths = table.gloss_start[synsets + 1] - table.gloss_start[synsets]
            worth = table.weights(terms)[shared] / (_FAINT * lengths**_LENGTH_POWER)[glosses]
        # Each candidate gets its synset's shared terms, at its own target's weights.
        bounds = glosses.searchsorted(np.arange(len(synsets) + 1))
        hits, places = spans(bounds[rows], bounds[rows + 1])
        cells = (around.owners * len(terms)).take(places) + shared.take(hits)
        amounts = weights.take(cells) * worth.take(hits)

        def explain(_: int, candidate: int) -> str:
            place = around.place(candidate)
            own = slice(*places.searchsorted([place, place + 1]))
            best = terms[shared[hits[own][strongest(amounts[own])]]]
            words = listed(table.terms[term] for term in best.tolist())
            return f"its gloss shares {words or 'no word'} with the {self.scope}"

        return Evidence(self._log_odds(around, np.bincount(places, amounts, len(rows))), explain)

    def _original(self, around: Neighbourhood) -> Evidence:
        # These load SciPy, which the simplified form starts faster without.
        from polyseme.knowledge.matrices import mapped, scaled
        from polyseme.methods.extended_lesk import explain_overlap
        from polyseme.methods.glosses import Glosses
        from polyseme.methods.overlap import Lemmas, Overlap

        context = around.context
        glosses, lemmas = Glosses(context.lexicon, weighted=self.weighted), Lemmas(context)
        by_sense = glosses.of_synsets(lemmas.synsets)
        by_lemma = lemmas.summed(by_sense)
        if self.weighted:
            by_sense = scaled(by_sense, _ORIGINAL_LENGTH_POWER) / _ORIGINAL_FAINT
            by_lemma = scaled(by_lemma, 1)
        else:
            by_lemma = mapped(by_lemma, np.sign)
        nearness = _ORIGINAL_NEARNESS if self.weighted else None
        weights = around.weights(self.scope, nearness, lemmas.of_word)
        overlap = Overlap(around, lemmas, by_sense, by_lemma, weights)
        return Evidence(
            self._log_odds(around, overlap.totals),
            lambda _, candidate: explain_overlap(context, glosses, lemmas, overlap, candidate),
        )

    def _log_odds(self, around: Neighbourhood, overlaps: Amounts) -> NDArray[np.float64]:
        return around.spread((_SHARPNESS if self.weighted else 1) * np.log1p(overlaps))


def _shared_terms(
    table: GlossWords, synsets: NDArray[np.int32], terms: NDArray[np.int32]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each use of one of `terms` in a synset's gloss: the synset's place and the term's."""
    is_wanted = np.zeros(len(table.rarity), np.bool_)
    is_wanted[terms] = True
    place_of = np.empty(len(table.rarity), np.intp)
    place_of[terms] = np.arange(len(terms))
    cells, glosses = gather(table.gloss_start, synsets)
    found = table.gloss_term.take(cells)
    (hits,) = is_wanted.take(found).nonzero()
    return glosses.take(hits), place_of.take(found.take(hits))
