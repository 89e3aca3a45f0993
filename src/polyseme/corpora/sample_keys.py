"""The items, labels and key files of Senseval's lexical samples."""

import re
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Final

from polyseme.corpora.files import StrPath, error_at, read_lines
from polyseme.corpora.tagsets import wordnet_pos

NOT_SENSES: Final = ("P", "U")
"""Senseval's labels for a proper name and for a use that no sense fits."""

Keys = dict[tuple[str, str], tuple[str, ...]]
"""The labels of each instance, by its `key_of`."""

_ITEM = re.compile(r"(.+)[.-]([nvarj])", re.I)
_NAMES_ITS_WORD = re.compile(r"[^\W\d]{2,}[.-]")
_WEIGHT = re.compile(r"/[\d.]+$")


def read_sample_keys(path: StrPath, encoding: str | None = None) -> Keys:
    """Read lines of ``word id label...``, without any label's ``/weight`` or a ``!! comment``."""
    keys: Keys = {}
    for line_number, line in read_lines(path, encoding):
        fields = line.partition("!!")[0].split()
        if len(fields) >= 3:
            key = key_of(*fields[:2])
            labels = (_WEIGHT.sub("", label) for label in fields[2:])
            keys[key] = senses_first(chain(keys.get(key, ()), labels))
        elif fields:
            raise error_at(path, line_number, "expected a word, an instance id and then labels")
    return keys


def sample_keys_beside(data: Path) -> Path | None:
    """``NAME.key`` for ``NAME``, ``NAME.xml`` or the like, with or without ``.gz``."""
    name = data.name.removesuffix(".gz")
    names = (stem + ending for stem in (name, Path(name).stem) for ending in (".key", ".key.gz"))
    return next(filter(Path.is_file, map(data.with_name, names)), None)


def key_of(item: str, id: str) -> tuple[str, str]:
    """What tells instances apart. An id that names its word needs no item, which may be misspelt.

    Senseval-2's keys have ``colorless`` for the item ``colourless.a``.
    """
    return "" if _NAMES_ITS_WORD.match(id) else word_and_pos(item)[0], id


def word_and_pos(item: str) -> tuple[str, str | None]:
    """Split ``bank.n`` or ``bank-n``. Some files omit the part of speech."""
    found = _ITEM.fullmatch(item)
    return (found[1], wordnet_pos(found[2])) if found else (item, None)


def senses_first(labels: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(dict.fromkeys(labels), key=NOT_SENSES.__contains__))
