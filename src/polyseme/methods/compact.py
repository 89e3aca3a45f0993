"""Senses that lie close together in the ontology (Ifrim, Theobald and Weikum 2005)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.context import Context
from polyseme.analysis.syntax import Parser, check_parser, syntax_of
from polyseme.errors import InputError
from polyseme.knowledge.ontology import LINKS, Link, Ontology, load_ontology
from polyseme.knowledge.statistics import statistics_file
from polyseme.lexicon import Sense, Synset
from polyseme.lexicon.tables import spans
from polyseme.methods.base import Evidence, Method
from polyseme.methods.compact_paths import Lengths, Paths, Places
from polyseme.methods.neighbourhood import check_choice
from polyseme.text.ragged import bounds_of

LIMIT = 10.0
"""Senses that are further apart than this are unrelated, and count as just this far apart."""

# All were fitted on development documents.
_CLAUSE_WEIGHT = 0.11
_NEIGHBOUR_WEIGHT = 0.09
# Common senses have more links, so much of what neighbours say is in the prior already.
_NEIGHBOUR_WEIGHT_WITH_PRIOR = 0.018
_PRIOR_WEIGHT = 0.9

# These are near everything, so they are no evidence for other words.
_LIGHT_VERBS = "be", "have", "do"
_WIDEST_WINDOW = 100
_REASONS = 3
# Equal paths, added up in another order, must still tie.
_DECIMALS = 5


@dataclass(frozen=True, kw_only=True)
class Compact(Method):
    """Prefers the senses that best join a verb to its nouns, and each word to its neighbours."""

    name = "compact"
    links: tuple[Link, ...] = LINKS
    window: int = 8
    """How many words on each side count as neighbours. With 0, only verbs and their nouns count."""
    statistics: Path | None = None
    """A folder from ``polyseme statistics``, which weights the links and adds verb-to-noun ones."""
    parser: Parser = "word-order"
    prior: bool = True

    def __post_init__(self) -> None:
        check_parser(self.parser)
        if not isinstance(self.links, tuple | list) or not self.links:
            raise InputError(f"links is a tuple of one or more kinds of link, not {self.links!r}")
        for link in self.links:
            check_choice("each of links", link, Link)
        if not isinstance(self.window, int) or not 0 <= self.window <= _WIDEST_WINDOW:
            raise InputError(
                f"window must be a whole number from 0 to {_WIDEST_WINDOW}, not {self.window!r}"
            )
        if self.statistics is not None:
            statistics_file(self.statistics)

    @property
    def prior_weight(self) -> float:
        return _PRIOR_WEIGHT * self.prior

    def score(self, context: Context) -> Evidence:
        search = _Search(context, load_ontology(context.lexicon, self.links, self.statistics), self)
        weight = _NEIGHBOUR_WEIGHT_WITH_PRIOR if self.prior else _NEIGHBOUR_WEIGHT
        return Evidence(search.scores(weight), search.explain)


def tree_weights(*sides: Lengths) -> Lengths:
    """The weight of the lightest spanning tree for every choice of senses, with an axis a word.

    `sides` has the distances between the senses of two words, or for three words those of the
    first and second, the first and third, and the second and third.
    """
    if len(sides) == 1:
        return sides[0]
    ab, ac, bc = sides[0][:, :, None], sides[1][:, None, :], sides[2][None, :, :]
    weights: Lengths = np.minimum(ab + np.minimum(ac, bc), ac + bc)
    return weights


class _Search:
    """The distances that one context needs."""

    def __init__(self, context: Context, ontology: Ontology, method: Compact) -> None:
        self._context, self._window = context, method.window
        self._bounds = bounds_of(context.words.sizes)
        self._paths = Paths(ontology, context.synsets, LIMIT)
        self._undecided = undecided = context.wanted & (context.words.sizes > 1)
        light = [context.lexicon.entry(verb, "v") or -1 for verb in _LIGHT_VERBS]
        self._telling = ~np.isin(context.entries, light)
        triples = (t for t in syntax_of(context, method.parser).triples if self._telling[t.verb])
        clauses = ([w for w in (t.subject, t.verb, t.object) if w is not None] for t in triples)
        self._clauses = [words for words in clauses if words[1:] and undecided[words].any()]

    def scores(self, neighbour_weight: float) -> NDArray[np.float64]:
        """What each candidate's paths and trees save, against being unrelated to everything."""
        candidates, _, distances = self._neighbours
        scores = np.zeros(self._bounds[-1])
        scores += neighbour_weight * np.bincount(candidates, LIMIT - distances, len(scores))
        for words, sides in zip(self._clauses, self._sides, strict=True):
            saved = LIMIT * (len(words) - 1) - tree_weights(*sides)
            for axis, word in enumerate(words):
                others = tuple(other for other in range(len(words)) if other != axis)
                scores[self._senses(word)] += _CLAUSE_WEIGHT * saved.max(others)
        return scores.round(_DECIMALS)

    def explain(self, word: int, candidate: int) -> str:
        reasons = [*self._tree_reasons(word, candidate), *self._neighbour_reasons(candidate)]
        return "; ".join(list(dict.fromkeys(reasons))[:_REASONS]) or "no path leads from it"

    @cached_property
    def _neighbours(self) -> tuple[Places, Places, Lengths]:
        """Rows of a candidate, a word of another lemma near it, and how close that word gets."""
        bounds, entries, owners = self._bounds, self._context.entries, self._context.words.owners
        places = np.flatnonzero(self._undecided[owners])
        words = np.flatnonzero(self._telling & (self._window > 0))
        first = owners[places].searchsorted(words - self._window)
        end = owners[places].searchsorted(words + self._window, "right")
        queries = np.stack([bounds[words], bounds[words + 1], first, end], 1)
        distances = self._paths.nearest(queries, places)
        rows, query = spans(first, end)
        candidates, neighbours = places[rows], words[query]
        kept = (entries[owners[candidates]] != entries[neighbours]) & (distances < LIMIT)
        return candidates[kept], neighbours[kept], distances[kept]

    @cached_property
    def _sides(self) -> list[list[Lengths]]:
        """For each clause and each two of its words, the distances between their senses."""
        pairs = [pair for words in self._clauses for pair in combinations(words, 2)]
        firsts, seconds = np.array(pairs, np.intp).reshape(-1, 2).T
        bounds, sizes = self._bounds, self._context.words.sizes
        senses, pair = spans(bounds[firsts], bounds[firsts + 1])
        queries = np.stack(
            [senses, senses + 1, bounds[seconds[pair]], bounds[seconds[pair] + 1]], 1
        )
        distances = self._paths.nearest(queries, np.arange(bounds[-1]))
        blocks = iter(np.split(distances, (sizes[firsts] * sizes[seconds]).cumsum()))
        return [
            [next(blocks).reshape(sizes[first], -1) for first, _ in combinations(words, 2)]
            for words in self._clauses
        ]

    def _tree_reasons(self, word: int, candidate: int) -> Iterator[str]:
        """The branches of the lightest tree that includes the candidate."""
        for words, sides in zip(self._clauses, self._sides, strict=True):
            if word in words:
                trees, axis = tree_weights(*sides), words.index(word)
                own = np.take(trees, [candidate - self._bounds[word]], axis)
                senses = list(np.unravel_index(own.argmin(), own.shape))
                senses[axis] = candidate - self._bounds[word]
                places = self._bounds[words] + senses
                branches = sorted(
                    (side[senses[a], senses[b]], places[a], places[b])
                    for side, (a, b) in zip(sides, combinations(range(len(words)), 2), strict=True)
                )
                for distance, first, second in branches[: len(words) - 1]:
                    if distance < LIMIT:
                        yield self._route(first, second, distance)

    def _neighbour_reasons(self, candidate: int) -> Iterator[str]:
        candidates, neighbours, distances = self._neighbours
        own = np.flatnonzero(candidates == candidate)
        for row in own[distances[own].argsort(kind="stable")][:_REASONS]:
            senses = np.r_[self._senses(neighbours[row])]
            query = np.array([[candidate, candidate + 1, 0, len(senses)]])
            nearest = senses.item(self._paths.nearest(query, senses).argmin())
            yield self._route(candidate, nearest, distances[row])

    def _route(self, one: int, other: int, distance: float) -> str:
        lexicon, senses = self._context.lexicon, self._context.words.senses
        first, second = sorted((one, other))
        start, end = (Sense(lexicon, senses.item(place)).form for place in (first, second))
        between = self._paths.route(first, second)[1:-1]
        names = start, *(Synset(lexicon, synset).name for synset in between), end
        return f"{' > '.join(names).replace('_', ' ')} ({distance:.1f})"

    def _senses(self, word: int) -> slice:
        return slice(self._bounds[word], self._bounds[word + 1])
