"""Finding a caller's own terms in text, inflected or not, whether or not WordNet has them."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from polyseme.errors import InputError
from polyseme.lexicon import Lexicon
from polyseme.lexicon.english import regular_bases
from polyseme.resources.memo import Memo
from polyseme.text.candidates import is_joiner
from polyseme.text.function_words import NEVER_A_SENSE
from polyseme.text.tokens import token_spans
from polyseme.text.windows import Window

_LONGEST_TERM = 24
_LONGEST_ACRONYM = 4


class Match(NamedTuple):
    first: int
    last: int
    terms: list[int]
    """The positions of the terms that these tokens spell."""


class TermFinder:
    def __init__(self, terms: Iterable[str], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._stems = Memo(self._stems_of)
        self._terms: dict[tuple[str, ...], list[int]] = {}
        for number, term in enumerate(terms):
            self._terms.setdefault(self._words_of(term), []).append(number)
        self._openings = {words[:size] for words in self._terms for size in range(len(words) + 1)}

    def matches(
        self, window: Window, allowed: Callable[[int, int], bool] = lambda start, end: True
    ) -> Iterator[Match]:
        """The longest term at each place whose span is `allowed`, left to right."""
        forms, spans = window.forms, window.spans
        first = window.lead
        while first < len(forms):
            match = None
            openings: list[tuple[str, ...]] = [()]
            for last in range(first, len(forms)):
                if last > first and is_joiner(window, last):
                    continue
                if last == first + 1 and forms[first] == "." and spans[first][1] < spans[last][0]:
                    break  # A full stop and "Net" are not ".NET".
                longer = ((*words, stem) for words in openings for stem in self._stems[forms[last]])
                if not (openings := [words for words in longer if words in self._openings]):
                    break
                terms = [number for words in openings for number in self._terms.get(words, ())]
                if terms and allowed(spans[first][0], spans[last][1]):
                    match = Match(first, last, terms)
            if match:
                yield match
            first = (match.last if match else first) + 1

    def _words_of(self, term: str) -> tuple[str, ...]:
        spans = token_spans(term, self._lexicon.language)
        words = tuple(filter(None, (self._lexicon.spelling(term[a:b]) for a, b in spans)))
        if not 0 < len(words) <= _LONGEST_TERM:
            raise InputError(f"a term needs 1 to {_LONGEST_TERM} words: {term[:60]!r}")
        is_acronym = term.isalpha() and term.isupper() and len(term) <= _LONGEST_ACRONYM
        if is_acronym and (words[0] in NEVER_A_SENSE or self._is_common_word(words[0])):
            return (term,)  # "IT" is not "it", nor "CAN" "can".
        return words

    def _is_common_word(self, word: str) -> bool:
        return any(sense.form.islower() for sense in self._lexicon.senses(word))

    def _stems_of(self, form: str) -> tuple[str, ...]:
        """The token as written and as spelled, and what it may be an inflection of."""
        spelling = self._lexicon.spelling
        spelled = spelling(form)
        if spelled in NEVER_A_SENSE:
            bases = []
        elif entries := self._lexicon.morphology.entries(spelled):
            bases = [spelling(self._lexicon.entry_lemma(entry)) for entry, _ in entries]
        else:
            bases = [base for base, _ in regular_bases(spelled)]
        acronym = [form.removesuffix("s")] if form.removesuffix("s").isupper() else []
        return tuple(dict.fromkeys([*acronym, spelled, *bases]))
