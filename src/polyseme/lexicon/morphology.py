"""Finds the entries that a word or phrase can be a form of."""

from collections.abc import Iterable
from itertools import islice, product

from polyseme.lexicon.arrays import Arrays
from polyseme.lexicon.english import regular_bases, takes_inflection
from polyseme.lexicon.languages import possible_bases
from polyseme.lexicon.orthography import accented_spelling, loose_spelling
from polyseme.lexicon.records import ADJECTIVE, ADVERB, POS, VERB
from polyseme.lexicon.tables import HashedStrings

_MOST_COMBINATIONS = 256


class Morphology:
    """English's. Every method takes text that has been through `Lexicon.spelling`."""

    def __init__(self, arrays: Arrays, forms: HashedStrings) -> None:
        self._forms = forms
        self._starts_phrase = arrays.form_starts_phrase.data
        self._entry_start = arrays.form_entry_start.data
        self._entry = arrays.form_entry.data
        self._entry_pos = arrays.entry_pos.data
        self._base_start = arrays.form_base_start.data
        self._base = arrays.form_base.data
        self._base_pos = arrays.form_base_pos.data

    def entries(self, spelled: str) -> tuple[tuple[int, bool], ...]:
        """`(entry, inflected)` for each reading in any part of speech, uninflected ones first."""
        form = self._forms.find(spelled)
        found = dict.fromkeys(self._entries_of(form), False)
        if " " in spelled:
            bases = self._irregular_bases(form) + self._phrase_bases(spelled.split(" "))
        else:
            bases = self._word_bases(spelled, form)
        for base, pos in bases:
            for entry in self._entries_of(base):
                if self._entry_pos[entry] == pos:
                    found.setdefault(entry, True)
        return tuple(found.items())

    def uninflected_entries(self, spelled: str) -> list[int]:
        """The entries that are spelled just so."""
        return self._entries_of(self._forms.find(spelled))

    def stems(self, spelled_word: str) -> tuple[str, ...]:
        """The word itself, then each base form of it that is an entry or a word of one."""
        bases = self._word_bases(spelled_word, self._forms.find(spelled_word))
        return tuple(dict.fromkeys([spelled_word, *(self._forms[base] for base, _ in bases)]))

    def knows(self, spelled: str) -> bool:
        """Whether this is an entry, a word of one, its opening words or an irregular form."""
        return self._forms.find(spelled) is not None

    def starts_phrase(self, spelled: str) -> bool:
        """Whether a longer entry, or an irregular form of one, begins with these whole words."""
        form = self._forms.find(spelled)
        return form is not None and bool(self._starts_phrase[form])

    def _entries_of(self, form: int | None) -> list[int]:
        if form is None:
            return []
        return self._entry[self._entry_start[form] : self._entry_start[form + 1]].tolist()

    def _irregular_bases(self, form: int | None) -> list[tuple[int, int]]:
        if form is None:
            return []
        start, end = self._base_start[form], self._base_start[form + 1]
        if start == end:
            return []
        return list(zip(self._base[start:end], self._base_pos[start:end], strict=True))

    def _word_bases(self, word: str, form: int | None) -> list[tuple[int, int]]:
        """The form index and part of speech of each base."""
        bases = self._irregular_bases(form)
        for candidate, parts in regular_bases(word):
            base = self._forms.find(candidate)
            if base is not None:
                for pos in parts:
                    # A word listed as its own base only looks inflected. WordNet lists false
                    # comparatives ("after", "offer") under adjectives alone.
                    if (form, ADJECTIVE if pos == ADVERB else pos) not in bases:
                        bases.append((base, pos))
        return bases

    def _phrase_bases(self, words: list[str]) -> list[tuple[int, int]]:
        candidates = []
        for position, word in enumerate(words):
            for base, pos in self._word_bases(word, self._forms.find(word)):
                changed = words.copy()
                changed[position] = self._forms[base]
                if takes_inflection(changed, position, pos):
                    candidates.append((changed, pos))
                elif pos == VERB and position == 2 and words[1] == "and":
                    # Paired verbs inflect together: "tossed and turned".
                    candidates += [([stem, *changed[1:]], pos) for stem in self.stems(words[0])]
        found = ((self._forms.find(" ".join(changed)), pos) for changed, pos in candidates)
        return [(form, pos) for form, pos in found if form is not None]


class LemmatisedMorphology(Morphology):
    """Any other language's: the forms that its wordnet lists, and a lemmatiser's guesses."""

    def __init__(self, arrays: Arrays, forms: HashedStrings, language: str) -> None:
        super().__init__(arrays, forms)
        self._language = language

    def entries(self, spelled: str) -> tuple[tuple[int, bool], ...]:
        found = super().entries(spelled)
        if not found and (loose := loose_spelling(spelled)) != spelled:
            return super().entries(loose)
        return found

    def _word_bases(self, word: str, form: int | None) -> list[tuple[int, int]]:
        guesses = dict.fromkeys(map(accented_spelling, possible_bases(word, self._language)))
        known = (base for base in map(self._forms.find, guesses) if base not in (None, form))
        return self._irregular_bases(form) + _in_any_part(known)

    def _phrase_bases(self, words: list[str]) -> list[tuple[int, int]]:
        """Any of the words may be inflected, since they often agree with each other."""
        combinations = islice(product(*map(self.stems, words)), _MOST_COMBINATIONS)
        return _in_any_part(self._forms.find(" ".join(stems)) for stems in combinations)


def _in_any_part(forms: Iterable[int | None]) -> list[tuple[int, int]]:
    return [(form, pos) for form in forms if form is not None for pos in range(len(POS))]
