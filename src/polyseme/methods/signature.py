"""Topic signatures as a tagger (Agirre, Alfonseca and López de Lacalle 2004)."""

from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.context import Context
from polyseme.errors import InputError
from polyseme.knowledge.matrices import scaled, sparse
from polyseme.knowledge.signature_terms import WORD, remembered_terms
from polyseme.knowledge.signatures import HOW_TO_BUILD, Signatures
from polyseme.methods.base import Evidence, Method
from polyseme.methods.neighbourhood import Neighbourhood, listed, strongest

# All were fitted on development documents.
_SHARPNESS = 19.0
_PRIOR_WEIGHT = 0.9
_USAGE_BESIDE_PRIOR = 0.25
_REACH = 300
_FADING = 0.5


@dataclass(frozen=True, kw_only=True)
class Signature(Method):
    """Prefers the sense whose signature is at the smallest angle to the words around it."""

    name = "signature"
    folder: str | Path | None = None
    """What ``polyseme signatures build`` wrote."""
    prior: bool = True
    usage: bool = True
    """Whether the senses that the signatures' corpus seems to use most are favoured."""

    def __post_init__(self) -> None:
        if not self.folder:
            raise InputError(f"signature needs a folder: run {HOW_TO_BUILD}, then use --method DIR")
        self.table  # noqa: B018  A wrong folder fails here, not at the first text.

    @classmethod
    def load(cls, folder: Path) -> "Signature":
        return cls(folder=folder)

    @cached_property
    def table(self) -> Signatures:
        return Signatures.load(str(self.folder))

    @property
    def any_wordnet(self) -> bool:
        return False

    @property
    def prior_weight(self) -> float:
        return _PRIOR_WEIGHT * self.prior

    def score(self, context: Context) -> Evidence:
        table, around = self.table, Neighbourhood(context)
        rows = table.rows(context.words.senses[around.candidates])
        (built,) = (rows >= 0).nonzero()
        targets, owners = np.unique(around.owners[built], return_inverse=True)
        terms, nearby = self._nearby(context, around.targets[targets])
        distinct, places = np.unique(rows[built], return_inverse=True)
        shared = scaled(table.weights[distinct], 1)[:, terms][places].tocoo()
        amounts = shared.data * nearby[owners[shared.row], shared.col]
        cosines = np.bincount(shared.row, amounts, len(built))
        scores = np.zeros(len(rows))
        usage = self.usage * (_USAGE_BESIDE_PRIOR if self.prior else 1)
        scores[built] = _SHARPNESS * cosines + usage * table.usage[rows[built]]

        def explain(_: int, candidate: int) -> str:
            place = int(built.searchsorted(around.place(candidate)))
            own = slice(*shared.row.searchsorted([place, place + 1]))
            best = terms[shared.col[own][strongest(amounts[own])]].tolist()
            if words := listed(table.terms[term] for term in best):
                return f"cosine {cosines[place]:.2f} with its signature, which has {words}"
            return "no term of its signature is near, but the signatures' corpus favours it"

        return Evidence(around.spread(scores), explain)

    def _nearby(
        self, context: Context, targets: NDArray[np.intp]
    ) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """The context's terms, and for each target a unit vector of how near and rare they are."""
        table, term_of = self.table, remembered_terms(context.lexicon)
        found = list(WORD.finditer(context.passage.text, context.start, context.end))
        columns = np.array([table.columns.get(term_of[word[0]], -1) for word in found], np.intp)
        starts = np.array([word.start() for word in found], np.intp)
        (places,) = (columns >= 0).nonzero()
        terms, items = np.unique(columns[places], return_inverse=True)
        first, end = starts.searchsorted(context.words.spans[targets, :2]).T
        distances = np.maximum(first[:, None] - places, places - end[:, None] + 1)
        fading = np.array([0, *np.arange(1, _REACH + 1) ** -_FADING, 0], np.float32)
        uses = sparse(
            np.arange(len(places)), items, table.rarity[terms][items], (len(places), len(terms))
        )
        vectors = fading[distances.clip(0, _REACH + 1)] @ uses
        rows, inside = (distances <= 0).nonzero()
        vectors[rows, items[inside]] = 0  # Other uses of the target's own word.
        lengths = np.sqrt(np.einsum("wt,wt->w", vectors, vectors))
        return terms, vectors / np.where(lengths > 0, lengths, 1)[:, None]

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}
