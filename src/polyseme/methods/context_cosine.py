"""The naive mapping of words to concepts (Ifrim, Theobald and Weikum 2005)."""

from dataclasses import dataclass

import numpy as np

from polyseme.analysis.context import Context
from polyseme.knowledge.matrices import followed, scaled
from polyseme.methods.base import Evidence, Method
from polyseme.methods.glosses import Glosses
from polyseme.methods.neighbourhood import Neighbourhood, Scope, check_choice, strongest

# Both were fitted on development documents.
_SHARPNESS = 12.0
_PRIOR_WEIGHT = 0.85


@dataclass(frozen=True, kw_only=True)
class ContextCosine(Method):
    """Prefers the sense whose own context is at the smallest angle to the word's sentence."""

    name = "context-cosine"
    relations: tuple[str, ...] = ("broader", "narrower")
    """Whose glosses join a sense's own to make its context."""
    scope: Scope = "sentence"
    prior: bool = True

    def __post_init__(self) -> None:
        check_choice("scope", self.scope, Scope)
        followed(self.relations)

    @property
    def prior_weight(self) -> float:
        return _PRIOR_WEIGHT * self.prior

    def score(self, context: Context) -> Evidence:
        glosses, around = Glosses(context.lexicon, self.relations), Neighbourhood(context)
        terms, sentences = around.terms(glosses.table, self.scope, nearness=0)
        sentences *= glosses.table.weights(terms)
        lengths = np.sqrt(np.einsum("st,st->s", sentences, sentences))
        synsets, rows = np.unique(context.synsets[around.candidates], return_inverse=True)
        shared = scaled(glosses.of_synsets(synsets), 1)[:, terms][rows].tocoo()
        targets = around.owners[shared.row]
        amounts = shared.data * sentences[targets, shared.col]
        amounts /= np.where(lengths > 0, lengths, 1)[targets]
        cosines = np.bincount(shared.row, amounts, len(rows))

        def explain(_: int, candidate: int) -> str:
            place, synset = around.place(candidate), context.synsets.item(candidate)
            own = slice(*shared.row.searchsorted([place, place + 1]))
            best = terms[shared.col[own][strongest(amounts[own])]].tolist()
            words = ", ".join(glosses.describe(synset, term) for term in best) or "no word"
            return f"cosine {cosines[place]:.2f} with the {self.scope}, which shares {words}"

        return Evidence(around.spread(_SHARPNESS * cosines), explain)
