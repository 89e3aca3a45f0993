"""The corpora that have names, and where they are on this machine."""

import os
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from polyseme.errors import NotFoundError
from polyseme.resources.cache import cache_dir

_NLTK_FOLDER = "nltk_data"


@dataclass(frozen=True)
class RemoteFile:
    """One download. ``catalog.toml`` explains the fields."""

    path: str
    url: str
    sha256: str
    subtree: str | None = None
    compress: bool = False


@dataclass(frozen=True)
class Resource:
    """Files that are fetched together, under one licence."""

    name: str
    description: str
    licence: str
    megabytes: float
    pinned: str
    names: Mapping[str, str]
    files: tuple[RemoteFile, ...]
    unpacked: bool = False


@cache
def resources() -> tuple[Resource, ...]:
    """Return every resource that can be fetched."""
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return tuple(
        Resource(name, **{**entry, "files": tuple(RemoteFile(**file) for file in entry["files"])})
        for name, entry in table.items()
    )


def download_dir() -> Path:
    """Return the data folder that fetching writes to."""
    return cache_dir() / "data"


def find_resource(name: str) -> Resource:
    """Return the resource that has or provides `name`, in any letter case."""
    for resource in resources():
        if name.casefold() in map(str.casefold, (resource.name, *resource.names)):
            return resource
    known = ", ".join(resource.name for resource in resources())
    raise NotFoundError(f"no corpus is named {name!r}; choose from {known}")


def stored_at(resource: Resource) -> Path | None:
    """Return the file or folder that holds the whole of `resource`, if one does."""
    return _find(resource, Path(os.path.commonpath([file.path for file in resource.files])))


def locate(name_or_path: str | os.PathLike[str]) -> Path:
    """Return the path of a named corpus, or any other path that exists.

    A name is looked for under ``POLYSEME_DATA``, ``NLTK_DATA`` and the cache, in that order.
    A string that is a name is never taken for a path: write ``./ALL`` for a file of that name.
    """
    names = {
        name: (resource, Path(path))
        for resource in resources()
        for name, path in resource.names.items()
    }
    for name, (resource, relative) in names.items():
        if isinstance(name_or_path, str) and name.casefold() == name_or_path.casefold():
            if found := _find(resource, relative):
                return found
            raise NotFoundError(
                f"{name} is not under POLYSEME_DATA, NLTK_DATA or the cache; "
                f"run: polyseme data fetch {resource.name}"
            )
    if not os.path.exists(name_or_path):  # noqa: PTH110 (Path.exists raises on an overlong name)
        raise NotFoundError(
            f"{name_or_path} is neither a file nor a corpus's name ({', '.join(names)})"
        )
    return Path(name_or_path)


def data_folders() -> list[Path]:
    """Return the folders that hold corpora, in the order in which they are searched."""
    return [*_folders("POLYSEME_DATA"), download_dir()]


def _find(resource: Resource, relative: Path) -> Path | None:
    paths = [Path(file.path) for file in resource.files]
    needed = [path.relative_to(relative) for path in paths if path.is_relative_to(relative)]
    for place in _places(relative):
        if all((place / path).is_file() for path in needed):
            return place
        if resource.unpacked and place.with_suffix("").is_dir():
            return place.with_suffix("")
    return None


def _places(relative: Path) -> Iterator[Path]:
    yield from (folder / relative for folder in _folders("POLYSEME_DATA"))
    if relative.is_relative_to(_NLTK_FOLDER):
        yield from (folder / relative.relative_to(_NLTK_FOLDER) for folder in _folders("NLTK_DATA"))
    yield download_dir() / relative


def _folders(variable: str) -> list[Path]:
    entries = os.environ.get(variable, "").split(os.pathsep)
    return [Path(entry).expanduser() for entry in entries if entry]
