"""Telling the formats of sense-tagged corpora apart, since their file names seldom do."""

import re
from itertools import islice
from pathlib import Path
from typing import Literal

from polyseme.corpora.files import StrPath
from polyseme.corpora.lexical_sample import is_sample_file, is_table_row
from polyseme.corpora.markup import archive_texts, is_archive, markup_lines
from polyseme.corpora.semcor import is_semcor_file

Annotated = Literal["unified", "senseval", "semcor"]

_FORMAT_OF_TAG: dict[str, Annotated] = {
    "text": "unified",
    "lexelt": "senseval",
    "contextfile": "semcor",
}
_TELLING_TAG = re.compile(rf"<({'|'.join(_FORMAT_OF_TAG)})[\s>]", re.I)
_OPENING_LINES = 1_000


def annotated_format(path: StrPath, encoding: str | None = None) -> Annotated | None:
    """The format that a file's opening lines show. A pipe is not looked into, so has none."""
    if Path(path).is_dir():
        return "semcor"
    if not Path(path).is_file():
        return None
    if is_archive(path):
        texts = archive_texts(path, lambda name: is_sample_file(name) or is_semcor_file(name))
        return next(filter(None, (_format_of(text) for _, text in texts)), None)
    lines = islice(markup_lines(path, encoding), _OPENING_LINES)
    return next(filter(None, (_format_of(line) for _, line in lines)), None)


def _format_of(text: str) -> Annotated | None:
    if tag := _TELLING_TAG.search(text):
        return _FORMAT_OF_TAG[tag[1].lower()]
    return "senseval" if is_table_row(text) else None
