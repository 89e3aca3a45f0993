"""A corpus's sentences in SQLite's full-text engine, FTS5."""

import json
import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from polyseme.errors import InputError, ResourceError
from polyseme.resources.atomic import atomic_path
from polyseme.tagger.targets import passage_of, several
from polyseme.text.passage import Passage

INDEX_FILE = "index.sqlite"
Texts = Iterable[str | Passage]

_FORMAT = 1
_SCHEMA = f"""
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    PRAGMA user_version = {_FORMAT};
    CREATE VIRTUAL TABLE sentences USING fts5(
        text, tokenize = 'unicode61 remove_diacritics 2', columnsize = 0
    );
    CREATE VIRTUAL TABLE words USING fts5vocab(sentences, row);
    INSERT INTO sentences(sentences, rank) VALUES ('hashsize', 32000000);
"""
# Rougher than the tagger's sentences, which does not matter to counts, and many times faster.
_SENTENCE = re.compile(
    r"""
    (?: [^.!?\n]++
      | \n(?![^\S\n]*\n)                            # no blank line
      | (?<=\b[A-Z])\. | (?<=\b[A-Z][a-z])\.        # an initial or a title
      | [.!?](?!\S?\s)
    )++ \S{0,2}
    """,
    re.VERBOSE,
)
_LONGEST_SENTENCE = 600
# `textwrap` takes quadratic time over a run without spaces.
_PIECE = re.compile(r"\S.{0,299}(?= |$)|\S{300}")


class Index:
    """The index in a file, or in a folder of signatures. Sentences are numbered from 0."""

    def __init__(self, path: str | Path) -> None:
        self.path = (Path(path, INDEX_FILE) if Path(path).is_dir() else Path(path)).absolute()
        with self._reading() as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version != _FORMAT:
                raise sqlite3.DatabaseError(f"its format is {version}, not {_FORMAT}")
            self.size: int = database.execute("SELECT max(rowid) + 1 FROM sentences").fetchone()[0]

    @classmethod
    def create(cls, texts: Texts, path: str | Path) -> "Index":
        """Index `texts` into a new file."""
        passages = map(passage_of, several(texts))
        rows = enumerate(sentence for each in passages for sentence in _sentences(each.text))
        with atomic_path(path) as draft, closing(sqlite3.connect(draft)) as database:
            try:
                database.executescript(_SCHEMA)
                insert = "INSERT INTO sentences(rowid, text) VALUES (?, ?)"
                if database.executemany(insert, rows).rowcount < 1:
                    raise InputError("the corpus has no text")
                database.execute("INSERT INTO sentences(sentences) VALUES ('optimize')")
                database.commit()
            except sqlite3.Error as error:
                raise ResourceError(f"cannot index the corpus: {error}") from error
            except UnicodeEncodeError as error:
                raise InputError(f"the corpus is not valid Unicode: {error}") from error
        return cls(path)

    @cached_property
    def vocabulary(self) -> dict[str, int]:
        """How many sentences hold each word, in lower case and without accents."""
        with self._reading() as database:
            return dict(database.execute("SELECT term, doc FROM words"))

    def search(self, queries: Iterable[Iterable[str]]) -> Iterator[NDArray[np.int32]]:
        """For each query, the sentences that hold any of its words or phrases, in order."""
        select = "SELECT group_concat(rowid) FROM sentences WHERE sentences MATCH ?"
        with self._reading() as database:
            for phrases in queries:
                # In quotes, with its own quotes doubled, a phrase is never FTS5's syntax.
                match = " OR ".join('"{}"'.format(p.replace('"', '""')) for p in phrases)
                found = match and database.execute(select, (match,)).fetchone()[0]
                yield np.fromstring(found or "", np.int32, sep=",")

    def sentences(self, numbers: NDArray[np.integer]) -> Iterator[str]:
        """The text of these sentences, in this order."""
        select = "SELECT text FROM json_each(?) CROSS JOIN sentences ON sentences.rowid = value"
        with self._reading() as database:
            yield from (
                text for (text,) in database.execute(select, (json.dumps(numbers.tolist()),))
            )

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        """A connection for one job, so that threads can share the index."""
        try:
            with closing(
                sqlite3.connect(f"{self.path.as_uri()}?immutable=1&mode=ro", uri=True)
            ) as database:
                database.execute("PRAGMA cache_size = -64000")
                yield database
        except sqlite3.Error as error:
            raise ResourceError(
                f"cannot read the index {self.path} ({error}); build it again"
            ) from error


def indexed(corpus: Texts | Index, path: Path) -> Index:
    """The corpus's index, made at `path` if there is none yet."""
    return corpus if isinstance(corpus, Index) else Index.create(corpus, path)


def _sentences(text: str) -> Iterator[str]:
    """Sentences on one line each. Tables and other overlong ones come in pieces."""
    for found in _SENTENCE.findall(text):
        sentence = " ".join(found.split())
        if len(sentence) > _LONGEST_SENTENCE:
            yield from _PIECE.findall(sentence)
        elif sentence:
            yield sentence
