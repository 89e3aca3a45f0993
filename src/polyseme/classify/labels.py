"""Checking and numbering the labels that callers give."""

from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from polyseme.errors import InputError

MAX_CLASSES = 1_000
UNLABELLED = -1


class Labels(NamedTuple):
    classes: NDArray[Any]
    """The distinct labels, sorted."""
    numbers: NDArray[np.intp]
    """Each document's place in `classes`, or `UNLABELLED`."""

    @classmethod
    def of(cls, labels: Iterable[Any] | None, documents: int, more_unlabelled: int = 0) -> Self:
        """None, NaN and, as in scikit-learn, the number -1 mark a document as unlabelled."""
        if isinstance(labels, str) or not isinstance(labels, Iterable):
            raise InputError("give a list of labels, one for each document")
        listed = list(labels)
        if len(listed) != documents:
            raise InputError(f"there are {documents} documents but {len(listed)} labels")
        rows = [row for row, label in enumerate(listed) if _is_given(label)]
        given = [listed[row] for row in rows]
        if len({isinstance(label, str) for label in given}) > 1:
            raise InputError("labels must be all strings or all whole numbers")
        classes, places = np.unique(given, return_inverse=True)
        if len(classes) < 2:
            found = f"all are labelled {classes.item()!r}" if given else "none has a label"
            raise InputError(f"training needs documents of at least two classes, but {found}")
        if len(classes) > MAX_CLASSES:
            raise InputError(f"there are {len(classes):,} classes; the limit is {MAX_CLASSES:,}")
        numbers = np.full(documents + more_unlabelled, UNLABELLED, np.intp)
        numbers[rows] = places
        return cls(classes, numbers)

    @property
    def rows(self) -> NDArray[np.intp]:
        """The labelled documents."""
        return np.flatnonzero(self.numbers != UNLABELLED)

    @property
    def indicators(self) -> NDArray[np.float32]:
        """A row for each labelled document, with 1 in the column of its class."""
        return np.eye(len(self.classes), dtype=np.float32)[self.numbers[self.rows]]


def _is_given(label: object) -> bool:
    if label is None or isinstance(label, str):
        return label is not None
    if isinstance(label, Real) and np.isnan(float(label)):
        return False
    if isinstance(label, Integral | np.bool_) or (isinstance(label, Real) and label % 1 == 0):
        return bool(label != UNLABELLED)
    raise InputError(f"a label is one string or whole number, not {label!r:.60}")
