"""What speaks for and against merging two senses of one word."""

import gzip
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array
from sklearn.preprocessing import normalize

from polyseme.encoder.folder import HEADS, SENSES, find_model
from polyseme.encoder.sense_vectors import SenseVectors
from polyseme.knowledge.matrices import followed, links, sparse
from polyseme.lexicon import POS, RELATIONS, Lexicon
from polyseme.lexicon.tables import spans

Floats = NDArray[np.floating]

_NEIGHBOURS = RELATIONS[: RELATIONS.index("topic_domain")]
_PAIRS_AT_ONCE = 20_000
# A word with few senses says little about its rivals, so it gets this many typical ones too.
_TYPICAL_RIVALS = 4


class Pairs(NamedTuple):
    """Every two senses of one entry, by entry and then in the order of SciPy's `pdist`."""

    first: NDArray[np.intp]
    second: NDArray[np.intp]

    @classmethod
    def of(cls, lexicon: Lexicon) -> "Pairs":
        arrays = lexicon.arrays
        later, senses = spans(
            np.arange(lexicon.sense_count) + 1, arrays.entry_start[arrays.sense_entry + 1]
        )
        return cls(senses, later)


def pair_features(lexicon: Lexicon, pairs: Pairs, oxford_map: Path) -> dict[str, Floats]:
    """A number for each pair, by name. `oxford_map` is MASC's ``manual_map.txt.gz``."""
    arrays = lexicon.arrays
    synsets = arrays.sense_synset[pairs.first], arrays.sense_synset[pairs.second]
    vectors = _sense_vectors(lexicon)
    cosine = _products(vectors, *synsets)
    smoothed = normalize(vectors + normalize(_adjacency(lexicon, *_NEIGHBOURS) @ vectors))
    verb_groups = _adjacency(lexicon, "verb_group") + eye_array(lexicon.synset_count)
    oxford = _oxford_senses(lexicon, oxford_map)
    mapped = np.diff(oxford.indptr) > 0
    same_in_oxford = np.where(_cosines(oxford, *pairs) > 0, 1.0, -1.0)
    return {
        "cosine": cosine,
        "cosine with relatives": _products(smoothed, *synsets),
        "cosine with other senses": _mean_with_rivals(lexicon, pairs, cosine),
        "verb": 1.0 * (arrays.synset_pos[synsets[0]] == POS.index("v")),
        "verb group": 1.0 * (_cosines(verb_groups, *synsets) > 0),
        "shared frames": _cosines(_frames(lexicon), *arrays.sense_frames[np.stack(pairs)]),
        "same Oxford sense": same_in_oxford * (mapped[pairs.first] & mapped[pairs.second]),
    }


def never_merged(lexicon: Lexicon, pairs: Pairs) -> NDArray[np.bool_]:
    """Opposites, and pairs with a particular person or place: two Adamses are alike, not one."""
    first, second = lexicon.arrays.sense_synset[np.stack(pairs)]
    instances = np.diff(_adjacency(lexicon, "instance_hypernym").indptr) > 0
    opposed = _adjacency(lexicon, "antonym")[first, second] > 0
    apart: NDArray[np.bool_] = opposed | instances[first] | instances[second]
    return apart


def _sense_vectors(lexicon: Lexicon) -> Floats:
    """The accurate model's, read without its encoder, which would have to be downloaded."""
    folder = find_model("accurate")
    with np.load(folder / HEADS) as heads:
        step, lowest = (heads[name].astype(np.float32) for name in ("step", "lowest"))
    packed = SenseVectors(np.load(folder / SENSES), step, lowest)
    vectors: Floats = normalize(packed[np.arange(lexicon.synset_count)])
    return vectors


def _products(vectors: Floats, first: NDArray[np.int32], second: NDArray[np.int32]) -> Floats:
    blocks = (slice(at, at + _PAIRS_AT_ONCE) for at in range(0, len(first), _PAIRS_AT_ONCE))
    return np.concatenate([(vectors[first[b]] * vectors[second[b]]).sum(1) for b in blocks])


def _cosines(rows: csr_array, first: NDArray[np.integer], second: NDArray[np.integer]) -> Floats:
    unit = csr_array(normalize(rows))
    cosines: Floats = (unit[first] * unit[second]).sum(1)
    return cosines


def _mean_with_rivals(lexicon: Lexicon, pairs: Pairs, cosine: Floats) -> Floats:
    """How close the two are to the word's other senses, which makes their own closeness less."""
    totals = sum(np.bincount(side, cosine, lexicon.sense_count) for side in pairs)
    sizes = np.diff(lexicon.arrays.entry_start)[lexicon.arrays.sense_entry[pairs.first]]
    with_rivals = np.take(totals, pairs).mean(0) - cosine
    means: Floats = (with_rivals + _TYPICAL_RIVALS * cosine.mean()) / (sizes - 2 + _TYPICAL_RIVALS)
    return means


def _incidence(cells: list[tuple[int, int]], height: int) -> csr_array:
    rows, columns = np.array(cells).T
    return sparse(rows, columns, 1, (height, columns.max() + 1))


def _adjacency(lexicon: Lexicon, *relations: str) -> csr_array:
    return links(lexicon, np.arange(lexicon.synset_count), followed(relations))


def _frames(lexicon: Lexicon) -> csr_array:
    """A row for each set of verb frames, and a column for each frame."""
    count, numbers = int(lexicon.arrays.sense_frames.max()) + 1, dict[str, int]()
    cells = [
        (row, numbers.setdefault(frame, len(numbers)))
        for row in range(count)
        for frame in lexicon.frame_sets.lines(row)
    ]
    return _incidence(cells, count)


def _oxford_senses(lexicon: Lexicon, path: Path) -> csr_array:
    """A row for each sense, and a column for each Oxford dictionary sense that maps to it."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        cells = [
            (sense, column)
            for column, line in enumerate(lines)
            for sense in map(lexicon.sense_index, line.split()[1].split(","))
            if sense is not None
        ]
    return _incidence(cells, lexicon.sense_count)
