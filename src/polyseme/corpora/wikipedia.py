"""The plain articles of the Wikipedia Selection for Schools."""

import re
import tarfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

_SHORTEST_PARAGRAPH = 200


def is_for_training(file_name: str) -> bool:
    """Whether models may learn from this article. The other half is for testing classifiers."""
    return zlib.crc32(file_name.encode()) % 2 == 0


def read_training_articles(archive: Path) -> Iterator[list[str]]:
    """Each training article's prose paragraphs, without headings, tables or the licence."""
    with tarfile.open(archive) as files:
        for member in files:
            name = PurePosixPath(member.name).name
            if is_for_training(name) and (file := files.extractfile(member)):
                body = file.read().decode().partition("Retrieved from")[0]
                paragraphs = (" ".join(block.split()) for block in re.split(r"\n\s*\n", body))
                yield [
                    paragraph
                    for paragraph in paragraphs
                    if len(paragraph) >= _SHORTEST_PARAGRAPH
                    and paragraph.endswith(".")
                    and "Related subjects" not in paragraph
                ]
