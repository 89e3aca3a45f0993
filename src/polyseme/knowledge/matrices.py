"""Sparse matrices of 32-bit numbers, and the lexicon's relations as such."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from polyseme.errors import InputError, NotFoundError
from polyseme.lexicon import RELATIONS, Lexicon
from polyseme.lexicon.relations import relation_codes
from polyseme.lexicon.tables import gather


def sparse(
    rows: NDArray[np.integer],
    columns: NDArray[np.integer],
    values: NDArray[np.floating] | float,
    shape: tuple[int, int],
) -> csr_array:
    """A matrix from its cells, adding up any that repeat."""
    # With other types than the gloss table's, a product would first convert that whole table.
    cells = rows.astype(np.int32), columns.astype(np.int32)
    return csr_array((np.full(len(rows), values, np.float32), cells), shape)


def scaled(matrix: csr_array, power: float) -> csr_array:
    """Each row divided by that power of its length, so 1 gives unit vectors."""
    lengths = np.sqrt(mapped(matrix, np.square) @ np.ones(matrix.shape[1], np.float32))
    return mapped(matrix, lambda values: values / (lengths**power).repeat(np.diff(matrix.indptr)))


def mapped(
    matrix: csr_array, change: Callable[[NDArray[np.float32]], NDArray[np.floating]]
) -> csr_array:
    """A copy with its stored values changed."""
    values = change(matrix.data).astype(np.float32)
    return csr_array((values, matrix.indices.copy(), matrix.indptr.copy()), matrix.shape)


def rows_of(
    starts: NDArray[np.int32], items: NDArray[np.int32], rows: NDArray[np.integer], width: int
) -> csr_array:
    """Some rows of a list of lists, with 1 in the column of each item. None may repeat."""
    cells, owners = gather(starts, rows)
    bounds = owners.searchsorted(np.arange(len(rows) + 1)).astype(np.int32)
    return csr_array((np.ones(len(cells), np.float32), items[cells], bounds), (len(rows), width))


def followed(relations: Iterable[str]) -> NDArray[np.bool_]:
    """For each relation's code, whether it is one of these relations or groups of them."""
    if isinstance(relations, str) or not isinstance(relations, Iterable):
        raise InputError(f"relations is a tuple of names, such as ('hypernym',), not {relations!r}")
    chosen = np.zeros(len(RELATIONS), np.bool_)
    for name in relations:
        try:
            chosen[relation_codes(name)] = True
        except NotFoundError as error:
            raise InputError(str(error)) from None
    return chosen


def links(lexicon: Lexicon, synsets: NDArray[np.integer], chosen: NDArray[np.bool_]) -> csr_array:
    """A row for each of these synsets, with 1 for each synset that a chosen relation leads to."""
    arrays = lexicon.arrays
    every, owners = gather(arrays.link_start, synsets)
    kept = chosen[arrays.link_relation[every]]
    shape = len(synsets), lexicon.synset_count
    return mapped(sparse(owners[kept], arrays.link_target[every[kept]], 1, shape), np.sign)
