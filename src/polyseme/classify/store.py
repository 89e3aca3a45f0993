"""The cache on disk that lets each document be tagged once."""

import hashlib
import os
import sqlite3
import warnings
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

MAX_BYTES = 512 << 20
_FILE = "documents-1.sqlite"
_WAIT_SECONDS = 30
_USED_BYTES = """
    SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
_DROP_OLDEST_QUARTER = """
    DELETE FROM entries WHERE rowid IN
    (SELECT rowid FROM entries ORDER BY rowid LIMIT (SELECT count(*) / 4 + 1 FROM entries))"""


@dataclass(frozen=True)
class Store:
    """Bytes about texts, in a file of bounded size that threads and processes can share.

    A text's senses would give much of it away. So only the owner may open the file, and each
    entry is masked with a key made from its text, which is never stored.
    """

    folder: Path
    settings: str
    """Everything besides the text that an entry depends on."""
    max_bytes: int = MAX_BYTES

    def get(self, texts: Sequence[str]) -> dict[str, bytes]:
        """The entries of those texts that have a sound one."""
        found = {}
        with self._database() as database:
            for text in texts:
                name, key = self._name_and_key(text)
                query = database.execute("SELECT value FROM entries WHERE name = ?", [name])
                for (value,) in query:
                    try:
                        found[text] = zlib.decompress(_masked(value, key))
                    except zlib.error:
                        continue  # Its checksum failed, so it will be made again.
        return found

    def put(self, entries: Mapping[str, bytes]) -> None:
        with self._database() as database:
            for text, value in entries.items():
                name, key = self._name_and_key(text)
                row = name, _masked(zlib.compress(value, 1), key)
                database.execute("REPLACE INTO entries VALUES (?, ?)", row)
            while database.execute(_USED_BYTES).fetchone()[0] > self.max_bytes:
                if not database.execute(_DROP_OLDEST_QUARTER).rowcount:
                    break

    def _name_and_key(self, text: str) -> tuple[bytes, bytes]:
        digest = hashlib.sha512(f"{self.settings}\0{text}".encode(errors="surrogatepass")).digest()
        return digest[:16], digest[32:]

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        """One transaction. A cache that fails costs time, and never a result."""
        path = self.folder / _FILE
        try:
            database = _connect(path)
        except (OSError, sqlite3.Error) as error:
            _warn(path, error)
            database = _with_table(sqlite3.connect(":memory:"))
        try:
            with closing(database), database:
                yield database
        except sqlite3.Error as error:
            _warn(path, error)


def _connect(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():  # Closing a file that SQLite has open would drop its locks.
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    return _with_table(sqlite3.connect(path, _WAIT_SECONDS))


def _with_table(database: sqlite3.Connection) -> sqlite3.Connection:
    try:
        database.execute("CREATE TABLE IF NOT EXISTS entries (name BLOB UNIQUE, value BLOB)")
    except sqlite3.Error:
        database.close()
        raise
    return database


def _warn(path: Path, error: Exception) -> None:
    warnings.warn(f"not using the cache {path}, which is safe to delete: {error}", stacklevel=1)


def _masked(value: bytes, key: bytes) -> bytes:
    """The value under a stream of bytes made from the key. Masking it again restores it."""
    stream = hashlib.shake_256(key).digest(len(value))
    return (np.frombuffer(value, np.uint8) ^ np.frombuffer(stream, np.uint8)).tobytes()
