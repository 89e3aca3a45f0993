"""Windows of tagged text, turned into what the loss needs."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.corpora.tagged import Label, TaggedText
from polyseme.encoder.pieces import Piecer, Pieces
from polyseme.encoder.scoring import NAME_KINDS, NULLS, Features, features, priors
from polyseme.lexicon import Lexicon, Sense
from polyseme.text.candidates import SINGLE, SPLIT, CandidateFinder, Candidates
from polyseme.text.function_words import NEVER_A_SENSE
from polyseme.text.tokens import starts_sentence
from polyseme.text.windows import MAX_PIECES, Window

NATURAL, BALANCED, DEFINITIONS = STYLES = range(3)
"""How a corpus's senses are distributed. Each style learns its own weights for the prior."""

SOFTENING = 1.5
"""Teacher's and student's scores are divided by this, so that runners-up count."""

_LONE_SENTENCES = 0.15
_RECASED = 0.09
_PREPOSITIONS = frozenset(["about", "by", "in", "on"])
_OBJECT_OPENERS = frozenset(["a", "an", "her", "his", "its", "of", "that", "the", "their", "this"])


@dataclass(frozen=True)
class Corpus:
    """Tagged texts and the conventions of their labels."""

    texts: list[TaggedText]
    style: int = NATURAL
    marks_phrases: bool = True
    marks_splits: bool = True
    in_tag_counts: bool = False
    """Whether WordNet's tag counts include these very labels."""


class Example(NamedTuple):
    """One window. Only labelled tokens keep their candidates."""

    pieces: Pieces
    candidates: Candidates
    features: Features
    priors: NDArray[np.float32]
    tokens: NDArray[np.intp]
    null_targets: NDArray[np.float32]
    targets: NDArray[np.float32]
    """Per candidate: 1 for each right answer, or a teacher's probability."""
    style: int
    queries: NDArray[np.float16] | None = None
    """A teacher's query for each of `tokens`. Gold labels have none."""


class Lesson(NamedTuple):
    window: Window
    candidates: Candidates
    example: Example | None
    whole: Window
    """What a teacher reads. `window` is as much of it as the student has room for."""


class ExampleMaker:
    """Given a teacher's piecer as `cutter`, all its students get the same windows and labels."""

    def __init__(self, lexicon: Lexicon, piecer: Piecer, cutter: Piecer | None = None) -> None:
        self.lexicon = lexicon
        self.piecer = piecer
        self._cutter = cutter or piecer
        self.finder = CandidateFinder(lexicon)
        self.priors = priors(lexicon, lexicon.arrays.sense_count)

    def lessons(
        self, tagged: TaggedText, corpus: Corpus, random: Random | None = None
    ) -> Iterator[Lesson]:
        """Every window of a text, with an example if it has a usable label."""
        table = self.priors
        if corpus.in_tag_counts:
            table = priors(self.lexicon, self.counts_without(tagged))
        ends = [label.end for label in tagged.labels]
        for whole in self.windows(tagged.text, random):
            room = int(self.piecer.pieces(whole.forms).bounds.searchsorted(MAX_PIECES + 2)) - 1
            window = replace(whole, forms=whole.forms[:room], spans=whole.spans[:room])
            labels: dict[int, Label] = {}
            for token in range(window.lead, len(window.spans)):
                start, end = window.spans[token]
                at = bisect_left(ends, start + 1)
                if at < len(ends) and tagged.labels[at].start < end:
                    labels[token] = tagged.labels[at]
            found = self.finder.find(tagged.text, window)
            yield Lesson(window, found, self._example(window, found, labels, corpus, table), whole)

    def examples(self, corpus: Corpus, random: Random | None = None) -> Iterator[Example]:
        lessons = (each for text in corpus.texts for each in self.lessons(text, corpus, random))
        return (lesson.example for lesson in lessons if lesson.example)

    def windows(self, text: str, random: Random | None) -> Iterator[Window]:
        """The tagger's windows or, given `random`, ones that vary in length and letter case."""
        if random is None:
            yield from self._cutter.windows(text)
            return
        for window in self._cutter.windows(text, random.randint(MAX_PIECES - 30, MAX_PIECES)):
            parts = _sentences(text, window) if random.random() < _LONE_SENTENCES else [window]
            for part in parts:
                if random.random() < _RECASED:
                    recase = random.choice([str.lower, str.upper, _as_in_a_title])
                    yield Window(list(map(recase, part.forms)), part.spans, part.lead)
                else:
                    yield part

    def counts_without(self, tagged: TaggedText) -> NDArray[np.int64]:
        """Tag counts as they would be had this text not been counted, as for any new text."""
        own = [sense for label in tagged.labels for sense in self.senses(label)]
        counts = self.lexicon.arrays.sense_count
        return (counts - np.bincount(own, minlength=len(counts))).clip(0)

    def senses(self, label: Label) -> list[int]:
        return [s for s in map(self.lexicon.sense_index, label.keys) if s is not None]

    def _example(
        self,
        window: Window,
        found: Candidates,
        labels: dict[int, Label],
        corpus: Corpus,
        table: NDArray[np.float32],
    ) -> Example | None:
        offsets = [0, *found.sizes.cumsum().tolist()]
        senses = found.senses.tolist()
        lasts, shapes = found.last.tolist(), found.shape.tolist()
        readings: dict[int, list[int]] = {}
        for reading, first in enumerate(found.first.tolist()):
            readings.setdefault(first, []).append(reading)

        tokens: list[int] = []
        kept: list[int] = []
        targets: list[bool] = []
        null_targets: list[list[bool]] = []
        for token, label in labels.items():
            inside = label.start < window.spans[token][0]
            if label.kind == "sense" and inside:
                continue
            gold = self.senses(label)
            kind = label.kind
            if gold and self.finder.names_person[gold[0]]:
                kind = "person"
            own_kept: list[int] = []
            own_targets: list[bool] = []
            for reading in readings.get(token, ()):
                own = senses[offsets[reading] : offsets[reading + 1]]
                if kind == "unphrased":
                    right = [shapes[reading] == SINGLE] * len(own)
                elif kind in ("group", "location"):
                    whole = not inside and window.spans[lasts[reading]][1] == label.end
                    right = [whole and self._is_name_of(sense, kind) for sense in own]
                else:
                    right = [sense in gold for sense in own]
                if any(right) or _rules_out(
                    corpus, window, labels, shapes[reading], lasts[reading]
                ):
                    own_kept.append(reading)
                    own_targets += right
            nulls = [kind == null and not any(own_targets) for null in ("none", *NAME_KINDS)]
            if any(own_targets) or any(nulls):
                tokens.append(token)
                kept += own_kept
                targets += own_targets
                null_targets.append(nulls)
        if not tokens:
            return None
        candidates = found.select(np.array(kept, np.intp))
        return Example(
            self.piecer.pieces(window.forms),
            candidates,
            features(self.lexicon, candidates),
            table[candidates.senses],
            np.array(tokens),
            np.array(null_targets, np.float32).reshape(-1, NULLS),
            np.array(targets, np.float32),
            corpus.style,
        )

    def _is_name_of(self, index: int, kind: str) -> bool:
        """SemCor calls some names just "group" or "location" although WordNet has them."""
        named = bool(self.lexicon.arrays.sense_case[index])
        return named and Sense(self.lexicon, index).supersense == f"noun.{kind}"


def _sentences(text: str, window: Window) -> list[Window]:
    forms, spans = window.forms, window.spans
    inner = [
        i for i in range(window.lead + 1, len(forms)) if starts_sentence(text, forms, spans, i)
    ]
    return [
        Window(forms[start:end], spans[start:end], 0)
        for start, end in pairwise([window.lead, *inner, len(forms)])
    ]


def _as_in_a_title(form: str) -> str:
    return form if form in NEVER_A_SENSE else form[0].upper() + form[1:]


def _rules_out(
    corpus: Corpus, window: Window, labels: dict[int, Label], shape: int, last: int
) -> bool:
    """Whether a reading is wrong, given that the corpus chose another one."""
    if shape == SINGLE:
        return True
    if shape != SPLIT or corpus.marks_splits:
        return corpus.marks_phrases
    following = window.forms[last + 1].lower() if last + 1 < len(window.forms) else ""
    in_another_phrase = last in labels and labels[last].start < window.spans[last][0]
    return in_another_phrase or window.forms[last] in _PREPOSITIONS or following in _OBJECT_OPENERS
