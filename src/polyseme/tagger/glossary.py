"""Tagging with the caller's own terms and definitions."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.readings import Read, given_within
from polyseme.analysis.words import Analysis
from polyseme.encoder.definitions import definition_text
from polyseme.encoder.model import Model, Vectors
from polyseme.errors import InputError
from polyseme.lexicon import Lexicon, Sense
from polyseme.text.document import GlossarySense
from polyseme.text.function_words import NEVER_A_SENSE
from polyseme.text.passage import Passage
from polyseme.text.terms import Match, TermFinder

# A definition gains log-odds the more it is like WordNet's, so it wins where the two agree.
_PREFERENCE = 6.0
_UNRELATED_LIKENESS = 0.4


class Glossary:
    """Finds terms in any inflection, and scores their definitions in context."""

    def __init__(self, entries: Iterable[tuple[str, str]], lexicon: Lexicon, alone: bool) -> None:
        self._lexicon = lexicon
        self._alone = alone
        self.senses: list[GlossarySense] = []
        numbers: Counter[str] = Counter()
        for term, definition in entries:
            name = "_".join(term.lower().split())
            numbers[name] += 1
            self.senses.append(GlossarySense(f"{name}%glossary:{numbers[name]}", term, definition))
        self._finder = TermFinder((sense.lemma for sense in self.senses), lexicon)

    def apply(
        self, model: Model, passage: Passage, block: Sequence[Read], analysis: Analysis
    ) -> Analysis:
        """Put the terms in the place of any words that they overlap."""
        starts, ends, _, split = analysis.spans.T
        kept = np.full(len(starts), not self._alone)
        terms = []
        for vectors, match, start, end, given in self._uses(passage, block):
            overlapping = kept & (starts < end) & (ends > start)
            # "bank" is no term inside "blood bank", nor "call" in "call it off".
            if (overlapping & ((ends - starts > end - start) | (split > 0))).any():
                continue
            if not overlapping.any() and self._is_ruled_out(match, passage.text[start:end]):
                continue
            kept &= ~overlapping
            rival = analysis.select((overlapping & (starts == start) & (ends == end)).nonzero()[0])
            own = np.array(match.terms, np.int32) + self._lexicon.sense_count
            terms.append(
                Analysis(
                    np.array([[start, end, 0, 0]]),
                    np.array([given]),
                    np.array([len(own) + len(rival.senses)]),
                    np.concatenate([own, rival.senses]),
                    np.concatenate([self._scores(model, vectors, match, rival), rival.scores]),
                )
            )
        joined = Analysis.join([analysis.select(kept.nonzero()[0]), *terms])
        return joined.select(joined.spans[:, 0].argsort())

    def _uses(
        self, passage: Passage, block: Sequence[Read]
    ) -> Iterator[tuple[Vectors, Match, int, int, int]]:
        """Each match, with its window's vectors, its span and its place among any given tokens."""
        tokens = passage.tokens or ()
        numbers = (number for read in block for number in given_within(read.window, tokens))
        given = {(tokens[number].start, tokens[number].end): number for number in numbers}
        for window, vectors, _ in block:
            for match in self._finder.matches(window, lambda *span: not given or span in given):
                start, end = window.spans[match.first][0], window.spans[match.last][1]
                yield vectors, match, start, end, given.get((start, end), -1)

    def _is_ruled_out(self, match: Match, untagged: str) -> bool:
        """Whether the model passed over an ordinary word: the auxiliary "will", the name "Bill"."""
        ordinary = all(self.senses[number].lemma.islower() for number in match.terms)
        known = untagged.lower() not in NEVER_A_SENSE and self._lexicon.senses(untagged)
        return not self._alone and ordinary and bool(known)

    def _scores(
        self, model: Model, tokens: Vectors, match: Match, rival: Analysis
    ) -> NDArray[np.floating]:
        """Score a term's definitions, on one scale with WordNet's senses of the same span."""
        senses: list[Sense | GlossarySense] = [self.senses[number] for number in match.terms]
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


def glossary_entries(
    glossary: Iterable[tuple[str, str]] | Mapping[str, str | Sequence[str]],
) -> list[tuple[str, str]]:
    """Checked (term, definition) pairs, each once."""
    if isinstance(glossary, str | PathLike):
        raise InputError("read a glossary file with polyseme.corpora.glossary.read_glossary")
    if not isinstance(glossary, Iterable):
        raise InputError("a glossary is (term, definition) pairs, or a mapping of terms")
    if isinstance(glossary, Mapping):
        listed: dict[Any, Any] = {
            t: d if isinstance(d, list | tuple) else [d] for t, d in glossary.items()
        }
        glossary = [(term, one) for term, several in listed.items() for one in several]
    entries: dict[tuple[str, str], None] = {}
    for entry in glossary:
        match entry:
            case (str(term), str(definition)) if term.strip() and definition.strip():
                entries[term.strip(), definition.strip()] = None
            case _:
                raise InputError(f"a glossary entry needs a term and a definition: {entry!r}")
    return list(entries)
