"""Paths that are fsspec URLs, such as ``s3://bucket/corpus``."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_URL = re.compile(r"[a-z][a-z0-9+]+(?:://|::.*://)", re.I)
_PASSWORD = re.compile(r"(://[^/:@]*):[^/]*@")


def is_url(path: str | os.PathLike[str]) -> bool:
    return isinstance(path, str) and _URL.match(path) is not None


def without_password(url: str) -> str:
    return _PASSWORD.sub(r"\1@", url)


def filesystem_of(url: str) -> tuple[Any, str]:
    """The fsspec file system that a URL names, and the path within it."""
    import fsspec

    with as_os_errors():
        filesystem, path = fsspec.url_to_fs(url)
    return filesystem, path


@contextmanager
def as_os_errors() -> Iterator[None]:
    """Each storage service's client has exceptions of its own, with no common base."""
    try:
        yield
    except FileNotFoundError as error:
        raise FileNotFoundError(error.errno, error.strerror or "No such file") from error
    except OSError:
        raise
    except Exception as error:
        raise OSError(str(error) or type(error).__name__) from error


class RemoteFile(io.RawIOBase):
    """A URL's bytes, which fail only as a local file's would."""

    _file: Any = None

    def __init__(self, url: str) -> None:
        self._system, path = filesystem_of(url)  # An archive closes when it is let go.
        with as_os_errors():
            self._file = self._system.open(path, "rb")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with as_os_errors():
            read = self._file.read(len(buffer))
        buffer[: len(read)] = read
        return len(read)

    def close(self) -> None:
        if self._file is not None:
            self._file.close()
        super().close()
