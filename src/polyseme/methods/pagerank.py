"""Personalised PageRank over all of WordNet (Agirre and Soroa 2009), one walk for each target.

PageRank is linear in where the walk starts. So a walk is made once from each lemma of the context,
and a target's own walk is the weighted sum of the other lemmas'. Adding their square roots
instead lets several lemmas outweigh one that happens to lie next to a sense.
"""

from dataclasses import dataclass
from functools import lru_cache
from numbers import Real
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from polyseme.analysis.context import Context
from polyseme.errors import InputError
from polyseme.knowledge import matrices
from polyseme.knowledge.conceptnet import ConceptNet, conceptnet
from polyseme.knowledge.conceptnet_links import conceptnet_links
from polyseme.knowledge.gloss_links import collocation_links, gloss_links
from polyseme.lexicon import RELATIONS, Lexicon
from polyseme.lexicon.tables import gather
from polyseme.methods.base import Evidence, Method
from polyseme.methods.baselines import log_frequency
from polyseme.methods.neighbourhood import Neighbourhood, check_choice, check_window, strongest
from polyseme.methods.walks import WalkGraph, walks

Link = Literal["relations", "glosses", "collocations"]
Pooling = Literal["roots", "sum"]

_MOST_DAMPING = 0.95
_WIDEST_WINDOW = 10_000
# All were fitted on development documents.
_TOLERANCE = 1e-5
_NEARNESS = 25.0
_ASSERTION_WEIGHT = 0.3
# By pooling and prior: the power of a synset's degree that divides its rank, and the sharpness.
# Frequent senses have many links, so the degree would count the prior twice.
_SCALES = {
    ("roots", True): (1.0, 7.5),
    ("roots", False): (0.5, 4.0),
    ("sum", True): (1.0, 1.25),
    ("sum", False): (0.0, 1.0),
}


@dataclass(frozen=True, kw_only=True)
class PageRank(Method):
    """Prefers the sense that random walks from the surrounding words' senses visit most."""

    name = "pagerank"
    links: tuple[Link, ...] = ("relations", "glosses", "collocations")
    """WordNet's own relations, and the two kinds of link that our tagger found."""
    damping: float = 0.85
    """The chance that a walk takes another step."""
    window: int | None = None
    """How many words on each side start the walk. By default the whole context does."""
    pooling: Pooling = "roots"
    """How the lemmas' walks combine. Their sum is the one walk for each target that UKB makes."""
    prior: bool = True
    """Whether sense frequency weighs in, both where walks start and in the final score."""
    conceptnet: bool = False
    """Whether the loaded ConceptNet's assertions are links too."""

    def __post_init__(self) -> None:
        if not isinstance(self.links, tuple | list) or not self.links:
            raise InputError(f"links is a tuple of one or more kinds of link, not {self.links!r}")
        for link in self.links:
            check_choice("each of links", link, Link)
        if not isinstance(self.damping, Real) or not 0 < self.damping <= _MOST_DAMPING:
            raise InputError(f"damping is above 0 and at most {_MOST_DAMPING}, not {self.damping}")
        check_choice("pooling", self.pooling, Pooling)
        if self.window is not None:
            check_window(self.window, _WIDEST_WINDOW)
        if self.conceptnet:
            conceptnet()  # Says how to load it, before any text is read.

    @property
    def prior_weight(self) -> float:
        return float(self.prior)

    def score(self, context: Context) -> Evidence:
        around, lexicon = Neighbourhood(context), context.lexicon
        entries, items = np.unique(context.entries, return_inverse=True)
        if len(entries) < 2 or not len(around.targets):
            return Evidence(np.zeros(len(context.synsets)), lambda *_: "")
        weights = around.weights(self.window or "text", _NEARNESS, items)
        used = weights.any(axis=0)
        entries, weights = entries[used], weights[:, used]

        net = conceptnet(lexicon.language) if self.conceptnet else None
        graph = walk_graph(lexicon, frozenset(self.links), net)
        synsets, columns = np.unique(context.synsets[around.candidates], return_inverse=True)
        ranks = walks(graph, self._starts(lexicon, entries), synsets, self.damping, _TOLERANCE).T
        degree_power, sharpness = _SCALES[self.pooling, bool(self.prior)]
        ranks = np.ascontiguousarray(ranks.clip(0)) / graph.degrees[synsets, None] ** degree_power
        if self.pooling == "roots":
            ranks = np.sqrt(ranks)
        sums = np.einsum("ij,ij->i", weights[around.owners], ranks[columns])
        scores = sharpness * np.log(sums.clip(np.finfo(np.float32).tiny))

        def explain(_: int, candidate: int) -> str:
            place = around.place(candidate)
            shares = weights[around.owners[place]] * ranks[columns[place]] / sums[place]
            sources = (
                f"{lexicon.entry_lemma(entries[at]).replace('_', ' ')} ({shares[at]:.0%})"
                for at in strongest(shares, 3)
            )
            return f"walks reach it mostly from {', '.join(sources)}"

        return Evidence(around.spread(scores), explain)

    def _starts(self, lexicon: Lexicon, entries: NDArray[np.int32]) -> csr_array:
        """A row for each entry, with the chance that its walk starts at each synset."""
        senses, rows = gather(lexicon.arrays.entry_start, entries)
        shares = np.exp(self.prior * log_frequency(lexicon, senses.astype(np.int32)))
        shares /= np.bincount(rows, shares)[rows]
        shape = len(entries), lexicon.synset_count
        return matrices.sparse(rows, lexicon.arrays.sense_synset[senses], shares, shape)


@lru_cache(maxsize=2)
def walk_graph(
    lexicon: Lexicon, links: frozenset[Link], net: ConceptNet | None = None
) -> WalkGraph:
    """The synsets, with every link of these kinds running both ways."""
    tables = {"relations": _relations, "glosses": gloss_links, "collocations": collocation_links}
    first, *others = (tables[link](lexicon) for link in sorted(links))
    joined = sum(others, first)
    weights = matrices.mapped(joined + joined.T, np.sign)
    if net:
        weights = weights.maximum((_ASSERTION_WEIGHT * conceptnet_links(lexicon, net)).minimum(1))
    return WalkGraph.of(weights)


def _relations(lexicon: Lexicon) -> csr_array:
    return matrices.links(lexicon, np.arange(lexicon.synset_count), matrices.followed(RELATIONS))
