"""Labelled documents from a folder per class."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from polyseme.corpora.files import STDIN, StrPath
from polyseme.corpora.inputs import InputOptions, read_passages
from polyseme.errors import InputError
from polyseme.text.passage import Passage

# What Windows and macOS leave in folders and archives, besides hidden files.
_CLUTTER = frozenset(["thumbs.db", "desktop.ini", "__macosx"])


def read_labelled(
    paths: Iterable[StrPath], options: InputOptions | None = None
) -> Iterator[Passage]:
    """As `read_passages`, but a path may be a folder, whose subfolders label the files in them.

    The file ``sci/space/1.txt`` has the label ``sci.space``.
    """
    topics: tuple[str, ...] = ()

    def files() -> Iterator[StrPath]:
        nonlocal topics
        for path in paths:
            is_folder = os.fspath(path) != STDIN and Path(path).is_dir()
            for file in files_under(Path(path)) if is_folder else [path]:
                topics = Path(file).relative_to(path).parts[:-1]
                yield file

    for passage in read_passages(files(), options):  # It opens a file only when the last has ended.
        label = os.fsencode(".".join(topics)).decode(errors="replace")
        yield replace(passage, label=label) if label else passage


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name.lower() in _CLUTTER


def files_under(folder: Path, depth: int = 0) -> Iterator[Path]:
    """The files in a folder and its subfolders, sorted, without hidden ones."""
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"cannot read {folder}: {error.strerror}") from error
    for entry in entries:
        if is_clutter(entry.name):
            continue
        if entry.is_dir():
            if any(map(entry.samefile, entry.parents[: depth + 1])):
                raise InputError(f"{entry} links back to a folder that holds it")
            yield from files_under(entry, depth + 1)
        elif entry.is_file() or not entry.exists():  # A pipe would wait; a broken link is reported.
            yield entry
