"""Named arrays about one lexicon, in a compressed file with a version number."""

import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from polyseme.errors import ResourceError
from polyseme.lexicon import Lexicon
from polyseme.lexicon.tables import Columns
from polyseme.resources.atomic import atomic_path

_DAMAGE = (ValueError, LookupError, TypeError, EOFError, zipfile.BadZipFile, zlib.error)


def write_table(path: Path, version: int, lexicon: Lexicon, arrays: Mapping[str, Any]) -> None:
    with atomic_path(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, format=version, wordnet=lexicon.name, **arrays)


@contextmanager
def opened_table(path: Path, version: int, lexicon: Lexicon) -> Iterator[Columns]:
    """The arrays. A missing key or a ValueError in the caller's block counts as damage too."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as stored:
            arrays = dict(stored)
        if (found := int(arrays["format"])) != version:
            raise ResourceError(f"{path} is in format {found}, and this Polyseme reads {version}")
        if (name := str(arrays["wordnet"])) != lexicon.name:
            raise ResourceError(f"{path} is for {name}, not {lexicon.name}")
        yield arrays
    except OSError as error:
        raise ResourceError(f"cannot read {path}: {error.strerror or error}") from error
    except _DAMAGE as error:
        raise ResourceError(f"{path} is damaged: {error}") from error
