"""What comes out of the tagger: a document, its words and its names."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate
from typing import NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from polyseme.lexicon import Lexicon, Sense
from polyseme.lexicon.languages import ENGLISH
from polyseme.text.passage import Passage


@dataclass(frozen=True, slots=True)
class GlossarySense:
    """One definition of a term in the caller's glossary, or a label in the caller's examples."""

    key: str
    lemma: str
    definition: str
    pos: str | None = field(default=None, repr=False)
    synset: None = field(default=None, repr=False)
    supersense: None = field(default=None, repr=False)
    synonyms: tuple[str, ...] = field(default=(), repr=False)

    @property
    def label(self) -> str:
        return self.key


class Alternative(NamedTuple):
    sense: Sense | GlossarySense
    probability: float


class Name(NamedTuple):
    """A person's name, or the name of a group or location that WordNet lacks."""

    start: int
    end: int
    text: str
    kind: str


@dataclass(frozen=True, slots=True)
class WordTable:
    """A run of words as arrays, which take a tenth of the memory that objects would."""

    lexicon: Lexicon
    glossary: Sequence[GlossarySense]
    """The senses whose indices follow the lexicon's."""
    spans: NDArray[np.intp]
    """A row a word: its start and end, then those of its split-off particle or zeros."""
    ids: Sequence[str | None] | None
    bounds: NDArray[np.intp]
    """Word `i` has the candidates from `bounds[i]` up to `bounds[i + 1]`, best first."""
    senses: NDArray[np.int32]
    probabilities: NDArray[np.float32]
    fallback: NDArray[np.bool_] | None
    explanations: Sequence[str] | None
    translate_into: Lexicon | None = None

    def sense(self, index: int) -> Sense | GlossarySense:
        if index < self.lexicon.sense_count:
            return Sense(self.lexicon, index)
        return self.glossary[index - self.lexicon.sense_count]

    def words(self, text: str, rows: range) -> Iterator["Word"]:
        best = self.bounds[rows.start : rows.stop]
        spans = self.spans[rows.start : rows.stop].T.tolist()
        indices = self.senses[best].tolist()
        senses = map(self.sense if self.glossary else partial(Sense, self.lexicon), indices)
        ids = self.ids[rows.start : rows.stop] if self.ids else [None] * len(rows)
        columns = rows, *spans, senses, self.probabilities[best].tolist(), ids
        for row, start, end, first, last, sense, confidence, id in zip(*columns, strict=True):
            parts = ((start, end), (first, last)) if last else ((start, end),)
            yield Word(start, end, text[start:end], sense, confidence, parts, id, self, row)


@dataclass(slots=True, unsafe_hash=True)
class Word:
    """A word or phrase with its sense. ``text[word.start:word.end] == word.text``."""

    start: int
    end: int
    text: str
    sense: Sense | GlossarySense
    confidence: float
    parts: tuple[tuple[int, int], ...] = field(repr=False)
    """Its span, followed by the particle's if it is a split phrasal verb."""
    id: str | None = field(repr=False)
    """The instance id that the input gave it."""
    _table: WordTable = field(repr=False, compare=False)
    _row: int = field(repr=False, compare=False)

    @property
    def lemma(self) -> str:
        return self.sense.lemma

    @property
    def pos(self) -> str | None:
        """One of ``n v a r``. A glossary's senses have none."""
        return self.sense.pos

    @property
    def fallback(self) -> bool:
        """Whether the method had no evidence, so that the tagger's fallback chose the sense."""
        return self._table.fallback is not None and bool(self._table.fallback[self._row])

    @property
    def explanation(self) -> str | None:
        """Why the sense won, from a tagger with ``explain=True``."""
        return self._table.explanations[self._row] if self._table.explanations else None

    @property
    def translations(self) -> tuple[str, ...] | None:
        """The words for its sense in the language of a tagger's ``translate=``; maybe none."""
        lexicon, synset = self._table.translate_into, self.sense.synset
        return None if lexicon is None else synset.translations(lexicon) if synset else ()

    @property
    def alternatives(self) -> list[Alternative]:
        """Every candidate with its probability, best first. The probabilities add up to 1."""
        table = self._table
        own = slice(*table.bounds[self._row : self._row + 2])
        senses = map(table.sense, table.senses[own].tolist())
        return list(map(Alternative, senses, table.probabilities[own].tolist()))


class Words(Sequence[Word]):
    """A document's words in text order. It acts as a list, making each `Word` when asked."""

    def __init__(self, text: str, tables: Sequence[WordTable]) -> None:
        self._text = text
        self._tables = tables
        self._starts = list(accumulate((len(table.spans) for table in tables), initial=0))

    def __len__(self) -> int:
        return self._starts[-1]

    def __iter__(self) -> Iterator[Word]:
        for table in self._tables:
            yield from table.words(self._text, range(len(table.spans)))

    @overload
    def __getitem__(self, index: int) -> Word: ...
    @overload
    def __getitem__(self, index: slice) -> list[Word]: ...
    def __getitem__(self, index: int | slice) -> Word | list[Word]:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        at = range(len(self))[index]
        table = bisect_right(self._starts, at) - 1
        row = at - self._starts[table]
        return next(self._tables[table].words(self._text, range(row, row + 1)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Words | list | tuple) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))


@dataclass(frozen=True, repr=False)
class Document:
    """A tagged text. Only words that have a sense are in `words`."""

    passage: Passage
    words: Words
    names: tuple[Name, ...]
    language: str = ENGLISH

    @property
    def text(self) -> str:
        return self.passage.text

    @property
    def id(self) -> str | int | None:
        return self.passage.id

    def __repr__(self) -> str:
        opening = self.text if len(self.text) <= 60 else self.text[:59] + "…"
        return f"<Document {opening!r} with {len(self.words)} tagged words>"

    def _repr_html_(self) -> str:
        from polyseme.text.html import render_fragment

        return render_fragment(self)
