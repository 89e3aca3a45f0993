"""Sentences with their target in square brackets, one a line after its label and a tab."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

from polyseme.corpora.tagged import Kind, Label, TaggedText

_TARGET = re.compile(r"\[([^\]]+)\]")
_KINDS: dict[str, Kind] = {kind: kind for kind in get_args(Kind)}


def read_written(path: Path) -> Iterator[TaggedText]:
    """A label is a sense key or a `Kind`. A split phrasal verb has two pairs of brackets."""
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            continue
        label, marked = line.split("\t")
        spans = [
            (match.start() - 2 * index, match.end() - 2 * index - 2)
            for index, match in enumerate(_TARGET.finditer(marked))
        ]
        if label in _KINDS:
            labels = tuple(Label(*span, _KINDS[label]) for span in spans)
        else:
            labels = (Label(*spans[0], "sense", (label,)),)
        yield TaggedText(_TARGET.sub(r"\1", marked), labels, label)
