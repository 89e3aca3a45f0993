"""Conceptual density (Agirre and Rigau 1996), for nouns."""

from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from polyseme.analysis.context import Context
from polyseme.knowledge.matrices import mapped, rows_of
from polyseme.lexicon import POS, Lexicon, Synset
from polyseme.lexicon.tables import spans
from polyseme.methods.base import Evidence, Method
from polyseme.methods.neighbourhood import Neighbourhood, check_window, listed, strongest
from polyseme.methods.overlap import Lemmas
from polyseme.text.ragged import members

_SMOOTHING = 0.2
_WIDEST = 200
_BISECTIONS = 40
# These were fitted on development documents.
_FAINT = 0.05
_SHARPNESS = 0.5
_SHARPNESS_WITH_PRIOR = 0.18
_PRIOR_WEIGHT = 0.85


@dataclass(frozen=True, kw_only=True)
class ConceptualDensity(Method):
    """Prefers the sense in the subtree that the senses of the nouns around it fill most densely."""

    name = "conceptual-density"
    window: int = 15
    """How many nouns count on each side."""
    weighted: bool = True
    """Whether a density is multiplied by the number of synsets that the sense itself covers."""
    prior: bool = True

    def __post_init__(self) -> None:
        check_window(self.window, _WIDEST)

    @property
    def prior_weight(self) -> float:
        return _PRIOR_WEIGHT * self.prior

    def score(self, context: Context) -> Evidence:
        lexicon, arrays = context.lexicon, context.lexicon.arrays
        (nouns,) = (arrays.entry_pos[context.entries] == POS.index("n")).nonzero()
        among_all = members(context.words.sizes, nouns)
        narrowed = replace(context, words=context.words.select(nouns))
        around, lemmas, shape = Neighbourhood(narrowed), Lemmas(narrowed), _subtrees(lexicon)

        above = rows_of(arrays.ancestor_start, arrays.ancestor, lemmas.synsets, len(shape.sizes))
        roots = np.unique(above.indices)
        above = above[:, roots]
        marks = mapped(lemmas.summed(above), np.sign)
        near = around.weights(self.window, None, lemmas.of_word)
        pairs = above[lemmas.of_candidate[around.candidates]].tocoo()
        others = (csr_array(near) @ marks).toarray()[around.owners[pairs.row], pairs.col]
        # A subtree with only the word's own sense in it says nothing, however dense.
        densities = (others > 0) * _density(shape, roots[pairs.col], others.astype(np.intp) + 1)
        best = np.zeros(len(around.candidates))
        np.maximum.at(best, pairs.row, densities)
        covered = shape.sizes[narrowed.synsets[around.candidates]] ** int(self.weighted)
        sharpness = _SHARPNESS_WITH_PRIOR if self.prior else _SHARPNESS
        scores = np.zeros(len(context.words.senses))
        scores[among_all] = around.spread(sharpness * np.log1p(best * covered / _FAINT))

        def explain(_: int, candidate: int) -> str:
            place = around.place(int(among_all.searchsorted(candidate)))
            for pair in strongest(densities * (pairs.row == place), 1):
                root = roots.item(pairs.col[pair])
                inside = marks[:, [pairs.col[pair]]].toarray().ravel() * near[around.owners[place]]
                times = f" times the {covered[place]:,} that it covers" * int(covered[place] > 1)
                return (
                    f"its densest subtree is {listed(Synset(lexicon, root).lemmas[:1])} "
                    f"({shape.sizes[root]:,} synsets, density {densities[pair]:.3g}{times}), "
                    f"with {listed(map(lemmas.name, strongest(inside)))}"
                )
            return "it shares no subtree with the nouns around it"

        return Evidence(scores, explain)


class _Subtrees(NamedTuple):
    sizes: NDArray[np.intp]
    """How many synsets each synset's subtree has, with itself."""
    branching: NDArray[np.float64]
    """How many hyponyms each node would have in an even tree of that size and height."""


def _density(
    shape: _Subtrees, roots: NDArray[np.integer], marks: NDArray[np.intp]
) -> NDArray[np.float64]:
    """The area that so many marks would be expected to fill, as a share of the subtree's."""
    levels, owners = spans(np.zeros_like(marks), marks)
    areas = shape.branching[roots][owners] ** (levels**_SMOOTHING)
    shares: NDArray[np.float64] = np.bincount(owners, areas, len(roots)) / shape.sizes[roots]
    return shares


@cache
def _subtrees(lexicon: Lexicon) -> _Subtrees:
    arrays = lexicon.arrays
    sizes = np.bincount(arrays.ancestor, minlength=len(arrays.depth))
    steps = np.zeros(len(sizes), np.uint8)
    np.maximum.at(steps, arrays.ancestor, arrays.ancestor_distance)
    # Solve size = 1 + b + b² + ... + b^steps.
    (inner,) = steps.nonzero()
    low, high = np.ones(len(inner)), sizes[inner].astype(np.float64)
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        too_large = (middle ** (steps[inner] + 1.0) - 1) / (middle - 1) > sizes[inner]
        low, high = np.where(too_large, low, middle), np.where(too_large, middle, high)
    branching = np.ones(len(sizes))
    branching[inner] = low
    return _Subtrees(sizes, branching)
