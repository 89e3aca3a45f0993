"""The plain articles of the Wikipedia Selection for Schools."""

import re
import tarfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

_SHORTEST_PARAGRAPH = 200
_BLANK_LINE = re.compile(r"\n\s*\n")
# The paragraph that names the related subjects would give away the article's label.
_BOILERPLATE = ("#copyright", "Related subjects", "Schools Wikipedia Selection")
_ENLARGE = "   Enlarge\n"


class Article(NamedTuple):
    name: str
    """The URL-encoded title, as ``categories.tsv`` writes it."""
    for_training: bool
    text: str
    """Title, headings, prose and tables, with blank lines between, and no subjects or licence."""


def is_for_training(file_name: str) -> bool:
    """Whether models may learn from this article. The other half is for testing classifiers."""
    return zlib.crc32(file_name.encode()) % 2 == 0


def read_articles(archive: Path) -> Iterator[Article]:
    """Every article, in the archive's order."""
    for name, body in _bodies(archive):
        kept = (
            paragraph
            for paragraph in _paragraphs(body.replace(_ENLARGE, "\n"))
            if paragraph and not any(words in paragraph for words in _BOILERPLATE)
        )
        # A picture's caption is given twice.
        text = "\n\n".join(dict.fromkeys(kept))
        yield Article(name.removesuffix(".txt"), is_for_training(name), text)


def read_training_articles(archive: Path) -> Iterator[list[str]]:
    """Each training article's prose paragraphs, without headings, tables or the licence."""
    for name, body in _bodies(archive):
        if is_for_training(name):
            yield [
                paragraph
                for paragraph in _paragraphs(body)
                if len(paragraph) >= _SHORTEST_PARAGRAPH
                and paragraph.endswith(".")
                and "Related subjects" not in paragraph
            ]


def _bodies(archive: Path) -> Iterator[tuple[str, str]]:
    with tarfile.open(archive) as files:
        for member in files:
            if file := files.extractfile(member):
                body = file.read().decode().partition("Retrieved from")[0]
                yield PurePosixPath(member.name).name, body


def _paragraphs(body: str) -> Iterator[str]:
    return (" ".join(block.split()) for block in _BLANK_LINE.split(body))
