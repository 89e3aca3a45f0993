"""The one feature extractor. A feature is the hash of a template and of what fills it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.encoder.model import Vectors
from polyseme.methods.supervised.tagging import Reading
from polyseme.methods.supervised.templates import SEARCHES, SLOTS, TEMPLATES
from polyseme.methods.supervised.uses import REACH, Corpus, code_of

_SALTS = np.array([code_of(template.name) for template in TEMPLATES], np.uint64)
_NUMBERS = np.arange(len(TEMPLATES), dtype=np.uint8)
_TEMPLATE_BITS = np.uint64(8)
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_PLACE_OF_SLOT = {slot: place for place, slot in enumerate(SLOTS)}
_FIELD = Reading._fields.index
_SEARCHED_TOKENS = 7


class Features(NamedTuple):
    """A row for each use, and a column for each of its features."""

    ids: NDArray[np.uint64]
    """Zero is no feature."""
    templates: NDArray[np.uint8]
    vectors: Vectors
    corpus: Corpus
    uses: NDArray[np.intp]
    slots: NDArray[np.int32]
    """The token in each of `SLOTS`."""

    def describe(self, row: int, column: int) -> str:
        template, readings = TEMPLATES[int(self.templates[row, column])], self.corpus.readings
        values = [
            readings[self.slots[row, _PLACE_OF_SLOT[slot]], _FIELD(field)]
            for slot, field in template.parts
        ]
        return template.describe(values)


def extract(corpus: Corpus, uses: NDArray[np.intp] | None = None) -> Features:
    """The features of these uses, or of all."""
    uses = np.arange(len(corpus.spans)) if uses is None else uses
    windows = corpus.windows(uses)
    slots = np.hstack([windows, _search(corpus, windows)])
    hashes = np.tile(_SALTS, (len(uses), 1))
    filled = np.zeros(hashes.shape, np.bool_)
    for templates, places, fields in _PARTS:
        codes = corpus.codes[slots[:, places], fields]
        hashes[:, templates] = (hashes[:, templates] * _MIXER + codes) * _MIXER
        filled[:, templates] |= codes > 0
    # Sorted with its template in the low bits, a repeated word follows its nearest occurrence.
    keys = np.sort((hashes >> _TEMPLATE_BITS << _TEMPLATE_BITS) * filled + _NUMBERS)
    ids = keys >> _TEMPLATE_BITS
    ids[:, 1:] *= ids[:, 1:] != ids[:, :-1]
    vectors = corpus.vectors[uses].astype(np.float32)
    return Features(ids, keys.astype(np.uint8), vectors, corpus, uses, slots)


def _search(corpus: Corpus, windows: NDArray[np.int32]) -> NDArray[np.int32]:
    """The token that each of `SEARCHES` finds."""
    tokens = windows[:, _SEARCHED]
    tags = corpus.codes[tokens, _FIELD("tag")][..., None]
    found = (tags == _SOUGHT).any(-1) & ((tags == _STOPS).any(-1).cumsum(-1) == 0)
    # Rightwards, the last of a run is its head: "tomato soup", "was eaten".
    found[:, :, :-1] &= ~(found[:, :, 1:] & _TO_THE_HEAD)
    nearest: NDArray[np.int32] = (tokens * (found & (found.cumsum(-1) == 1))).sum(-1, np.int32)
    return nearest


def _parts(number: int) -> NDArray[np.intp]:
    """The templates that have a part of this number, and that part's slot and field."""
    rows = [(at, *one.parts[number]) for at, one in enumerate(TEMPLATES) if len(one.parts) > number]
    return np.array([(at, _PLACE_OF_SLOT[slot], _FIELD(field)) for at, slot, field in rows]).T


def _tag_codes(rows: list[tuple[str, ...]]) -> NDArray[np.uint32]:
    width = max(map(len, rows))
    return np.array([[np.resize(list(map(code_of, row)), width)] for row in rows], np.uint32)


_PARTS = [_parts(number) for number in range(max(len(one.parts) for one in TEMPLATES))]
_SEARCHED = REACH + np.outer([one.step for one in SEARCHES], range(1, _SEARCHED_TOKENS + 1))
_SOUGHT = _tag_codes([one.tags for one in SEARCHES])
_STOPS = _tag_codes([one.stops for one in SEARCHES])
_TO_THE_HEAD = np.array([[one.name in ("noun after", "verb after")] for one in SEARCHES])
