"""ConceptNet in one SQLite file: loading it, and asking what it says of a term."""

import os
import sqlite3
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice, starmap
from pathlib import Path
from typing import Any, Self

from polyseme.corpora.conceptnet import Assertion, read_assertions, term_of
from polyseme.corpora.files import StrPath, check_readable, display_name
from polyseme.errors import InputError, NotFoundError, ResourceError
from polyseme.lexicon.languages import language_code
from polyseme.resources.atomic import atomic_path, writing
from polyseme.resources.cache import cache_dir

FORMAT = 1
DUMP_URL = (
    "https://s3.amazonaws.com/conceptnet/downloads/2019/edges/conceptnet-assertions-5.7.0.csv.gz"
)
_HOW_TO_LOAD = "polyseme data load-conceptnet FILE"
_APPLICATION = int.from_bytes(b"PsCN")
_ROWS_AT_ONCE = 20_000
# The file is a draft until it is whole, so it needs no journal.
_TABLES = f"""
    PRAGMA journal_mode = OFF;
    PRAGMA cache_size = -32000;
    PRAGMA temp_store = FILE;
    PRAGMA application_id = {_APPLICATION};
    PRAGMA user_version = {FORMAT};
    CREATE TABLE assertions ({", ".join(f'"{name}"' for name in Assertion._fields)});
    CREATE TABLE about (identity, languages, size);"""
_INSERT = f"INSERT INTO assertions VALUES ({', '.join('?' * len(Assertion._fields))})"
_INDEXES = """
    CREATE INDEX by_start ON assertions (start);
    CREATE INDEX by_end ON assertions ("end");"""
_OF_TERM = """
    SELECT * FROM assertions
    WHERE (start = :term AND start_language = :language
           OR "end" = :term AND end_language = :language)
      AND (:relation IS NULL OR relation = :relation COLLATE NOCASE)
    ORDER BY weight DESC, rowid"""


@dataclass(frozen=True)
class ConceptNet:
    """A loaded copy. Each question opens the file anew, so threads and processes can share it."""

    path: Path
    identity: str
    """Differs for each load, so that what is derived from one can be cached."""
    languages: tuple[str, ...]
    size: int
    """How many assertions it has."""

    @classmethod
    def open(cls, path: StrPath) -> Self:
        path = Path(path).absolute()
        marks = "SELECT * FROM pragma_application_id, pragma_user_version"
        if [*_rows(path, marks)] != [(_APPLICATION, FORMAT)]:
            raise _unreadable(path, f"it is not in format {FORMAT}")
        ((identity, languages, size),) = _rows(path, "SELECT * FROM about")
        return cls(path, identity, tuple(languages.split()), size)

    def assertions(
        self, term: str, relation: str | None = None, language: str = "en"
    ) -> list[Assertion]:
        """Those that start or end at a term, strongest first."""
        # Half of a surrogate pair is in no term, and SQLite would refuse it.
        term = term_of(term, language).encode(errors="replace").decode()
        asked = {"term": term, "language": language, "relation": relation}
        return list(starmap(Assertion, _rows(self.path, _OF_TERM, asked)))

    def related(
        self, term: str, relation: str, language: str = "en", *, inverse: bool = False
    ) -> dict[str, float]:
        """The terms of its language that a term has the relation to, with their weights.

        If `inverse`, those that have the relation to it. The strongest come first.
        """
        term, found = term_of(term, language), dict[str, float]()
        for each in self.assertions(term, relation, language):
            near, far = (each.end, each.start) if inverse else (each.start, each.end)
            if near == term and each.start_language == each.end_language:
                found.setdefault(far, each.weight)
        return found

    def within(self, language: str) -> Iterator[Assertion]:
        """Every assertion that joins two terms of a language, lazily."""
        query = "SELECT * FROM assertions WHERE start_language = ? AND end_language = ?"
        return starmap(Assertion, _rows(self.path, query, [language, language]))


def conceptnet_path() -> Path:
    """``POLYSEME_CONCEPTNET``, or else a file in the cache. It may not exist yet."""
    override = os.environ.get("POLYSEME_CONCEPTNET")
    return Path(override).expanduser() if override else cache_dir() / "conceptnet.sqlite"


def conceptnet_if_loaded() -> ConceptNet | None:
    path = conceptnet_path()
    return ConceptNet.open(path) if path.exists() else None


def conceptnet(language: str | None = None) -> ConceptNet:
    """The loaded copy, which must have terms of `language` if that is given."""
    if (loaded := conceptnet_if_loaded()) is None:
        option = "" if language in (None, "en") else f" --language {language}"
        raise NotFoundError(
            f"ConceptNet is not loaded; download {DUMP_URL} and run: {_HOW_TO_LOAD}{option}"
        )
    if language is not None and language not in loaded.languages:
        options = "".join(f" --language {code}" for code in (*loaded.languages[:8], language))
        raise NotFoundError(
            f"ConceptNet was loaded without the language {language}; run: {_HOW_TO_LOAD}{options}"
        )
    return loaded


def load_conceptnet(
    files: StrPath | Sequence[StrPath],
    languages: str | Sequence[str] | None = "en",
    *,
    encoding: str | None = None,
    progress: Callable[[int], None] = lambda _: None,
) -> ConceptNet:
    """Store the assertions that have both ends in `languages`, or with None, in any.

    They replace the loaded copy, which a fault leaves as it was. `progress` is told of rows read.
    """
    files = [files] if isinstance(files, str | os.PathLike) else files
    codes = [*map(language_code, [languages] if isinstance(languages, str) else languages or ())]
    for file in files:
        check_readable(file)
    target = conceptnet_path()
    with writing(target):
        if target.exists() and not _is_ours(target):
            raise InputError(f"{target} is not a loaded ConceptNet, so it will not be replaced")
        target.parent.mkdir(parents=True, exist_ok=True)
    rows = chain.from_iterable(read_assertions(file, codes, encoding) for file in files)
    try:
        with atomic_path(target) as draft, closing(sqlite3.connect(draft)) as database:
            if not _store(database, rows, progress):
                names = ", ".join(map(display_name, files))
                kind = f" between terms in {', '.join(codes)}" if codes else ""
                raise InputError(f"found no assertions{kind} in {names}")
    except sqlite3.Error as error:
        raise ResourceError(f"cannot write {target}: {error}") from error
    return ConceptNet.open(target)


def _is_ours(path: Path) -> bool:
    """Whether it is in the cache, or has our mark in SQLite's header, however damaged."""
    with path.open("rb") as file:
        return path.parent == cache_dir() or int.from_bytes(file.read(72)[68:]) == _APPLICATION


def _store(
    database: sqlite3.Connection, rows: Iterator[Assertion | None], progress: Callable[[int], None]
) -> int:
    database.executescript(_TABLES)
    size, languages = 0, set[str]()
    while batch := list(islice(rows, _ROWS_AT_ONCE)):
        kept = list(filter(None, batch))
        database.executemany(_INSERT, kept)
        size += len(kept)
        languages.update([row.start_language for row in kept], [row.end_language for row in kept])
        progress(len(batch))
    about = uuid.uuid4().hex, " ".join(sorted(languages)), size
    database.execute("INSERT INTO about VALUES (?, ?, ?)", about)
    database.executescript(_INDEXES)  # This commits first.
    return size


def _rows(path: Path, query: str, values: Any = ()) -> Iterator[Any]:
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1&mode=ro", uri=True)) as database:
            yield from database.execute(query, values)
    except sqlite3.Error as error:
        raise _unreadable(path, error) from error


def _unreadable(path: Path, problem: object) -> ResourceError:
    return ResourceError(f"cannot read ConceptNet from {path}: {problem}; run: {_HOW_TO_LOAD}")
