"""Packing windows into fixed-size batches, with no padding to speak of."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from polyseme.encoder.base import POSITIONS
from polyseme.encoder.scoring import NULLS, QUERY
from polyseme.training.examples import Example

ROWS = 12
_OPEN_ROWS = 24
_NO_QUERIES = np.zeros((0, QUERY), np.float32)


class Packed(NamedTuple):
    codes: Tensor
    positions: Tensor
    starts: list[int]
    """Where each window begins, counting through the rows."""


class Batch(NamedTuple):
    """The examples' arrays end to end, their indices shifted to match."""

    first_piece: Tensor
    last_piece: Tensor
    first_token: Tensor
    last_token: Tensor
    labelled: Tensor
    rows: tuple[Tensor, Tensor, Tensor]
    synsets: Tensor
    synset_of: Tensor
    priors: Tensor
    styles: Tensor
    senses: Tensor
    cells: tuple[Tensor, Tensor]
    """Each candidate's place in a table with a row for each labelled token."""
    targets: Tensor
    """That table's targets, the ways to have no sense first."""
    soft: Tensor
    """Which labelled tokens have a teacher's labels."""
    queries: Tensor
    """The teacher's query for each of those."""


def fill_rows(lengths: Iterable[int]) -> Iterator[list[int]]:
    """Group windows, by number, into rows that are as full as a short look ahead allows."""
    rows: list[list[int]] = []
    free: list[int] = []
    for index, length in enumerate(lengths):
        row = next((row for row, room in enumerate(free) if room >= length), None)
        if row is None:
            if len(rows) == _OPEN_ROWS:
                fullest = free.index(min(free))
                del free[fullest]
                yield rows.pop(fullest)
            rows.append([index])
            free.append(POSITIONS - length)
        else:
            rows[row].append(index)
            free[row] -= length
    yield from rows


def pack(rows: Sequence[Sequence[NDArray[np.int32]]]) -> Packed:
    codes = np.zeros((len(rows), POSITIONS), np.int64)
    positions = np.zeros_like(codes)
    starts = []
    for number, row in enumerate(rows):
        column = 0
        for window in row:
            codes[number, column : column + len(window)] = window
            positions[number, column : column + len(window)] = np.arange(len(window))
            starts.append(number * POSITIONS + column)
            column += len(window)
    return Packed(torch.from_numpy(codes), torch.from_numpy(positions), starts)


def collate(placed: Sequence[tuple[Example, int]]) -> Batch:
    """Join examples, each given with the position at which its window was packed."""
    examples = [example for example, _ in placed]

    def join(arrays: Iterable[NDArray[np.generic]]) -> Tensor:
        joined = torch.from_numpy(np.concatenate(list(arrays)))
        return joined if joined.is_floating_point() else joined.long()

    def shifted(arrays: Iterable[NDArray[np.intp]], sizes: Iterable[int]) -> Tensor:
        shifts = np.cumsum([0, *sizes])
        return join(array + shift for array, shift in zip(arrays, shifts, strict=False))

    bounds = [e.pieces.bounds + start for e, start in placed]
    token_counts = [len(bound) - 1 for bound in bounds]
    first_token = shifted((e.candidates.first for e in examples), token_counts)
    labelled = shifted((e.tokens for e in examples), token_counts)
    reading = shifted(
        (e.features.reading for e in examples), (len(e.candidates.first) for e in examples)
    )
    row = torch.searchsorted(labelled, first_token[reading])
    column = NULLS + torch.arange(len(row)) - torch.searchsorted(row, row)
    targets = torch.zeros(len(labelled), int(column.max()) + 1 if len(row) else NULLS)
    targets[:, :NULLS] = join(e.null_targets for e in examples)
    targets[row, column] = join(e.targets for e in examples)
    synsets, synset_of = torch.unique(
        join(e.features.synset for e in examples), return_inverse=True
    )
    return Batch(
        first_piece=join(bound[:-1] for bound in bounds),
        last_piece=join(bound[1:] - 1 for bound in bounds),
        first_token=first_token,
        last_token=shifted((e.candidates.last for e in examples), token_counts),
        labelled=labelled,
        rows=(
            reading,
            join(e.features.form_class for e in examples),
            join(e.features.case_class for e in examples),
        ),
        synsets=synsets,
        synset_of=synset_of,
        priors=join(e.priors for e in examples),
        styles=join(np.full(len(e.targets), e.style) for e in examples),
        senses=join(e.candidates.senses for e in examples),
        cells=(row, column),
        targets=targets,
        soft=join(np.full(len(e.tokens), e.queries is not None) for e in examples).bool(),
        queries=join([_NO_QUERIES, *(e.queries for e in examples if e.queries is not None)]),
    )
