"""The words of every synset's gloss, as one sparse table.

A *term* is a single word's base form, whatever its part of speech: "burning", "burnt" and "burns"
are all the term "burn". Function words are no terms, and a phrase is the terms of its words.
"""

import re
import threading
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache

import numpy as np
from numpy.typing import NDArray

from polyseme.errors import ResourceError
from polyseme.lexicon import Lexicon, wordnet
from polyseme.lexicon.languages import ENGLISH
from polyseme.lexicon.storage import map_arrays, write_arrays
from polyseme.lexicon.tables import Columns, HashedStrings, pack_hashed_strings
from polyseme.resources.cache import cache_dir
from polyseme.text.function_words import CLAUSE_OPENERS, NEVER_A_SENSE
from polyseme.text.tokens import token_pattern

DEFINITION, EXAMPLES, SYNONYMS = 1, 2, 4
"""The parts of a gloss, as bits."""

_VERSION = 2
_TYPICAL_RARITY = 7
_WORD_OR_ROW_END = re.compile(r"[a-z]{2,}+(?!'t)|\0")
_NO_TERM, _ROW_END = -1, -2
# WordNet has these as words, but a gloss hardly ever means them so.
_EMPTY = frozenset(
    """
    be have do in on by as so not no some any all such someone something somebody one usually
    especially can may will used more most very also other there then
    """.split()  # noqa: SIM905
)
_STOP_WORDS = NEVER_A_SENSE | CLAUSE_OPENERS | _EMPTY
_building = threading.Lock()


class GlossWords:
    """Two lists of lists of terms, by synset and by entry, in the layout that `gather` reads."""

    def __init__(self, columns: Columns) -> None:
        self.terms = HashedStrings(columns, "term")
        self.gloss_start: NDArray[np.int32] = columns["gloss_start"]
        self.gloss_term: NDArray[np.int32] = columns["gloss_term"]
        self.gloss_parts: NDArray[np.uint8] = columns["gloss_parts"]
        """Which parts of the gloss have the term."""
        self.entry_start: NDArray[np.int32] = columns["entry_start"]
        self.entry_term: NDArray[np.int32] = columns["entry_term"]
        self.rarity: NDArray[np.float32] = columns["rarity"]
        """Each term's inverse document frequency among the glosses."""

    def weights(self, terms: NDArray[np.integer]) -> NDArray[np.float32]:
        """What sharing each of these terms is worth: about 1, and more for a rare one."""
        weights: NDArray[np.float32] = np.square(self.rarity[terms] / _TYPICAL_RARITY)
        return weights


def gloss_words(lexicon: Lexicon) -> GlossWords:
    """The lexicon's table. The first use builds it, in a few seconds, and caches it."""
    with _building:
        return _table(lexicon)


@cache
def _table(lexicon: Lexicon) -> GlossWords:
    folder = cache_dir() / "gloss-words" / f"{lexicon.digest[:16]}-{_VERSION}"
    with suppress(ResourceError, KeyError):  # Missing or damaged, so build it again.
        return GlossWords(map_arrays(folder)[1])
    columns = _build(lexicon)
    with suppress(ResourceError):  # With nowhere to write, each process builds its own.
        write_arrays(folder, {}, columns)
    return GlossWords(columns)


class _Vocabulary(dict[str, int]):
    """The number of each written word's term."""

    def __init__(self, lexicon: Lexicon, lemmas: list[str]) -> None:
        super().__init__({"\0": _ROW_END})
        self._morphology, self._lemmas = lexicon.morphology, lemmas
        self._spelling, self._language = lexicon.spelling, lexicon.language
        self._sense_counts: list[int] = np.diff(lexicon.arrays.entry_start).tolist()
        self.terms: dict[str, int] = {}

    def __missing__(self, word: str) -> int:
        # Of several base forms, the one with the most senses is nearly always the one meant.
        senses: Counter[str] = Counter()
        spelled = self._spelling(word)
        for entry, _ in self._morphology.entries(spelled):
            senses[self._lemmas[entry]] += self._sense_counts[entry]
        base = max(senses, key=senses.__getitem__, default=spelled)
        is_empty = self._language == ENGLISH and {word, base} & _STOP_WORDS
        is_term = (bool(senses) or self._morphology.knows(spelled)) and not is_empty
        self[word] = self.terms.setdefault(base, len(self.terms)) if is_term else _NO_TERM
        return self[word]

    def pairs(self, texts: Iterable[str]) -> NDArray[np.int64]:
        """Each term of each text: the text's number in the high bits, the term in the low ones."""
        pattern = _WORD_OR_ROW_END if self._language == ENGLISH else token_pattern(self._language)
        words = pattern.finditer(" \0 ".join(texts).lower())
        terms = np.fromiter((self[word[0]] for word in words), np.int64)
        pairs: NDArray[np.int64] = ((terms == _ROW_END).cumsum() << 32 | terms)[terms >= 0]
        return pairs


def _build(lexicon: Lexicon) -> Columns:
    arrays, synsets = lexicon.arrays, range(lexicon.synset_count)
    forms = [lexicon.member_forms[member] for member in range(arrays.member_start[-1])]
    first_members = arrays.sense_member[arrays.entry_start[:-1]].tolist()
    lemmas = [forms[member].lower() for member in first_members]
    vocabulary, bounds = _Vocabulary(lexicon, lemmas), arrays.member_start.tolist()
    parts = {
        DEFINITION: vocabulary.pairs(_own_definitions(lexicon)),
        EXAMPLES: vocabulary.pairs(lexicon.examples[synset] for synset in synsets),
        SYNONYMS: vocabulary.pairs(" ".join(forms[bounds[s] : bounds[s + 1]]) for s in synsets),
    }
    glosses, places = np.unique(np.concatenate([*parts.values()]), return_inverse=True)
    gloss_parts = np.zeros(len(glosses), np.uint8)
    places_by_part = np.split(places, np.cumsum([len(pairs) for pairs in parts.values()]))
    for bit, own in zip(parts, places_by_part, strict=False):
        gloss_parts[own] |= bit
    columns = _rows("entry", np.unique(vocabulary.pairs(lemmas)), len(lemmas))
    columns |= _rows("gloss", glosses, len(synsets))
    rarity = np.log(len(synsets) / np.bincount(columns["gloss_term"]).clip(1), dtype=np.float32)
    columns |= {"gloss_parts": gloss_parts, "rarity": rarity}
    return columns | pack_hashed_strings("term", [*vocabulary.terms])


def _own_definitions(lexicon: Lexicon) -> Iterator[str]:
    """Those that another language borrows from English have none of its words."""
    for synset, english in enumerate(lexicon.to_wordnet.tolist()):
        definition = lexicon.definitions[synset]
        is_linked = lexicon.language != ENGLISH and english >= 0
        yield "" if is_linked and definition == wordnet().definitions[english] else definition


def _rows(name: str, pairs: NDArray[np.int64], count: int) -> Columns:
    starts = (pairs >> 32).searchsorted(np.arange(count + 1))
    return {f"{name}_start": starts.astype(np.int32), f"{name}_term": pairs.astype(np.int32)}
