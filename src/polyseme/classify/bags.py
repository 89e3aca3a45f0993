"""Documents as counts of terms, concepts or spellings, and those counts as TF-IDF matrices."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from polyseme.classify.readings import WORD, Reading, without_noise
from polyseme.knowledge.matrices import scaled, sparse
from polyseme.lexicon import wordnet
from polyseme.lexicon.tables import gather, starts_of

Floats = NDArray[np.float32]

_SHARE_A_LEVEL_UP = 0.5
_SPACE = ord(" ")


class Bags(NamedTuple):
    """Each document's distinct keys with their counts, end to end."""

    starts: NDArray[np.integer]
    keys: NDArray[np.integer]
    counts: NDArray[Any]

    @classmethod
    def of(cls, documents: Iterable[tuple[NDArray[np.integer], NDArray[Any]]]) -> Self:
        rows = [(keys, counts.astype(np.float32)) for keys, counts in documents]
        keys, counts = zip((np.zeros(0, np.uint32), np.zeros(0, np.float32)), *rows, strict=True)
        return cls(starts_of(keys[1:]), np.concatenate(keys), np.concatenate(counts))


def term_bags(readings: Sequence[Reading]) -> Bags:
    return Bags.of(reading.terms for reading in readings)


def concept_bags(readings: Sequence[Reading], hypernyms: int = 0) -> Bags:
    """Synsets. A word counts by its confidence, and half as much at each level of hypernyms."""
    lexicon, (words, rows) = wordnet(), words_of(readings)
    arrays, width = lexicon.arrays, lexicon.synset_count
    synsets = arrays.sense_synset[words["sense"]]
    used = np.unique(synsets)
    cells, owners = gather(arrays.ancestor_start, used)
    ancestors, levels = arrays.ancestor[cells], arrays.ancestor_distance[cells].astype(np.int32)
    near = (levels <= hypernyms) & (ancestors < width)  # Beyond that lie the virtual roots.
    shares = _SHARE_A_LEVEL_UP ** levels[near]
    above = sparse(used[owners[near]], ancestors[near], shares, (width, width))
    counts = sparse(rows, synsets, words["confidence"], (len(readings), width)) @ above
    counts.sort_indices()
    return Bags(counts.indptr, counts.indices, counts.data)


def spelling_bags(readings: Sequence[Reading]) -> Bags:
    """Runs of four bytes within a word, which catch jargon, misspellings and punctuation."""
    return Bags.of(np.unique(_runs(reading.text), return_counts=True) for reading in readings)


def _runs(text: str) -> NDArray[np.uint32]:
    spaced = f" {' '.join(without_noise(text).lower().split())} ".encode(errors="replace")
    codes = np.frombuffer(spaced, np.uint8).astype(np.uint32)
    first, second, third, fourth = codes[:-3], codes[1:-2], codes[2:-1], codes[3:]
    runs = first << 24 | second << 16 | third << 8 | fourth
    within: NDArray[np.uint32] = runs[(second != _SPACE) & (third != _SPACE)]
    return within


def words_of(readings: Sequence[Reading]) -> tuple[NDArray[Any], NDArray[np.intp]]:
    """All the tagged words, and the document of each."""
    stored = [reading.words.tobytes() for reading in readings]  # Joins faster than records do.
    rows = np.arange(len(readings)).repeat([len(reading.words) for reading in readings])
    return np.frombuffer(b"".join(stored), WORD), rows


class Vocabulary(NamedTuple):
    """The keys that have a column, in order, and the inverse document frequency of each."""

    keys: NDArray[np.integer]
    rarity: Floats

    @classmethod
    def fit(cls, bags: Bags, fewest: int = 1, most: int | None = None) -> Self:
        """The `most` commonest keys among those in at least the `fewest` documents."""
        keys, documents = np.unique(bags.keys, return_counts=True)
        kept = np.sort(np.argsort(-documents, kind="stable")[:most])
        kept = kept[documents[kept] >= fewest]
        rarity = 1 + np.log(len(bags.starts) / (1 + documents[kept]), dtype=np.float32)
        return cls(keys[kept], rarity)

    def select(self, columns: NDArray[np.intp]) -> Self:
        return self._replace(keys=self.keys[columns], rarity=self.rarity[columns])

    def matrix(self, bags: Bags) -> csr_array:
        """A unit row for each document, in which counts above one grow by their logarithm."""
        shape = len(bags.starts) - 1, len(self.keys)
        if not len(self.keys):
            return csr_array(shape, dtype=np.float32)
        columns = self.keys.searchsorted(bags.keys).astype(np.int32).clip(max=shape[1] - 1)
        (known,) = (self.keys[columns] == bags.keys).nonzero()
        columns, counts = columns[known], bags.counts[known]
        values = np.where(counts > 1, 1 + np.log(counts), counts) * self.rarity[columns]
        starts = known.searchsorted(bags.starts).astype(np.int32)
        return scaled(csr_array((values, columns, starts), shape), 1)


def side_by_side(*blocks: csr_array) -> csr_array:
    return hstack(blocks, format="csr", dtype=np.float32)
