"""Running a tagger over a benchmark, and finding its answer for each target."""

import time
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from polyseme.analysis.analyser import Progress
from polyseme.evaluation.benchmark import Benchmark, Target
from polyseme.methods.baselines import FirstSense
from polyseme.tagger import Tagger
from polyseme.text.document import Word
from polyseme.text.passage import NO_SENSE, Passage, Token


class Answer(NamedTuple):
    label: str
    confidence: float
    fallback: bool


class Run(NamedTuple):
    answers: list[Answer | None]
    seconds: float
    """Spent in tagging, once the method has loaded."""

    @property
    def labels(self) -> list[str | None]:
        return [answer.label if answer else None for answer in self.answers]


def run_tagger(tagger: Tagger, benchmark: Benchmark, raw: bool, progress: Progress | None) -> Run:
    passages = [Passage(passage.text) if raw else passage for passage, _ in benchmark.examples]
    if benchmark.kind == "lexical-sample" and not raw and _reads_only_text(tagger.method):
        passages = list(map(_without_other_words, passages))
    _load(tagger, benchmark, passages)
    documents = tagger.pipe(passages, progress=progress)
    answers: list[Answer | None] = []
    seconds = 0.0
    for _, targets in benchmark.examples:
        began = time.perf_counter()
        document = next(documents)
        seconds += time.perf_counter() - began
        words = list(document.words)
        starts, ends = [word.start for word in words], [word.end for word in words]
        for target in targets:
            touching = words[bisect_right(ends, target.start) : bisect_left(starts, target.end)]
            answers.append(_answer(target, touching))
    return Run(answers, seconds)


def _reads_only_text(method: object) -> bool:
    """Whether it ignores the analysis of the words around a target."""
    if not hasattr(method, "fit"):  # Spares most methods the import.
        return isinstance(method, FirstSense)
    from polyseme.methods.supervised.base import Supervised

    return isinstance(method, Supervised)


def _without_other_words(passage: Passage) -> Passage:
    """Mark the rest of the text as having no sense, so that the encoder need not analyse it."""
    (target,) = passage.tokens or ()
    before = Token(0, target.start, pos=NO_SENSE)
    after = Token(target.end, len(passage.text), pos=NO_SENSE)
    tokens = tuple(token for token in (before, target, after) if token.start < token.end)
    return replace(passage, tokens=tokens) if target.pos else passage


def _load(tagger: Tagger, benchmark: Benchmark, passages: Sequence[Passage]) -> None:
    """Tag as far as the first target, so that loading and training are not timed."""
    pairs = zip(passages, benchmark.examples, strict=True)
    passage, first = next((passage, each.targets[0]) for passage, each in pairs if each.targets)
    tokens = passage.tokens and tuple(token for token in passage.tokens if token.end <= first.end)
    tagger.tag(replace(passage, text=passage.text[: first.end], tokens=tokens))


def _answer(target: Target, words: Sequence[Word]) -> Answer | None:
    """From the word that covers most of the target, chosen without looking at its keys."""
    if not words:
        return None
    word = max(words, key=lambda word: min(word.end, target.end) - max(word.start, target.start))
    return Answer(word.sense.label, word.confidence, word.fallback)
