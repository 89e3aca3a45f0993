"""A compiled sense inventory, and the copy of WordNet 3.0 that ships with the package."""

import re
import threading
from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from polyseme.errors import InputError, NotFoundError
from polyseme.lexicon.arrays import Arrays
from polyseme.lexicon.conversion import Interlingua, wordnet_ilis
from polyseme.lexicon.graph import Graph
from polyseme.lexicon.languages import ENGLISH
from polyseme.lexicon.morphology import LemmatisedMorphology, Morphology
from polyseme.lexicon.orthography import accented_spelling, spelling
from polyseme.lexicon.records import POS, POS_INDEX
from polyseme.lexicon.relations import RELATIONS
from polyseme.lexicon.senses import Sense, Synset
from polyseme.lexicon.storage import map_arrays
from polyseme.lexicon.tables import HashedStrings, Strings

WORDNET_FOLDER = Path(__file__).parent / "data" / "wordnet-3.0"

# Running text repeats its words. This many cover most of it, in a few megabytes.
_CACHED_WORDS = 16_384
_SYNSET_ID = re.compile(r"([0-9]{8})-([nvars])")
_ILI = re.compile(r"i([0-9]{1,9})")
_NUMBER = re.compile(r"[0-9]{1,8}")
_SENSE_KEY = re.compile(r"\S+%[1-5]:\S*")
_POSITION_MARKER = re.compile(r"\((?:a|p|ip)\)")


class Lexicon:
    """The inventory compiled into `folder`. It is read-only, so threads can share it."""

    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder).absolute()
        header, columns = map_arrays(self.folder)
        self.name: str = header["name"]
        self.supersenses: tuple[str, ...] = tuple(header["supersenses"])
        self.digest: str = header["digest"]
        self.language: str = header.get("language", ENGLISH)
        self.numbered: bool = header.get("numbered", False)
        """Whether a synset goes by its number alone, as in Hindi."""
        self.stamp: str = header.get("stamp", "")
        own_relations = header.get("relations", ())
        self.relations: tuple[str, ...] = (*RELATIONS, *own_relations)

        self.arrays = Arrays.from_columns(columns)
        self.synset_count = len(self.arrays.synset_pos)
        self.sense_count = len(self.arrays.sense_entry)
        forms, english = HashedStrings(columns, "form"), self.language == ENGLISH
        self.spelling: Callable[[str], str] = spelling if english else accented_spelling
        self.morphology = (
            Morphology(self.arrays, forms)
            if english
            else LemmatisedMorphology(self.arrays, forms, self.language)
        )
        self.graph = Graph(self.arrays, own_relations, columns.get("link_kind"))
        self._ilis = columns.get("synset_ili")

        self.sense_keys = HashedStrings(columns, "key")
        self.frame_sets = Strings(columns, "frames")
        self.member_forms = Strings(columns, "member")
        self.definitions = Strings(columns, "definition")
        self.examples = Strings(columns, "examples")
        has_ids = "source_id_slots" in columns
        self.source_ids = HashedStrings(columns, "source_id") if has_ids else None

        # Single items come out of a memoryview faster than out of an array.
        self._entry_start = self.arrays.entry_start.data
        self._entry_pos = self.arrays.entry_pos.data
        self._sense_synset = self.arrays.sense_synset.data
        self._synset_offset = self.arrays.synset_offset.data
        parts = self.arrays.synset_pos.data
        self._pos_start = [bisect_left(parts, pos) for pos in range(len(POS) + 1)]
        self._recent_sense_indices = lru_cache(_CACHED_WORDS)(self._sense_indices)

    @property
    def is_wordnet(self) -> bool:
        """Whether this is WordNet 3.0, which the shipped models and tables are about."""
        return self == wordnet()

    @cached_property
    def interlingua(self) -> Interlingua:
        if self.is_wordnet:
            return Interlingua(wordnet_ilis(self.arrays.synset_pos))
        return Interlingua(np.zeros(self.synset_count, "i4") if self._ilis is None else self._ilis)

    @cached_property
    def to_wordnet(self) -> NDArray[np.intp]:
        """For each synset, the index of its counterpart in WordNet 3.0, or -1."""
        return wordnet().interlingua.first_synsets(self.interlingua.numbers)

    def senses(self, word: str, pos: str | None = None) -> list[Sense]:
        """The senses of every base form of a word or phrase; none if it is unknown.

        They come by part of speech, then with the word's own lemma first, then by rank.
        """
        return [Sense(self, index) for index in self._recent_sense_indices(word, pos)]

    def synsets(self, word: str, pos: str | None = None) -> list[Synset]:
        """The synsets of `senses(word, pos)`, each once."""
        synset_of = self._sense_synset
        indices = {synset_of[sense]: None for sense in self._recent_sense_indices(word, pos)}
        return [Synset(self, index) for index in indices]

    def _sense_indices(self, word: str, pos: str | None) -> list[int]:
        entries = [entry for entry, _ in self.morphology.entries(self.spelling(word))]
        if pos is not None:
            wanted = _pos_index(pos)
            entries = [entry for entry in entries if self._entry_pos[entry] == wanted]
        entries.sort(key=self._entry_pos.__getitem__)
        start = self._entry_start
        return [index for entry in entries for index in range(start[entry], start[entry + 1])]

    def find(self, query: str, pos: str | None = None) -> list[Sense]:
        """The senses that a word, a sense key or a synset id stands for; at least one.

        `pos` narrows the senses of a word.
        """
        query = query.strip()
        if _SENSE_KEY.fullmatch(query):
            return [self.sense(query)]
        if not _SYNSET_ID.fullmatch(query) and (senses := self.senses(query, pos)):
            return senses
        if _SYNSET_ID.fullmatch(query) or self.synset_index(query) is not None:
            if senses := list(self.synset(query).senses):
                return senses
            raise NotFoundError(f"{self.name} has no word for {query}, {self.synset(query).name}")
        restriction = f" with part of speech {pos}" if pos else ""
        raise NotFoundError(f"{self.name} has no word {query!r}{restriction}")

    def sense(self, key: str) -> Sense:
        """The sense with this sense key."""
        index = self.sense_index(key)
        if index is None:
            raise NotFoundError(f"{self.name} has no sense with the key {key!r}")
        return Sense(self, index)

    def sense_index(self, key: str) -> int | None:
        """The index of a sense key, or of the variants of it that tagged corpora contain."""
        index = self.sense_keys.find(key)
        if index is None:
            key = _POSITION_MARKER.sub("", key.lower())
            index = self.sense_keys.find(key)
        if index is None:
            index = self.sense_keys.find(key.replace("%3:", "%5:"))
        return index

    def synset(self, id: str) -> Synset:
        """The synset with an id such as "02084071-n" or "i46360", or with its source's own."""
        index = self.synset_index(id)
        if index is None:
            raise NotFoundError(f"{self.name} has no synset {id!r}")
        return Synset(self, index)

    def synset_index(self, id: str) -> int | None:
        if match := _SYNSET_ID.fullmatch(id):
            offset, pos = int(match[1]), POS_INDEX[match[2]]
            end = self._pos_start[pos + 1]
            index = bisect_left(self._synset_offset, offset, self._pos_start[pos], end)
            return index if index < end and self._synset_offset[index] == offset else None
        if match := _ILI.fullmatch(id):
            return next(iter(self.interlingua.synsets(int(match[1]))), None)
        if self.numbered and _NUMBER.fullmatch(id):
            found = (self.synset_index(f"{int(id):08d}-{letter}") for letter in POS)
            return next((index for index in found if index is not None), None)
        return self.source_ids.find(id) if self.source_ids else None

    def entry(self, lemma: str, pos: str) -> int | None:
        """The index of exactly this lemma (lower case, with underscores) and part of speech."""
        wanted = _pos_index(pos)
        for entry in self.morphology.uninflected_entries(self.spelling(lemma)):
            if self._entry_pos[entry] == wanted and self.entry_lemma(entry) == lemma:
                return entry
        return None

    def entry_lemma(self, entry: int) -> str:
        """The lemma of an entry, in lower case and with underscores."""
        return Sense(self, self._entry_start[entry]).lemma

    def starts_phrase(self, spelled: str) -> bool:
        """Whether a longer entry, or an irregular form of one, begins with these whole words."""
        return self.morphology.starts_phrase(spelled)

    def edges(self, name: str) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Source and target indices of all the pairs of synsets in a relation, each pair once."""
        return self.graph.edges(name)

    def synsets_below(self, synset: Synset | int) -> NDArray[np.intp]:
        """The sorted indices of all hyponyms and instances of `synset`, at any depth."""
        return self.graph.below(synset.index if isinstance(synset, Synset) else synset)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lexicon) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __reduce__(self) -> tuple[Callable[..., "Lexicon"], tuple[str, ...]]:
        # The bundled copy lies elsewhere on the machine that unpickles it.
        if self.folder == WORDNET_FOLDER:
            return wordnet, ()
        return Lexicon, (str(self.folder),)

    def __repr__(self) -> str:
        return f"<Lexicon {self.name}>"


def _pos_index(pos: str) -> int:
    try:
        return POS_INDEX[pos]
    except KeyError:
        raise InputError(f"{pos!r} is no part of speech; use one of {', '.join(POS)}") from None


_wordnet: Lexicon | None = None
_opening = threading.Lock()


def wordnet() -> Lexicon:
    """Princeton WordNet 3.0, opened on first use."""
    global _wordnet
    if _wordnet is None:
        with _opening:
            if _wordnet is None:
                _wordnet = Lexicon(WORDNET_FOLDER)
    return _wordnet
