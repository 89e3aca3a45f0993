"""Lists of lists and lists of strings, laid out as flat arrays that need no loading."""

from collections.abc import Iterable, Sequence, Sized
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Columns = dict[str, NDArray[Any]]


def starts_of(rows: Iterable[Sized]) -> NDArray[np.int32]:
    """Where each row begins once all are joined, and then where the last one ends."""
    return np.cumsum([0, *map(len, rows)], dtype=np.int32)


def spans(
    starts: NDArray[np.integer], ends: NDArray[np.integer]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Every position in the given ranges, and for each, which range it came from."""
    lengths = ends - starts
    owners = np.arange(len(starts)).repeat(lengths)
    return np.arange(len(owners)) + (ends - lengths.cumsum())[owners], owners


def gather(
    starts: NDArray[np.int32], rows: NDArray[np.integer]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The `spans` of some rows of a list of lists."""
    return spans(starts[rows], starts[rows + 1])


def pack_strings(name: str, strings: Iterable[str]) -> Columns:
    """The arrays that `Strings` reads."""
    encoded = [string.encode() for string in strings]
    return {
        f"{name}_text": np.frombuffer(b"".join(encoded), np.uint8),
        f"{name}_text_start": starts_of(encoded),
    }


def pack_hashed_strings(name: str, strings: Sequence[str]) -> Columns:
    """The arrays that `HashedStrings` reads."""
    # Under half full, so that linear probing meets an empty slot soon.
    slots = [-1] * (2 << len(strings).bit_length())
    mask = len(slots) - 1
    for index, string in enumerate(strings):
        if string:
            slot = crc32(string.encode()) & mask
            while slots[slot] >= 0:
                slot = (slot + 1) & mask
            slots[slot] = index
    return pack_strings(name, strings) | {f"{name}_slots": np.array(slots, np.int32)}


class Strings:
    """Strings by index."""

    def __init__(self, columns: Columns, name: str) -> None:
        self._text = columns[f"{name}_text"].data
        self._start = columns[f"{name}_text_start"].data

    def __getitem__(self, index: int) -> str:
        return str(self._text[self._start[index] : self._start[index + 1]], "utf-8")

    def lines(self, index: int) -> tuple[str, ...]:
        """A string that was stored as several joined by line feeds."""
        joined = self[index]
        return tuple(joined.split("\n")) if joined else ()


class HashedStrings(Strings):
    """Distinct strings by index, and indices by string."""

    def __init__(self, columns: Columns, name: str) -> None:
        super().__init__(columns, name)
        self._slots = columns[f"{name}_slots"].data
        self._mask = len(self._slots) - 1

    def find(self, string: str) -> int | None:
        """The index of `string`, if it is here. The empty string never is."""
        wanted = string.encode("utf-8", "surrogatepass")
        slots, start = self._slots, self._start
        slot = crc32(wanted) & self._mask
        while (index := slots[slot]) >= 0:
            if self._text[start[index] : start[index + 1]] == wanted:
                return index
            slot = (slot + 1) & self._mask
        return None
