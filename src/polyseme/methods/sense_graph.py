"""PageRank over a graph of a text's candidate senses (Sinha and Mihalcea 2007)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from polyseme.analysis.context import Context
from polyseme.knowledge.matrices import followed, scaled, sparse
from polyseme.lexicon import Sense
from polyseme.methods.base import Evidence, Method
from polyseme.methods.glosses import CLOSE_RELATIONS, Glosses
from polyseme.methods.neighbourhood import check_window, strongest
from polyseme.methods.overlap import Lemmas
from polyseme.text.ragged import bounds_of

_DAMPING = 0.85
_ITERATIONS = 30
_WIDEST = 50
_WORDS_AT_ONCE = 48
# These were fitted on development documents.
_LENGTH_POWER = 0.5
_SHARPNESS = 2.0
_SHARPNESS_WITH_PRIOR = 1.0
_PRIOR_WEIGHT = 0.75


@dataclass(frozen=True, kw_only=True)
class SenseGraph(Method):
    """Prefers the most central sense, where edges join nearby senses with similar glosses."""

    name = "sense-graph"
    window: int = 10
    """How many words apart two joined senses may be."""
    relations: tuple[str, ...] = CLOSE_RELATIONS
    """Whose glosses are added before glosses are compared."""
    prior: bool = True

    def __post_init__(self) -> None:
        check_window(self.window, _WIDEST)
        followed(self.relations)

    @property
    def prior_weight(self) -> float:
        return _PRIOR_WEIGHT * self.prior

    def score(self, context: Context) -> Evidence:
        edges = self._edges(context)
        ranks = weighted_pagerank(edges)

        def explain(_: int, candidate: int) -> str:
            own = slice(*edges.indptr[candidate : candidate + 2])
            neighbours = context.words.senses[edges.indices[own][strongest(edges.data[own], 3)]]
            keys = ", ".join(
                dict.fromkeys(Sense(context.lexicon, s).label for s in neighbours.tolist())
            )
            joined = f"its strongest neighbours are {keys}" if keys else "it has no neighbours"
            return f"PageRank {ranks[candidate]:.2f}; {joined}"

        sharpness = _SHARPNESS_WITH_PRIOR if self.prior else _SHARPNESS
        return Evidence(sharpness * np.log(ranks), explain)

    def _edges(self, context: Context) -> csr_array:
        """The similarity of each pair of candidates of different lemmas within the window."""
        lemmas, words = Lemmas(context), context.words
        glosses = Glosses(context.lexicon, self.relations).of_synsets(lemmas.synsets)
        glosses = scaled(glosses, _LENGTH_POWER)[:, np.unique(glosses.indices)][lemmas.of_candidate]
        bounds, owners, count = bounds_of(words.sizes), words.owners, len(words.sizes)
        cells = [(owners[:0], owners[:0], np.zeros(0))]
        for word in range(0, count, _WORDS_AT_ONCE):
            stop = word + _WORDS_AT_ONCE
            first, end, reach = bounds[np.minimum([word, stop, stop + self.window], count)]
            block = (glosses[first:end] @ glosses[first:reach].T).tocoo()
            rows, columns = block.row + first, block.col + first
            apart = owners[columns] - owners[rows]
            kept = (apart > 0) & (apart <= self.window)
            kept &= lemmas.of_word[owners[rows]] != lemmas.of_word[owners[columns]]
            cells.append((rows[kept], columns[kept], block.data[kept]))
        rows, columns, weights = map(np.concatenate, zip(*cells, strict=True))
        # Otherwise a word with many senses would outweigh the rest of the window.
        weights /= np.sqrt(words.sizes[owners[rows]] * words.sizes[owners[columns]])
        forward = sparse(rows, columns, weights, (len(owners), len(owners)))
        return (forward + forward.T).tocsr()


def weighted_pagerank(edges: csr_array) -> NDArray[np.float64]:
    """Each vertex passes its rank on in proportion to the weights of its undirected edges."""
    totals = edges.sum(1)
    totals[totals == 0] = 1
    ranks = np.ones(len(totals), np.float32)
    for _ in range(_ITERATIONS):
        ranks = 1 - _DAMPING + _DAMPING * (edges @ (ranks / totals))
    return ranks.astype(np.float64)
