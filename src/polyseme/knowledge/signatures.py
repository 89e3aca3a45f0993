"""Topic signatures as they are stored: a sparse matrix of senses by terms."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from polyseme.errors import InputError, NotFoundError
from polyseme.knowledge.table_file import opened_table, write_table
from polyseme.lexicon import Lexicon, Sense, wordnet

FORMAT = 1
TABLE_FILE = "signatures.npz"
HOW_TO_BUILD = "polyseme signatures build -i CORPUS --all-nouns -o DIR"
# Nearly all the bytes, kept apart so that they are mapped and not read.
_CELL_FILES = {"data": "weights.npy", "indices": "columns.npy"}
_PLAIN_ARRAYS = ("rarity", "examples", "usage", "directness")


class SenseSignature(NamedTuple):
    sense: Sense
    examples: int
    """How many sentences it was learned from."""
    terms: list[tuple[str, float]]
    """Each term with its weight, strongest first."""
    too_few: bool
    """Whether it has no terms because the corpus had too few examples."""


@dataclass(frozen=True, eq=False, repr=False)
class Signatures:
    """A row for each sense of the words that were built."""

    lexicon: Lexicon
    senses: NDArray[np.int32]
    """Each row's sense, in rising order."""
    weights: csr_array
    terms: list[str]
    """Each column's term."""
    rarity: NDArray[np.float32]
    """Each term's inverse frequency among the corpus's sentences, as a logarithm."""
    examples: NDArray[np.int32]
    usage: NDArray[np.float32]
    """Log-odds, among one word's senses, of how much the corpus seems to use each."""
    directness: NDArray[np.float32]
    """The share of each row's evidence that is uses of the synset's own words."""
    settings: Mapping[str, Any]
    folder: Path | None = field(default=None, kw_only=True)

    @classmethod
    def load(cls, folder: str | Path) -> "Signatures":
        """Read what ``polyseme signatures build`` wrote."""
        path, lexicon = Path(folder, TABLE_FILE), wordnet()
        if not path.is_file():
            raise NotFoundError(f"{folder} holds no signatures; build some with: {HOW_TO_BUILD}")
        with opened_table(path, FORMAT, lexicon) as stored:
            senses, terms = stored["senses"], stored["terms"].tobytes().decode().split()
            cells = (np.load(path.with_name(name), "r") for name in _CELL_FILES.values())
            weights = csr_array((*cells, stored["indptr"]), (len(senses), len(terms)))
            weights.check_format()
            about = {name: stored[name] for name in _PLAIN_ARRAYS}
            settings = json.loads(str(stored["settings"]))
            return cls(
                lexicon, senses, weights, terms, settings=settings, folder=path.parent, **about
            )

    def write(self, folder: Path) -> None:
        """Add the table's files to the draft of a folder."""
        arrays = {
            **{name: getattr(self, name) for name in ("senses", *_PLAIN_ARRAYS)},
            "indptr": self.weights.indptr,
            "terms": np.frombuffer("\n".join(self.terms).encode(), np.uint8),
            "settings": json.dumps(self.settings),
        }
        write_table(folder / TABLE_FILE, FORMAT, self.lexicon, arrays)
        for part, name in _CELL_FILES.items():
            np.save(folder / name, getattr(self.weights, part))

    @cached_property
    def columns(self) -> dict[str, int]:
        """Each term's column."""
        return {term: column for column, term in enumerate(self.terms)}

    def rows(self, senses: NDArray[np.integer]) -> NDArray[np.intp]:
        """Each sense's row, or -1 if it was not built."""
        rows = self.senses.searchsorted(senses).clip(max=len(self.senses) - 1)
        return np.where(self.senses[rows] == senses, rows, -1)

    def find(self, query: str | Sense, pos: str | None = None) -> NDArray[np.intp]:
        """The rows of a word, a sense, a sense key or a synset id; at least one."""
        if not isinstance(query, str | Sense):
            raise InputError(f"give a word, a sense key or a Sense, not {type(query).__name__}")
        senses = [query] if isinstance(query, Sense) else self.lexicon.find(query, pos)
        rows = self.rows(np.array([sense.index for sense in senses]))
        if rows.max() < 0:
            name = query.key if isinstance(query, Sense) else query
            raise NotFoundError(f"{name!r} is not among the words that these signatures cover")
        return rows[rows >= 0]

    def of(self, query: str | Sense, pos: str | None = None) -> list[SenseSignature]:
        """The signature of each sense of a word, in WordNet's order."""
        return [self._signature(row) for row in self.find(query, pos).tolist()]

    def sense(self, row: int | np.integer) -> Sense:
        return Sense(self.lexicon, int(self.senses[row]))

    @property
    def too_few(self) -> NDArray[np.bool_]:
        """Which rows are empty for want of examples."""
        return self.examples < int(self.settings["min_examples"])

    def _signature(self, row: int) -> SenseSignature:
        own = slice(*self.weights.indptr[row : row + 2])
        terms = [self.terms[column] for column in self.weights.indices[own].tolist()]
        pairs = zip(terms, self.weights.data[own].tolist(), strict=True)
        ranked = sorted(pairs, key=lambda pair: -pair[1])
        return SenseSignature(
            self.sense(row), int(self.examples[row]), ranked, bool(self.too_few[row])
        )

    def __repr__(self) -> str:
        return f"<Signatures of {len(self.senses):,} senses>"
