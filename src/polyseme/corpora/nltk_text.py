"""The Brown and Reuters corpora as plain text, from the archives that NLTK distributes."""

import html
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from polyseme.text.detokenise import detokenise
from polyseme.text.passage import Passage

_BROWN_FILE = re.compile(r"brown/(c[a-r]\d\d)")
_REUTERS_FILE = re.compile(r"reuters/((?:training|test)/\d+)")
_REUTERS_PARAGRAPH = re.compile(r"\n {4,}")


def read_brown(archive: Path) -> Iterator[Passage]:
    """Each document, with an id such as ``ca01`` and blank lines between paragraphs."""
    for name, body in _files(archive, _BROWN_FILE):
        paragraphs = (
            detokenise(token.rpartition("/")[0] for token in block.split())[0]
            for block in body.split("\n\n\n")
        )
        yield Passage("\n\n".join(filter(None, paragraphs)), name)


def read_reuters(archive: Path) -> Iterator[Passage]:
    """Each story, with an id such as ``test/14826`` and blank lines between paragraphs."""
    for name, body in _files(archive, _REUTERS_FILE):
        headline, _, story = html.unescape(body).partition("\n")
        paragraphs = (" ".join(p.split()) for p in [headline, *_REUTERS_PARAGRAPH.split(story)])
        yield Passage("\n\n".join(filter(None, paragraphs)), name)


def _files(archive: Path, pattern: re.Pattern[str]) -> Iterator[tuple[str, str]]:
    with zipfile.ZipFile(archive) as files:
        for name in sorted(files.namelist()):
            if match := pattern.fullmatch(name):
                yield match[1], files.read(name).decode("latin-1")
