"""How often a corpus uses each concept, and which concepts it uses together."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple, Self, get_args

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from polyseme.errors import InputError, ResourceError
from polyseme.knowledge.table_file import opened_table, write_table
from polyseme.lexicon import Lexicon, Synset, wordnet
from polyseme.resources.atomic import writing

FORMAT = 1
FILE_NAME = "statistics.npz"

Pairing = Literal["near", "subject", "object"]
"""Two concepts close together in one sentence; a verb and its subject; a verb and its object."""
PAIRINGS: tuple[Pairing, ...] = get_args(Pairing)

_SPARSE_PARTS = ("data", "indices", "indptr")


class Associate(NamedTuple):
    synset: Synset
    pairs: int
    strength: float


@dataclass(frozen=True, eq=False, repr=False)
class ConceptStatistics:
    """Counts by synset. Those of a corpus's shards add up, with ``+``, to the corpus's own."""

    lexicon: Lexicon
    documents: int
    uses: NDArray[np.int64]
    document_counts: NDArray[np.int64]
    """How many documents use each synset."""
    pairs: dict[Pairing, csr_array]
    """Counts of pairs of synsets. "near" is symmetric, and in the others a row is a verb."""

    def frequency(self, synset: Synset) -> int:
        return int(self.uses[synset.index])

    def specificity(self, synset: Synset) -> float:
        """Minus the logarithm of the share of uses that are of this concept or a narrower one."""
        return float(self.specificities[synset.index])

    def cooccurrence(self, first: Synset, second: Synset, pairing: Pairing = "near") -> int:
        return int(self._counts(pairing)[first.index, second.index])

    def associates(
        self, synset: Synset, pairing: Pairing = "near", top: int = 10
    ) -> list[Associate]:
        """The concepts that go with this one more than chance would have it, strongest first."""
        counts = self._counts(pairing)
        row = slice(*counts.indptr[synset.index : synset.index + 2])
        others, pairs = counts.indices[row], counts.data[row]
        strengths = self.strengths[pairing].data[row]
        return [
            Associate(Synset(self.lexicon, int(others[at])), int(pairs[at]), float(strengths[at]))
            for at in np.argsort(-strengths, kind="stable")[:top]
            if strengths[at] > 0
        ]

    @cached_property
    def specificities(self) -> NDArray[np.float64]:
        """Every synset's. One more use of each keeps it finite for concepts that never occur."""
        arrays, weights = self.lexicon.arrays, self.uses + 1.0
        below = np.bincount(arrays.ancestor, weights.repeat(np.diff(arrays.ancestor_start)))
        totals = np.bincount(arrays.synset_pos, weights)[arrays.synset_pos]
        specificities: NDArray[np.float64] = np.log(totals / below[: len(weights)])
        return specificities

    @cached_property
    def strengths(self) -> dict[Pairing, csr_array]:
        """For each counted pair, from 0 for chance or less to 1 for never apart."""
        return {pairing: _strengths(counts) for pairing, counts in self.pairs.items()}

    def __add__(self, other: Self) -> Self:
        if not isinstance(other, ConceptStatistics):
            return NotImplemented
        if other.lexicon != self.lexicon:
            raise InputError("statistics of different lexicons cannot be added")
        return type(self)(
            self.lexicon,
            self.documents + other.documents,
            self.uses + other.uses,
            self.document_counts + other.document_counts,
            {pairing: self.pairs[pairing] + other.pairs[pairing] for pairing in PAIRINGS},
        )

    def save(self, folder: str | Path) -> None:
        """Write one file in `folder`, which is made if need be. Its other files are left alone."""
        arrays = {
            f"{pairing}_{part}": getattr(counts, part)
            for pairing, counts in self.pairs.items()
            for part in _SPARSE_PARTS
        }
        arrays |= {name: getattr(self, name) for name in ("documents", "uses", "document_counts")}
        with writing(folder):
            Path(folder).mkdir(exist_ok=True)
        write_table(Path(folder, FILE_NAME), FORMAT, self.lexicon, arrays)

    @classmethod
    def load(cls, folder: str | Path, lexicon: Lexicon | None = None) -> Self:
        lexicon = lexicon or wordnet()
        size = lexicon.synset_count
        with opened_table(statistics_file(folder), FORMAT, lexicon) as arrays:
            pairs = {
                pairing: csr_array(
                    tuple(arrays[f"{pairing}_{part}"] for part in _SPARSE_PARTS), (size, size)
                )
                for pairing in PAIRINGS
            }
            for counts in pairs.values():
                counts.check_format()
            uses, document_counts = (arrays[n].reshape(size) for n in ("uses", "document_counts"))
            return cls(lexicon, int(arrays["documents"]), uses, document_counts, pairs)

    def _counts(self, pairing: Pairing) -> csr_array:
        if pairing not in PAIRINGS:
            raise InputError(f"pairing is one of {', '.join(PAIRINGS)}, not {pairing!r}")
        return self.pairs[pairing]

    def __repr__(self) -> str:
        return f"<ConceptStatistics of {self.uses.sum():,} uses in {self.documents:,} documents>"


def statistics_file(folder: str | Path) -> Path:
    path = Path(folder, FILE_NAME)
    if not path.is_file():
        raise ResourceError(f"{folder} holds no statistics; make them with: polyseme statistics")
    return path


def _strengths(counts: csr_array) -> csr_array:
    """Normalised pointwise mutual information, shrunk for pairs that were seen only a few times."""
    seen, total = counts.data.astype(np.float64), float(counts.sum())
    row_totals = counts.sum(1).astype(np.float64).repeat(np.diff(counts.indptr))
    information = np.log(seen * total / (row_totals * counts.sum(0)[counts.indices]))
    strengths = (information / np.log((total + 1) / seen)).clip(0, 1) * seen / (seen + 1)
    return csr_array((strengths.astype(np.float32), counts.indices, counts.indptr), counts.shape)
