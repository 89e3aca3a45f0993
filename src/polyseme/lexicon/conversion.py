"""Counterparts in another inventory, found by sense key or by the interlingual index (ILI)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from polyseme.lexicon.records import ADJECTIVE, ADVERB, NOUN, VERB

if TYPE_CHECKING:
    from polyseme.lexicon.inventory import Lexicon

# The ILI began by numbering WordNet 3.0's synsets from 1, by offset, in this order.
_ILI_ORDER = (ADJECTIVE, ADVERB, VERB, NOUN)


def wordnet_ilis(synset_pos: NDArray[np.uint8]) -> NDArray[np.int32]:
    """The ILI number of each synset of WordNet 3.0."""
    in_order = np.concatenate([np.flatnonzero(synset_pos == pos) for pos in _ILI_ORDER])
    return in_order.argsort().astype(np.int32) + 1


class Interlingua:
    """A lexicon's ILI numbers, where 0 is none, and the way back from them."""

    def __init__(self, numbers: NDArray[np.int32]) -> None:
        self.numbers = numbers
        self._order = numbers.argsort(kind="stable")
        self._sorted = numbers[self._order]

    def synsets(self, number: int) -> list[int]:
        first, end = self._sorted.searchsorted(np.array([number, number + 1], np.int32))
        return self._order[first:end].tolist() if number else []

    def first_synsets(self, numbers: NDArray[np.int32]) -> NDArray[np.intp]:
        """A synset for each number, or -1."""
        places = self._sorted.searchsorted(numbers).clip(max=len(self._sorted) - 1)
        return np.where((self._sorted[places] == numbers) & (numbers > 0), self._order[places], -1)


def synset_by_keys(keys: Iterable[str], target: Lexicon) -> int | None:
    """The synset that holds more than half of those of these keys that `target` has."""
    senses = (target.sense_index(key) for key in keys)
    votes = Counter(target.arrays.sense_synset.item(s) for s in senses if s is not None)
    return next((synset for synset, count in votes.items() if 2 * count > votes.total()), None)


def counterparts(source: Lexicon, synset: int, keys: Iterable[str], target: Lexicon) -> list[int]:
    """The synsets of `target` for the same concept as one of `source`, which has these keys."""
    if source == target:
        return [synset]
    linked = target.interlingua.synsets(source.interlingua.numbers.item(synset))
    if len(linked) == 1 or (keyed := synset_by_keys(keys, target)) is None:
        return linked
    return [keyed]
