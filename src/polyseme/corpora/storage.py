"""A folder for results, on this machine or behind an fsspec URL."""

import os
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import filelock
import fsspec

from polyseme.corpora.files import StrPath, display_name
from polyseme.corpora.urls import as_os_errors, filesystem_of, is_url
from polyseme.errors import ResourceError
from polyseme.resources.atomic import writing

_LOCK = ".polyseme.lock"


class Storage:
    """Files by name. Whatever goes wrong with them is a `ResourceError`."""

    def __init__(self, folder: StrPath) -> None:
        self.name = display_name(folder)
        with writing(self.name):
            self._system, self._root = (
                filesystem_of(str(folder))
                if is_url(folder)
                else (fsspec.filesystem("file"), os.path.realpath(folder))
            )
        self.is_local = bool(getattr(self._system, "local_file", False))

    def holds(self, path: str) -> bool:
        """Whether that file lies directly in this folder."""
        if not is_url(path):
            return self.is_local and Path(path).absolute().parent.resolve() == Path(self._root)
        system, inner = filesystem_of(path)
        return type(system) is type(self._system) and inner == self._path(Path(inner).name)

    def sizes(self) -> dict[str, int]:
        with self._failing(), suppress(FileNotFoundError):  # An object store has no empty folders.
            self._system.invalidate_cache()
            listed = self._system.ls(self._root, detail=True)
            return {Path(each["name"]).name: each["size"] for each in listed}
        return {}

    @contextmanager
    def reader(self, name: str) -> Iterator[BinaryIO]:
        with self._failing(), self._system.open(self._path(name), "rb") as file:
            yield file

    @contextmanager
    def writer(self, name: str) -> Iterator[Callable[[bytes], None]]:
        """A function that adds to a new file, which is removed again if the block fails."""

        def write(content: bytes) -> None:
            with self._failing():
                file.write(content)

        with self._failing():
            file = self._system.open(self._path(name), "wb")
        try:
            yield write
            with self._failing():
                if self.is_local:
                    file.flush()
                    os.fsync(file.fileno())
                file.close()
        except BaseException:
            with suppress(Exception):
                file.close()
            with suppress(ResourceError):
                self.remove(name)
            raise

    def put(self, name: str, content: bytes) -> None:
        """Make or replace a file, whole or not at all."""
        self._make_folder()
        with self.writer(f".polyseme{name}") as write:
            write(content)
        self.rename(f".polyseme{name}", name)

    def rename(self, old: str, new: str) -> None:
        with self._failing():
            self._system.mv(self._path(old), self._path(new))

    def remove(self, name: str) -> None:
        with self._failing():
            self._system.rm_file(self._path(name))

    @contextmanager
    def claimed(self) -> Iterator[Callable[[], None]]:
        """Make the folder and keep other runs out. Call the function before each change.

        A local folder is locked until the process ends, however it ends. A remote store has no
        such locks, so there the newest run takes over and the older one stops.
        """
        busy = ResourceError(f"another run is writing to {self.name}")
        self._make_folder()
        if self.is_local:
            try:
                with writing(self.name):
                    held = filelock.FileLock(self._path(_LOCK), blocking=False).acquire()
            except ResourceError as error:
                raise busy if isinstance(error.__cause__, filelock.Timeout) else error from None
            with held:
                yield lambda: None
            return
        token = uuid.uuid4().bytes

        def check() -> None:
            self._system.invalidate_cache()
            with self.reader(_LOCK) as file:
                found = file.read()
            if found != token:
                raise busy

        with self.writer(_LOCK) as write:
            write(token)
        yield check

    def _make_folder(self) -> None:
        with self._failing():
            self._system.makedirs(self._root, exist_ok=True)

    def _path(self, name: str) -> str:
        return f"{self._root.rstrip('/')}/{name}"

    @contextmanager
    def _failing(self) -> Iterator[None]:
        with writing(self.name), as_os_errors():
            yield
