"""Tagging with the caller's own terms and definitions."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.encoder.definitions import definition_text
from polyseme.encoder.model import Model, Vectors
from polyseme.errors import InputError
from polyseme.lexicon import Lexicon, Sense, spelling
from polyseme.lexicon.english import regular_bases
from polyseme.methods import Analysis
from polyseme.resources.memo import Memo
from polyseme.tagger.analyse import Read, given_within
from polyseme.text.candidates import is_joiner
from polyseme.text.document import GlossarySense
from polyseme.text.function_words import NEVER_A_SENSE
from polyseme.text.passage import Passage
from polyseme.text.tokens import token_spans
from polyseme.text.windows import Window

# A definition gains log-odds the more it is like WordNet's, so it wins where the two agree.
_PREFERENCE = 6.0
_UNRELATED_LIKENESS = 0.4
_LONGEST_TERM = 24


class _Match(NamedTuple):
    first: int
    last: int
    senses: list[int]


class Glossary:
    """Finds terms in any inflection, and scores their definitions in context."""

    def __init__(self, entries: Iterable[tuple[str, str]], lexicon: Lexicon, alone: bool) -> None:
        self._lexicon = lexicon
        self._alone = alone
        self._stems = Memo(self._stems_of)
        self._terms: dict[tuple[str, ...], list[int]] = {}
        self.senses: list[GlossarySense] = []
        for term, definition in entries:
            numbers = self._terms.setdefault(_words_of(term), [])
            numbers.append(len(self.senses))
            key = f"{'_'.join(term.lower().split())}%glossary:{len(numbers)}"
            self.senses.append(GlossarySense(key, term, definition))
        self._openings = {words[:size] for words in self._terms for size in range(len(words) + 1)}

    def apply(
        self, model: Model, passage: Passage, block: list[Read], analysis: Analysis
    ) -> Analysis:
        """Put the terms in the place of any words that they overlap."""
        starts, ends = analysis.spans[:, 0], analysis.spans[:, 1]
        kept = np.full(len(starts), not self._alone)
        tokens = passage.tokens or ()
        terms = []
        for window, vectors in block:
            given = {(tokens[n].start, tokens[n].end): n for n in given_within(window, tokens)}
            for match in self._matches(window):
                start, end = window.spans[match.first][0], window.spans[match.last][1]
                overlapping = kept & (starts < end) & (ends > start)
                # "bank" is no term inside "blood bank", nor across the input's own tokens.
                if (overlapping & (ends - starts > end - start)).any() or (
                    tokens and (start, end) not in given
                ):
                    continue
                kept &= ~overlapping
                rival = analysis.select(
                    (overlapping & (starts == start) & (ends == end)).nonzero()[0]
                )
                own = np.array(match.senses, np.int32) + self._lexicon.sense_count
                terms.append(
                    Analysis(
                        np.array([[start, end, 0, 0]]),
                        np.array([given.get((start, end), -1)]),
                        np.array([len(own) + len(rival.senses)]),
                        np.concatenate([own, rival.senses]),
                        np.concatenate([self._scores(model, vectors, match, rival), rival.scores]),
                    )
                )
        joined = Analysis.join([analysis.select(kept.nonzero()[0]), *terms])
        return joined.select(joined.spans[:, 0].argsort())

    def _scores(
        self, model: Model, tokens: Vectors, match: _Match, rival: Analysis
    ) -> NDArray[np.floating]:
        """Score a term's definitions, on one scale with WordNet's senses of the same span."""
        senses: list[Sense | GlossarySense] = [self.senses[number] for number in match.senses]
        if len(rival.senses):
            # For a fair contest, WordNet's best sense is judged by its bare definition too.
            senses.append(Sense(self._lexicon, int(rival.senses[rival.scores.argmax()])))
        texts = [definition_text([sense.lemma], sense.definition) for sense in senses]
        vectors = model.definitions.vectors(texts, threads=1)
        scores = model.definition_scores(vectors, tokens, match.first, match.last)
        if len(rival.senses):
            likeness = np.einsum("ij,j->i", vectors[:-1], vectors[-1]) - _UNRELATED_LIKENESS
            scores = scores[:-1] - scores[-1] + rival.scores.max() + _PREFERENCE * likeness
        return scores

    def _matches(self, window: Window) -> Iterator[_Match]:
        """The longest term at each place, left to right."""
        first = window.lead
        while first < len(window.forms):
            match = None
            openings: list[tuple[str, ...]] = [()]
            for last in range(first, len(window.forms)):
                if last > first and is_joiner(window, last):
                    continue
                longer = ((*o, stem) for o in openings for stem in self._stems[window.forms[last]])
                if not (openings := [words for words in longer if words in self._openings]):
                    break
                if senses := [number for o in openings for number in self._terms.get(o, ())]:
                    match = _Match(first, last, senses)
            if match:
                yield match
            first = (match.last if match else first) + 1

    def _stems_of(self, form: str) -> tuple[str, ...]:
        """The token's own spelling and what it may be an inflection of."""
        spelled = spelling(form)
        if spelled in NEVER_A_SENSE:
            return (spelled, form) if form.isupper() and len(form) > 1 else (spelled,)
        morphology = self._lexicon.morphology
        if entries := morphology.entries(spelled):
            bases = [spelling(self._lexicon.entry_lemma(entry)) for entry, _ in entries]
        else:  # The term may be one that WordNet lacks.
            bases = [base for base, _ in regular_bases(spelled)]
        return tuple(dict.fromkeys([spelled, *bases]))


def glossary_entries(
    glossary: Iterable[tuple[str, str]] | Mapping[str, str | Sequence[str]],
) -> list[tuple[str, str]]:
    """Checked (term, definition) pairs, each once."""
    if isinstance(glossary, str | PathLike):
        raise InputError("read a glossary file with polyseme.corpora.glossary.read_glossary")
    if isinstance(glossary, Mapping):
        listed = {t: d if isinstance(d, list | tuple) else [d] for t, d in glossary.items()}
        glossary = [(term, one) for term, several in listed.items() for one in several]
    entries: dict[tuple[str, str], None] = {}
    for entry in glossary:
        match entry:
            case (str(term), str(definition)) if term.strip() and definition.strip():
                entries[term.strip(), definition.strip()] = None
            case _:
                raise InputError(f"a glossary entry needs a term and a definition: {entry!r}")
    return list(entries)


def _words_of(term: str) -> tuple[str, ...]:
    forms = [term[start:end] for start, end in token_spans(term)]
    if len(forms) == 1 and len(term) > 1 and term.isupper() and term.lower() in NEVER_A_SENSE:
        return (term,)  # "IT" is not "it".
    words = tuple(filter(None, map(spelling, forms)))
    if not 0 < len(words) <= _LONGEST_TERM:
        raise InputError(f"a glossary term needs 1 to {_LONGEST_TERM} words: {term[:60]!r}")
    return words
