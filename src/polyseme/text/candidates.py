"""Every way to read a window's tokens as words and phrases of the lexicon."""

from array import array
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.lexicon import POS, Lexicon, spelling, wordnet
from polyseme.lexicon.languages import ENGLISH
from polyseme.resources.memo import Memo
from polyseme.text.function_words import (
    ACRONYMS,
    CLAUSE_OPENERS,
    CONTRACTED_VERBS,
    NEVER_A_SENSE,
    PARTICLES,
    POSTPOSITIONS,
)
from polyseme.text.ragged import members
from polyseme.text.tokens import APOSTROPHES
from polyseme.text.windows import Window

SINGLE, PHRASE, SPLIT = range(3)
"""The shapes of a reading. A split one is its first and last token only."""

_JOINERS = frozenset("-‐‑–_")
_WITHIN_AN_OBJECT = frozenset('$£€%"“”‘')
_LONGEST_OBJECT = 5
_GIVEN_REMEMBERED = 50_000
_VERB = POS.index("v")

Reading = tuple[int, int, int, bytes]
"""First token, last token, shape, and int32 codes: twice a sense's index, plus 1 if inflected."""


class Candidates(NamedTuple):
    """A window's readings in order of their first token, and their senses end to end."""

    first: NDArray[np.intp]
    last: NDArray[np.intp]
    shape: NDArray[np.intp]
    sizes: NDArray[np.intp]
    senses: NDArray[np.int32]
    inflected: NDArray[np.int32]

    @classmethod
    def of(cls, readings: list[Reading]) -> "Candidates":
        first, last, shape, chunks = zip(*readings, strict=True) if readings else ((),) * 4
        codes = np.frombuffer(b"".join(chunks), np.int32)
        columns = np.array([first, last, shape, tuple(map(len, chunks))], np.intp)
        return cls(columns[0], columns[1], columns[2], columns[3] >> 2, codes >> 1, codes & 1)

    def select(self, readings: NDArray[np.intp]) -> "Candidates":
        """Only these readings."""
        keep = members(self.sizes, readings)
        return Candidates(
            self.first[readings],
            self.last[readings],
            self.shape[readings],
            self.sizes[readings],
            self.senses[keep],
            self.inflected[keep],
        )


class _Form(NamedTuple):
    codes: bytes
    spelled: str
    stems: tuple[str, ...]
    phrase_starts: tuple[str, ...]
    verbs: tuple[tuple[str, bool], ...]
    """The verb lemmas that it is a form of, and whether it is inflected."""


class CandidateFinder:
    """Looks tokens up in a lexicon, remembering each form's result."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._starts = lexicon.arrays.entry_start.data
        self.names_person = _names_person(lexicon).tobytes()
        """For each sense, whether it is a person's name. Raw text gets no such sense."""
        self._forms = Memo(self._analyse)
        self.given = lru_cache(_GIVEN_REMEMBERED)(self._given)
        self._phrases = Memo(lambda spelled: self._common(lexicon.morphology.entries(spelled)))

    def find(self, text: str, window: Window) -> Candidates:
        """All readings of raw text: single words, phrases and split phrasal verbs."""
        forms = list(map(self._forms.__getitem__, window.forms))
        hyphens = {index for index, form in enumerate(window.forms) if form in _JOINERS}
        readings: list[Reading] = []
        for index in range(window.lead, len(forms)):
            form = forms[index]
            if form.codes:
                readings.append((index, index, SINGLE, form.codes))
            if form.phrase_starts or (form.stems and index + 1 in hyphens):
                self._add_phrases(text, window, forms, index, readings)
            if form.spelled in PARTICLES:
                readings.extend(self._splits(window, forms, index))
        readings.sort()
        return Candidates.of(readings)

    def _given(self, surface: str, lemma: str | None, pos: str | None, required: bool) -> bytes:
        """The codes for a span that the input marks, within its lemma and part of speech."""
        lexicon = self._lexicon
        if lemma is None and pos is None and not required:
            return self._forms[surface].codes
        spelled = lexicon.spelling(lemma or surface)
        entries = [
            (entry, inflected)
            for entry, inflected in lexicon.morphology.entries(spelled)
            if pos in (None, POS[lexicon.arrays.entry_pos[entry]])
        ]
        if lemma is not None:
            written = lemma.lower().replace(" ", "_")
            exact = [found for found in entries if lexicon.entry_lemma(found[0]) == written]
            entries = exact or [found for found in entries if not found[1]] or entries
            entries = [(entry, spelled != lexicon.spelling(surface)) for entry, _ in entries]
        return self._codes(entries).tobytes()

    def _codes(self, entries: Iterable[tuple[int, bool]]) -> "array[int]":
        codes = array("i")
        for entry, inflected in entries:
            codes.extend(range(2 * self._starts[entry] + inflected, 2 * self._starts[entry + 1], 2))
        return codes

    def _common(self, entries: Iterable[tuple[int, bool]]) -> bytes:
        """The codes of these entries, without the senses that name a person."""
        codes = self._codes(entries)
        return array("i", [code for code in codes if not self.names_person[code >> 1]]).tobytes()

    def _analyse(self, form: str) -> _Form:
        lexicon, morphology = self._lexicon, self._lexicon.morphology
        spelled = spelling(form)
        if not any(map(str.isalnum, spelled)):
            return _Form(b"", spelled, (spelled,) if form in "'’/&" else (), (), ())
        if spelled in CONTRACTED_VERBS:
            entries = morphology.entries(CONTRACTED_VERBS[spelled])
            verbs_only = [(e, True) for e, _ in entries if lexicon.arrays.entry_pos[e] == _VERB]
            return _Form(self._common(verbs_only), spelled, (spelled,), (), ())
        if spelled in NEVER_A_SENSE and form not in ACRONYMS:
            entries = ()
        else:
            entries = morphology.entries(spelled)
            if not entries and spelled.endswith("."):
                entries = morphology.entries(spelled[:-1])
        stems = morphology.stems(spelled)
        verbs = tuple(
            (lexicon.entry_lemma(entry), inflected)
            for entry, inflected in entries
            if lexicon.arrays.entry_pos[entry] == _VERB
        )
        starts = tuple(filter(morphology.starts_phrase, stems))
        return _Form(self._common(entries), spelled, stems, starts, verbs)

    def _add_phrases(
        self, text: str, window: Window, forms: list[_Form], first: int, readings: list[Reading]
    ) -> None:
        morphology = self._lexicon.morphology
        knows = morphology.knows
        prefixes = forms[first].phrase_starts
        spelled = forms[first].spelled
        last = first + 1
        while last < len(forms):
            joined = window.forms[last] in _JOINERS and is_joiner(window, last)
            last += joined
            form = forms[last]
            keys = [key for p in prefixes for stem in form.stems if knows(key := f"{p} {stem}")]
            if not keys and not joined:
                return
            codes = b""
            if any(map(morphology.uninflected_entries, keys)):
                codes = self._phrases[f"{spelled} {form.spelled}"]
            elif joined and last == first + 2:
                codes = self._phrases[spelled + form.spelled]  # "co-operate" for "cooperate"
            if codes and text.count("\n", window.spans[first][1], window.spans[last][0]) < 2:
                readings.append((first, last, PHRASE, codes))
            prefixes = tuple(filter(morphology.starts_phrase, keys))
            if not prefixes:
                return
            spelled = f"{spelled} {form.spelled}"
            last += 1

    def _splits(self, window: Window, forms: list[_Form], particle: int) -> Iterator[Reading]:
        if is_joiner(window, particle - 1) or is_joiner(window, particle + 1):
            return
        for verb in range(particle - 2, max(window.lead, particle - 1 - _LONGEST_OBJECT) - 1, -1):
            between = forms[verb + 1]
            passable = between.stems or window.forms[verb + 1] in _WITHIN_AN_OBJECT
            if between.spelled in CLAUSE_OPENERS or not (passable or is_joiner(window, verb + 1)):
                return
            phrasal = [
                (self._lexicon.entry(f"{lemma}_{forms[particle].spelled}", "v"), inflected)
                for lemma, inflected in forms[verb].verbs
            ]
            if entries := [(entry, inflected) for entry, inflected in phrasal if entry is not None]:
                yield verb, particle, SPLIT, self._codes(entries).tobytes()


class OtherLanguageFinder(CandidateFinder):
    """Without English's closed classes and split verbs."""

    def _analyse(self, form: str) -> _Form:
        morphology, spelled = self._lexicon.morphology, self._lexicon.spelling(form)
        if not any(map(str.isalnum, spelled)):
            return _Form(b"", spelled, (), (), ())
        is_elided = form[-1] in APOSTROPHES  # The "l'" of "l'acqua" is no litre.
        codes = (
            b""
            if is_elided or spelled in POSTPOSITIONS
            else self._common(morphology.entries(spelled))
        )
        stems = morphology.stems(spelled)
        return _Form(codes, spelled, stems, tuple(filter(morphology.starts_phrase, stems)), ())


@cache
def finder_for(lexicon: Lexicon) -> CandidateFinder:
    """The lexicon's one finder, so that everything shares what it has remembered."""
    return (CandidateFinder if lexicon.language == ENGLISH else OtherLanguageFinder)(lexicon)


def _names_person(lexicon: Lexicon) -> NDArray[np.bool_]:
    is_person = np.zeros(lexicon.synset_count, np.bool_)
    for person in wordnet().sense("person%1:03:00::").synset.counterparts(lexicon):
        is_person[lexicon.synsets_below(person)] = True
    is_instance = np.zeros_like(is_person)
    is_instance[lexicon.edges("instance_hypernym")[0]] = True
    return (is_person & is_instance)[lexicon.arrays.sense_synset]


def is_joiner(window: Window, index: int) -> bool:
    """Whether the token is a hyphen or underscore that ties its two neighbours together."""
    return (
        0 < index < len(window.forms) - 1
        and window.forms[index] in _JOINERS
        and window.spans[index - 1][1] + 1 == window.spans[index + 1][0]
    )
