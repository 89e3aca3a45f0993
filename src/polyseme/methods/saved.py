"""The folder that a trained method is saved in."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from polyseme.errors import InputError
from polyseme.methods.registry import SAVED
from polyseme.resources.atomic import atomic_path


def check_free(folder: str | Path) -> None:
    """Refuse before the work what would fail after it, or destroy other files."""
    path = Path(folder)
    if not path.absolute().parent.is_dir():
        raise InputError(f"the folder {path.parent} does not exist")
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError(f"{path} already exists; name a new or empty folder")


@contextmanager
def saving(folder: str | Path, method: str, **facts: object) -> Iterator[Path]:
    """Give a draft of the folder, with the file that names the method, to add other files to."""
    check_free(folder)
    with atomic_path(folder) as draft:
        draft.mkdir()
        (draft / SAVED).write_text(json.dumps({"method": method, **facts}) + "\n", "ascii")
        yield draft
