"""The lexicon as a weighted graph, in which a short path means that two concepts go together.

A path's length is the sum of its links' steps and of the tolls of the synsets that it passes.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from polyseme.knowledge.gloss_links import collocation_links, gloss_links
from polyseme.knowledge.matrices import followed, links
from polyseme.knowledge.statistics import ConceptStatistics, statistics_file
from polyseme.lexicon import RELATIONS, Lexicon

Link = Literal["relations", "glosses", "collocations"]
LINKS: tuple[Link, ...] = get_args(Link)

# Two words are not related by both being slang, or British.
_RELATIONS = [name for name in RELATIONS if not name.startswith(("region", "usage"))]
# These were set on development documents. A step along one of WordNet's own relations is 1.
_LEARNED_STEP = 2.5
_WEAKEST_ARGUMENT = 0.1
_WIDEST_SPECIFICITY_GAP = 6


@dataclass(frozen=True, eq=False)
class Ontology:
    """Links by synset, in the layout that `gather` reads. Each is there in both directions."""

    start: NDArray[np.int32]
    target: NDArray[np.int32]
    length: NDArray[np.float32]
    """A link's own step, plus half the toll of each end."""
    toll: NDArray[np.float32]
    """A synset with many links is near everything, so passing it costs their number's logarithm."""


def load_ontology(
    lexicon: Lexicon, kinds: Iterable[Link] = LINKS, statistics: str | Path | None = None
) -> Ontology:
    """The process's one copy, with the statistics in that folder as they now are."""
    if statistics is None:
        return _loaded(lexicon, frozenset(kinds), None, 0)
    path = statistics_file(statistics).absolute()
    return _loaded(lexicon, frozenset(kinds), path.parent, path.stat().st_mtime_ns)


@lru_cache(4)
def _loaded(
    lexicon: Lexicon, kinds: frozenset[Link], folder: Path | None, written: int
) -> Ontology:
    return _build(lexicon, kinds, ConceptStatistics.load(folder, lexicon) if folder else None)


def _build(
    lexicon: Lexicon, kinds: frozenset[Link], statistics: ConceptStatistics | None
) -> Ontology:
    relations = followed(_RELATIONS if "relations" in kinds else ())
    own = links(lexicon, np.arange(lexicon.synset_count), relations)
    learned = csr_array(own.shape, dtype=np.float32)
    if "glosses" in kinds:
        learned += gloss_links(lexicon)
    if "collocations" in kinds:
        learned += collocation_links(lexicon)
    if statistics:
        learned += statistics.strengths["subject"] >= _WEAKEST_ARGUMENT
        learned += statistics.strengths["object"] >= _WEAKEST_ARGUMENT
    # The inverse of the step, so that of two links between the same synsets the shorter stays.
    closeness = own.maximum(learned.sign() / _LEARNED_STEP)
    closeness = csr_array(closeness.maximum(closeness.T))
    degrees = np.diff(closeness.indptr)
    source, target = np.arange(len(degrees)).repeat(degrees), closeness.indices
    steps = 1 / closeness.data
    if statistics:
        steps *= _stretch(statistics, source, target)
    toll = np.log1p(degrees, dtype=np.float32)
    length = (steps + (toll[source] + toll[target]) / 2).astype(np.float32)
    return Ontology(closeness.indptr.astype(np.int32), target.astype(np.int32), length, toll)


def _stretch(
    statistics: ConceptStatistics, source: NDArray[np.intp], target: NDArray[np.int32]
) -> NDArray[np.float64]:
    """A step is shorter between concepts that occur together, or that are equally specific."""
    gap = np.abs(statistics.specificities[source] - statistics.specificities[target])
    by_specificity = 0.5 + np.minimum(gap / _WIDEST_SPECIFICITY_GAP, 1)
    factors: NDArray[np.float64] = by_specificity * (
        1 - statistics.strengths["near"][source, target]
    )
    return factors
