"""The corpus that a command's paths stand for."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tarfile import TarError
from zipfile import BadZipFile

from polyseme.corpora.files import StrPath, check_readable
from polyseme.corpora.folders import read_labelled
from polyseme.corpora.inputs import InputOptions
from polyseme.corpora.nltk_text import read_brown, read_reuters
from polyseme.corpora.wikipedia import Article, read_articles
from polyseme.errors import InputError
from polyseme.resources.catalog import locate
from polyseme.signatures.index import INDEX_FILE, Index, Texts
from polyseme.text.passage import Passage

WIKIPEDIA = "wikipedia"
_ARCHIVES: dict[str, Callable[[Path], Iterator[Article | Passage]]] = {
    "plaintext_articles.tar.gz": read_articles,
    "brown.zip": read_brown,
    "reuters.zip": read_reuters,
}


def open_corpus(paths: Sequence[StrPath], options: InputOptions | None = None) -> Texts | Index:
    """The index in a folder of signatures, or else the texts of files, folders and archives."""
    paths = [locate(path) if path == WIKIPEDIA else path for path in paths]
    for path in paths:
        check_readable(path)
        if Path(path, INDEX_FILE).is_file():
            if len(paths) > 1:
                raise InputError(
                    f"{path} is already indexed, and cannot be joined with other input"
                )
            return Index(Path(path))
    return (text for path in paths for text in _texts(path, options))


def _texts(path: StrPath, options: InputOptions | None) -> Iterator[str]:
    if read := _ARCHIVES.get(Path(path).name):
        try:
            yield from (document.text for document in read(Path(path)))
        except (TarError, BadZipFile, EOFError, UnicodeError) as error:
            raise InputError(f"{os.fspath(path)} is damaged: {error}") from error
    else:
        yield from (passage.text for passage in read_labelled([path], options))
