"""What the detectors see of one context: its units with their senses, vectors and syntax."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.context import Context
from polyseme.analysis.syntax import Parser, syntax_of
from polyseme.encoder.scoring import NULLS, QUERY, span_vectors
from polyseme.figurative.classes import VERB, Class, classes_in
from polyseme.figurative.units import units_of
from polyseme.lexicon import Sense, spelling
from polyseme.text.document import WordTable
from polyseme.text.figures import Figure, FigureKind
from polyseme.text.parse import Triple
from polyseme.text.word_order import NOUN_PHRASE, word_order_parse

PERSONAL_PRONOUNS = frozenset(
    ["i", "me", "we", "us", "you", "he", "him", "she", "her", "who", "someone", "everyone"]
)
_PHRASE = re.compile(rf"{NOUN_PHRASE}|[soie]")
_PREPOSITIONAL = re.compile(rf"R{{0,2}}(?P<link>[pyt])(?:{NOUN_PHRASE}|[oie])")
_BEFORE_HEAD = re.compile(r"[de]{0,2}(?:R?A|N|[NA]-|Ng)*$")
_COPULA = re.compile(rf"[hmR]{{0,3}}b[bR]{{0,3}}(?:{NOUN_PHRASE}|A)|g(?=d){NOUN_PHRASE}")
_SUBJECT = re.compile(rf"(?P<head>[Nsi])(?:[py]{NOUN_PHRASE}){{0,2}}(?:,?w|k)?[bhmgR]{{0,6}}$")
_COORDINATED = re.compile(rf"(?:,{NOUN_PHRASE}){{0,6}},?c{NOUN_PHRASE}(?=[bhmR]{{0,4}}V)")
_ASIDE = re.compile(r"(?:,[^,.]{0,14},?|\.[NA]\.)[hmR]{0,4}(?<=[,.hmR])V")
_FARTHEST = 12
_NAME_SCORES = slice(QUERY + 1, QUERY + NULLS)
_CLASS_OF_NAME = Class.PERSON, Class.INSTITUTION, Class.PLACE
"""For each of the encoder's `NAME_KINDS`."""


class Slot(NamedTuple):
    """A noun's place in its clause. Units that are missing are -1."""

    role: str
    """subject, agent (of a transitive verb), object, patient (of a passive), oblique, topic (of
    "be"), predicate, possessor, modifier or other."""
    head: int = -1
    other: int = -1
    """Another argument of the same head."""
    link: str = ""
    """The preposition of an oblique."""


class Scene:
    """Every sequence over the units has a last item, for the index -1, that stands for none."""

    def __init__(self, context: Context, table: WordTable, parser: Parser = "word-order") -> None:
        self.context, self.table, self._parser = context, table, parser
        self.text, self.lexicon = context.passage.text, context.lexicon
        self.model, self.lookup = context.load_model(), classes_in(context.lexicon)
        windows = [read.window for read in context.reads]
        self.forms = [form for window in windows for form in window.forms[window.lead :]]
        self.spans = [span for window in windows for span in window.spans[window.lead :]]
        self._units = units = units_of(context, table, self.forms, self.spans)
        self.nodes, self.letters = units.nodes, units.letters + "."
        self.words = [*(node.lemma for node in units.nodes), ""]
        """Each unit as it is written, in lower case."""
        self.rows = np.array([*units.rows, -1])
        self.senses: NDArray[np.int32] = np.append(table.senses[table.bounds[:-1]], -1)[self.rows]
        self.entries: list[int] = self.lookup.entries[self.senses].tolist()
        self.classes: list[int] = self.lookup.of_sense[self.senses].tolist()
        tokens = np.concatenate([read.vectors[read.window.lead :] for read in context.reads])
        self.vectors = np.zeros((len(self.rows), tokens.shape[1]), np.float32)
        self.vectors[:-1] = span_vectors(tokens, *np.array(units.tokens, np.intp).reshape(-1, 2).T)
        capitals = self.lexicon.arrays.sense_case
        for at, node in enumerate(self.nodes):
            if node.tag == "PROPN" and (self.rows[at] < 0 or not capitals[self.senses[at]]):
                self.classes[at] = _CLASS_OF_NAME[self.vectors[at, _NAME_SCORES].argmax()]
            elif node.lemma in PERSONAL_PRONOUNS and node.tag != "PROPN":
                self.classes[at] = Class.PERSON

    @cached_property
    def triples(self) -> list[Triple]:
        """From the input's own parse or spaCy's if there is one, and else from word order."""
        if not self.context.passage.parse and self._parser == "word-order":
            return word_order_parse(self.nodes, self._units.letters).triples
        parse = syntax_of(self.context, self._parser).parse
        units = [self.unit_at(node.start) for node in parse.nodes]
        places: dict[int | None, int] = dict(enumerate(units))
        return [
            Triple(units[verb], places.get(subject), places.get(thing), passive)
            for verb, subject, thing, passive in parse.triples
        ]

    @cached_property
    def arguments(self) -> dict[int, tuple[int, int]]:
        """Each verb's subject and object, by meaning."""
        return {
            verb: (-1 if subject is None else subject, -1 if thing is None else thing)
            for verb, subject, thing, _ in reversed(self.triples)
        }

    @cached_property
    def _argument_slots(self) -> dict[int, Slot]:
        slots = {}
        for verb, subject, thing, passive in reversed(self.triples):
            if thing is not None:
                role = "patient" if passive else "object"
                slots[thing] = Slot(role, verb, -1 if subject is None else subject)
            if subject is not None and thing is None:
                slots[subject] = Slot("subject", verb, self.oblique_after(verb)[1])
            elif subject is not None and thing is not None:
                slots[subject] = Slot("agent", verb, thing)
        return slots

    def slot(self, noun: int) -> Slot:
        if found := self._argument_slots.get(noun):
            return found
        letters = self.letters
        if copula := _COPULA.match(letters, noun + 1):
            return Slot("topic", copula.end() - 1)
        if (last := _COORDINATED.match(letters, noun + 1)) and not self._is_governed(noun):
            return self.slot(last.end() - 1)
        if (aside := _ASIDE.match(letters, noun + 1)) and not self._is_governed(noun):
            return Slot("subject", aside.end() - 1, self.phrase_head(aside.end()))
        if letters[noun] == "N" and (head := self.phrase_head(noun)) > noun:
            return Slot("possessor" if letters[noun + 1] == "g" else "modifier", head)
        before = self.phrase_start(noun) - 1
        verb = self.nearest("V", before)
        if letters[before] in "pyt":
            head = before - 1 if letters[before - 1] in "NA" else verb
            return Slot("oblique", head, verb if head != verb else -1, self.words[before])
        return Slot("predicate" if letters[before] == "b" else "other", verb)

    def _is_governed(self, noun: int) -> bool:
        return self.letters[self.phrase_start(noun) - 1] in "pytl"

    def subject_of(self, verb: int) -> int:
        """The grammatical subject of a verb or of "be", or -1."""
        found = _SUBJECT.search(self.letters, max(0, verb - _FARTHEST), max(0, verb))
        return found.start("head") if found else self.arguments.get(verb, (-1, -1))[0]

    def phrase_head(self, start: int) -> int:
        """The head of the noun phrase that begins at this unit, or -1."""
        found = _PHRASE.match(self.letters, start)
        return found.end() - 1 if found else -1

    def phrase_start(self, head: int) -> int:
        found = _BEFORE_HEAD.search(self.letters, max(0, head - _FARTHEST), head)
        return found.start() if found and self.letters[head] == "N" else head

    def oblique_after(self, unit: int) -> tuple[str, int]:
        """The preposition that follows a unit, and the head of its phrase."""
        found = _PREPOSITIONAL.match(self.letters, unit + 1)
        return (self.words[found.start("link")], found.end() - 1) if found else ("", -1)

    def nearest(self, letters: str, unit: int) -> int:
        """The last unit of one of these classes, up to this one and in its clause; or -1."""
        for at in range(unit, max(-1, unit - _FARTHEST), -1):
            if self.letters[at] in letters:
                return at
            if self.letters[at] == ".":
                break
        return -1

    def sentence(self, unit: int) -> range:
        starts = self._units.sentences
        at = bisect_right(starts, unit)
        return range(starts[at - 1], starts[at] if at < len(starts) else len(self.nodes))

    def unit_at(self, position: int) -> int:
        """The last unit that starts at or before a place in the text."""
        return max(0, bisect_right(self.nodes, position, key=lambda node: node.start) - 1)

    def sense(self, unit: int) -> Sense:
        return Sense(self.lexicon, int(self.senses[unit]))

    def verb_entry(self, unit: int) -> int:
        """The entry of the verb that a unit's first word is a form of, or -1."""
        entry, word = self.entries[unit], self.words[unit]
        if entry >= 0 and self.letters[unit] == "V" and word.isalpha():
            phrasal = self.table.spans[self.rows[unit], 3]
            if not phrasal:
                return entry
        found = self.lexicon.morphology.entries(spelling(word).partition(" ")[0])
        return next((at for at, _ in found if self.lexicon.arrays.entry_pos[at] == VERB), -1)

    def written(self, first: int, last: int | None = None) -> str:
        """The text of a unit, or of a run of them, on one line."""
        end = self.nodes[first if last is None else last].end
        return " ".join(self.text[self.nodes[first].start : end].split())

    def figure(
        self, first: int, last: int, kind: FigureKind, pattern: str, sure: float, **fields: Any
    ) -> Figure:
        """One that covers these units."""
        start, end = self.nodes[first].start, self.nodes[last].end
        return Figure(start, end, self.text[start:end], kind, pattern, round(sure, 4), **fields)
