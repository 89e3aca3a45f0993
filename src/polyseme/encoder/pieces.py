"""Word pieces of tokens, each marked with its token's letter case."""

import re
from array import array
from collections.abc import Iterator, Sequence
from copy import copy
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from polyseme.errors import ResourceError
from polyseme.lexicon.languages import ENGLISH
from polyseme.lexicon.orthography import UNSPACED
from polyseme.resources.memo import Memo
from polyseme.text.tokens import APOSTROPHES
from polyseme.text.windows import MAX_PIECES, Window, windows

LOWER, CAPITALISED, UPPER = range(3)
CASES = 4
"""A piece is stored as its id times this, plus its case."""

# A URL or a hash is context only, and its first pieces say what it is.
_MOST_PIECES = 10
_MOST_CHARACTERS = 100
_SELDOM_AFTER_A_SPACE = re.compile(rf"[\W_{UNSPACED}]")
_PLAIN_FORMS = {"“": '"', "”": '"', "``": '"', "''": '"', "…": "..."}
_PLAIN_APOSTROPHES = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))


class Pieces(NamedTuple):
    """One window as the encoder reads it."""

    codes: NDArray[np.int32]
    bounds: NDArray[np.intp]
    """Token `i` has the pieces from `bounds[i]` up to `bounds[i + 1]`."""


class Piecer:
    """Splits tokens with an encoder's WordPiece or SentencePiece vocabulary."""

    def __init__(self, tokenizer_file: Path) -> None:
        try:
            self._tokenizer = Tokenizer.from_file(str(tokenizer_file))
        except Exception as error:  # The library raises nothing more specific.
            raise ResourceError(f"cannot load {tokenizer_file}: {error}") from error
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._opening, self._closing = (
            array("i", [marker * CASES]).tobytes() for marker in self._tokenizer.encode("").ids
        )
        self._space = self._tokenizer.token_to_id("▁")
        self._language = ENGLISH
        self._codes = Memo(self._split)

    def for_language(self, language: str) -> "Piecer":
        other = copy(self)
        other._language = language
        return other

    def windows(self, text: str, limit: int = MAX_PIECES) -> Iterator[Window]:
        codes = self._codes
        return windows(text, lambda form: len(codes[form]) >> 2, limit, self._language)

    def pieces(self, forms: Sequence[str]) -> Pieces:
        """An empty form has no pieces, so its token gets the mean of the two on either side."""
        chunks = [self._opening, *map(self._codes.__getitem__, forms), self._closing]
        bounds = np.fromiter(map(len, chunks), np.intp, len(chunks) - 1).cumsum() >> 2
        return Pieces(np.frombuffer(b"".join(chunks), np.int32), bounds)

    def _split(self, form: str) -> bytes:
        if not form:
            return b""
        plain = _PLAIN_FORMS.get(form, form[:_MOST_CHARACTERS]).translate(_PLAIN_APOSTROPHES)
        # The tokenizer refuses lone surrogates. Invisible tokens read as a pause.
        ids = self._ids(plain.encode(errors="replace").decode()) or self._ids(
            "." if form.isspace() else ","
        )
        case = UPPER if form.isupper() and len(form) > 1 else int(form[0].isupper())
        return array("i", [piece * CASES + case for piece in ids[:_MOST_PIECES]]).tobytes()

    def _ids(self, form: str) -> list[int]:
        ids: list[int] = self._tokenizer.encode(form, add_special_tokens=False).ids
        # SentencePiece reads every form as if it followed a space.
        is_spaced = len(ids) > 1 and ids[0] == self._space
        return ids[1:] if is_spaced and _SELDOM_AFTER_A_SPACE.match(form) else ids
