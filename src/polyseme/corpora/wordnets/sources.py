"""Where a wordnet's files are, and whether they have changed."""

import os
from collections.abc import Iterator
from pathlib import Path

from polyseme.corpora.files import StrPath, reading, suffix_of
from polyseme.errors import InputError, NotFoundError
from polyseme.resources.catalog import data_folders, locate, resources

_CATALOGUED = ("wordnet31", "wordnet2021", "omw-1.4", "extended_omw")
_FROM_IIT_BOMBAY = {"hi": "hindi", "mr": "marathi"}
_DEEPEST_FOLDER = 2
_MOST_FILES = 5_000


def find_source(name_or_path: StrPath | None, language: str | None) -> Path:
    """The file or folder of a named wordnet, of a path, or else of a language's wordnet."""
    if name_or_path is None:
        if language in _FROM_IIT_BOMBAY:
            return _in_data_folders(_FROM_IIT_BOMBAY[language])
        name_or_path = "omw-1.4"
    names = [name for each in resources() if each.name in _CATALOGUED for name in each.names]
    if isinstance(name_or_path, str) and name_or_path.lower() in names:
        return locate(name_or_path).absolute()
    if not os.path.exists(name_or_path):  # noqa: PTH110 (Path.exists raises on an overlong name)
        known = ", ".join(["3.0", *names])
        raise NotFoundError(f"{name_or_path} is neither a file nor a wordnet's name ({known})")
    path = Path(name_or_path).absolute()
    if not (path.is_file() or path.is_dir()):
        raise InputError(f"{path} is a pipe or device; a wordnet must be a file or a folder")
    return path


def _in_data_folders(language_name: str) -> Path:
    for folder in data_folders():
        for found in sorted(folder.glob(f"{language_name}-wordnet*")):
            if any(path.name.startswith(("data", "idx", "index")) for path in files_in(found)):
                return found.absolute()
    raise NotFoundError(
        f"the {language_name.title()} wordnet cannot be fetched for you; download its database from"
        " https://www.cfilt.iitb.ac.in/wordnet/, and give its folder with --wordnet or put it"
        f" under POLYSEME_DATA as {language_name}-wordnet"
    )


def files_in(source: Path) -> list[Path]:
    """The file itself, or those in a folder and two levels below it, without hidden ones."""
    found = []
    with reading(source):
        for path in _walk(source, _DEEPEST_FOLDER) if source.is_dir() else [source]:
            found.append(path)
            if len(found) > _MOST_FILES:
                raise InputError(f"{source} has over {_MOST_FILES:,} files; name the wordnet's own")
    return sorted(found)


def _walk(folder: Path, depth: int) -> Iterator[Path]:
    for entry in os.scandir(folder):
        if entry.name.startswith((".", "__MACOSX")):
            continue
        if entry.is_file():
            yield Path(entry)
        elif depth and entry.is_dir():
            yield from _walk(Path(entry), depth - 1)


def xml_beside(source: Path) -> list[Path]:
    """The files in which a WN-LMF extension's base may be."""
    if suffix_of(source) != "xml":
        return []
    with reading(source.parent):
        others = [path for path in _walk(source.parent, 0) if path != source]
    return sorted(path for path in others if suffix_of(path) == "xml")


def stamp_of(source: Path) -> list[tuple[str, int, int]]:
    """Something that changes whenever a file that the wordnet may be read from does."""
    with reading(source):
        statuses = [(path, path.stat()) for path in files_in(source) + xml_beside(source)]
    return [(str(path), status.st_size, status.st_mtime_ns) for path, status in statuses]
