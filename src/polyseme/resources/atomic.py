"""Files and folders that appear whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from polyseme.errors import ResourceError


@contextmanager
def atomic_path(target: str | os.PathLike[str]) -> Iterator[Path]:
    """Give a path at which to create a file or folder that becomes `target` on success.

    The path does not exist yet and has `target`'s name. `target`'s parent must exist. A file
    replaces a file and a folder replaces a folder, keeping the permissions of the old one.
    """
    destination = Path(os.path.realpath(target))  # Write through a link, don't replace it.
    with (
        writing(target),
        tempfile.TemporaryDirectory(prefix=".polyseme-", dir=destination.parent) as staging,
    ):
        draft = Path(staging, "new", Path(target).name or destination.name)
        draft.parent.mkdir()
        yield draft
        if destination.exists() and destination.is_dir() == draft.is_dir():
            shutil.copymode(destination, draft)
            if draft.is_dir():  # A rename cannot replace a folder that has contents.
                destination.rename(Path(staging, "old"))
        draft.replace(destination)


@contextmanager
def writing(target: str | os.PathLike[str]) -> Iterator[None]:
    """Report the system's refusal to store `target` as a `ResourceError`."""
    try:
        yield
    except BrokenPipeError:
        raise  # The reader has had enough, which is no fault.
    except OSError as error:
        raise ResourceError(f"cannot write {target}: {error.strerror or error}") from error
