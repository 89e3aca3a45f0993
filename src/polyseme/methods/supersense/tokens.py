"""A context's tokens as columns of numbers, from which features are made."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.context import Context
from polyseme.methods.supervised.tagging import Reading, read_tokens
from polyseme.methods.supervised.uses import code_of
from polyseme.text.tokens import TOKEN

COLUMNS = (*Reading._fields, "shape", "suffix", "prefix")

_RUN = re.compile(r"(.)\1+", re.S)


class Tokens(NamedTuple):
    spans: NDArray[np.intp]
    codes: NDArray[np.uint32]
    """A row a token: each of `COLUMNS`, hashed. Zero is nothing."""
    capitalised: NDArray[np.bool_]
    sentences: NDArray[np.intp]

    def column(self, name: str) -> NDArray[np.uint32]:
        return self.codes[:, COLUMNS.index(name)]

    def among(self, column: str, values: str) -> NDArray[np.bool_]:
        """Which tokens have one of these space-separated values."""
        return np.isin(self.column(column), list(map(code_of, values.split())))

    def covering(self, spans: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The first and last token of each span."""
        first = self.spans[:, 1].searchsorted(spans[:, 0], "right").clip(0, len(self.spans) - 1)
        return first, np.maximum(first, self.spans[:, 0].searchsorted(spans[:, 1]) - 1)


def tokens_of(context: Context) -> Tokens:
    matches = TOKEN.finditer(context.passage.text, context.start, context.end)
    found = [match for match in matches if not match[0].isspace()]
    forms = [match[0] for match in found]
    spans = np.array([match.span() for match in found], np.intp).reshape(-1, 2)
    rows = b"".join(map(_codes, forms, read_tokens(forms)))
    return Tokens(
        spans,
        np.frombuffer(rows, np.uint32).reshape(-1, len(COLUMNS)),
        np.array([form[0].isupper() for form in forms], np.bool_),
        context.sentence_starts.searchsorted(spans[:, 0], "right"),
    )


def word_shape(form: str) -> str:
    """Each character's class, with a star for a run: "Merrill" is "Xx*" and "3.14" is "d.d*"."""
    classes = (
        "X" if each.isupper() else "x" if each.isalpha() else "d" if each.isdigit() else each
        for each in form
    )
    return _RUN.sub(r"\1*", "".join(classes))


@lru_cache(1 << 16)
def _codes(form: str, reading: Reading) -> bytes:
    fields = *reading, word_shape(form), reading.word[-3:], reading.word[:3]
    return np.array(list(map(code_of, fields)), np.uint32).tobytes()
