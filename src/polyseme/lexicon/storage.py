"""The compiled file: a JSON header, then aligned arrays that are mapped, not read."""

import hashlib
import json
import mmap
import os
from pathlib import Path
from typing import Any

import numpy as np

from polyseme.errors import ResourceError
from polyseme.lexicon.tables import Columns

FORMAT_VERSION = 1
FILE_NAME = "lexicon.bin"
_ALIGNMENT = 64


def write_arrays(folder: Path, facts: dict[str, Any], columns: Columns) -> None:
    """Store `columns`, and `facts` about them. The file appears whole or not at all."""
    body = bytearray()
    layout = {}
    for name, column in columns.items():
        stored = column.astype(column.dtype.newbyteorder("<"), copy=False)
        layout[name] = (stored.dtype.str, len(stored), len(body))
        body += stored.tobytes() + bytes(-stored.nbytes % _ALIGNMENT)
    digest = hashlib.sha256(body).hexdigest()
    header = json.dumps({"format": FORMAT_VERSION, **facts, "digest": digest, "arrays": layout})
    padding = " " * (-(len(header) + 1) % _ALIGNMENT)
    partial = folder / f".{FILE_NAME}.{os.urandom(8).hex()}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(f"{header}{padding}\n".encode() + body)
            partial.replace(folder / FILE_NAME)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise ResourceError(f"cannot write a lexicon to {folder}: {error}") from error


def map_arrays(folder: Path) -> tuple[dict[str, Any], Columns]:
    """The header, and read-only views of the arrays."""
    try:
        with (folder / FILE_NAME).open("rb") as file:
            header = json.loads(file.readline())
            body_start = file.tell()
            mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        if header["format"] != FORMAT_VERSION:
            raise ValueError(f"its format is {header['format']}, not {FORMAT_VERSION}")
        columns = {
            name: np.frombuffer(mapped, dtype, length, body_start + offset)
            for name, (dtype, length, offset) in header["arrays"].items()
        }
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ResourceError(
            f"cannot open the lexicon in {folder} ({error}); "
            "compile it again, or for the bundled one, reinstall Polyseme"
        ) from error
    return header, columns
