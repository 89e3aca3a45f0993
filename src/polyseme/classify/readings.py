"""What classifiers know of a document, all from one pass of the encoder."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from polyseme.analysis.analyser import Analyser, Progress
from polyseme.analysis.context import Context
from polyseme.errors import InputError
from polyseme.lexicon import wordnet
from polyseme.methods import Method
from polyseme.resources.memo import Memo
from polyseme.tagger.pipeline import Pipeline
from polyseme.text.passage import Passage

WORD = np.dtype([("start", "<i4"), ("end", "<i4"), ("sense", "<i4"), ("confidence", "<f4")])

_TERM = re.compile(r"\w\w+")
# Encoded files, hashes and rules cost the encoder many pieces and tell it nothing.
_NOISE = re.compile(r"\S{30,}|[^\w\s]{4,}|_{4,}")


@dataclass(frozen=True, eq=False)
class Reading:
    """A tagged document. The estimators take these in place of strings."""

    text: str
    words: NDArray[Any] = field(default_factory=lambda: np.zeros(0, WORD), repr=False)
    """A `WORD` for each word that has a sense, in text order."""
    vector: NDArray[np.float32] = field(default_factory=lambda: np.zeros(0, "f"), repr=False)
    """The encoder's unit vector, which is zero if it read nothing."""

    @cached_property
    def terms(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The distinct `term_key`s of its terms, and their counts."""
        keys = np.array(list(map(term_key, terms_of(self.text))), np.int64)
        return np.unique(keys, return_counts=True)

    @cached_property
    def lemmas(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """As `terms`, but a tagged word is its lemma's entry in the lexicon."""
        outside = np.array([term_key(term) for term, _ in untagged_terms(self)], np.int64)
        entries = wordnet().arrays.sense_entry[self.words["sense"]]
        return np.unique(np.concatenate([outside, entries]), return_counts=True)

    def to_bytes(self) -> bytes:
        """Everything but the text."""
        return self.vector.astype("<f4").tobytes() + self.words.tobytes()

    @classmethod
    def from_bytes(cls, text: str, stored: bytes, width: int) -> "Reading":
        vector = np.frombuffer(stored, "<f4", width)
        return cls(text, np.frombuffer(stored[vector.nbytes :], WORD), vector)


def read_with_each(
    texts: Iterable[str],
    methods: Sequence[Method],
    analyser: Analyser,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Iterator[list[Reading]]:
    """Each text as every one of the methods reads it, for the price of one encoding."""
    if any(method.labels for method in methods):
        raise InputError("a mapping must give WordNet's senses, and this one has labels of its own")
    analyser = replace(analyser, encode=True, joint=True, skim=True)
    pipelines = [Pipeline(analyser, method) for method in methods]
    passages = (Passage(without_noise(text), source=text) for text in texts)
    total = zero = np.zeros(analyser.load_model().width, np.float32)
    words = [[np.zeros(0, WORD)] for _ in methods]
    for passage, context in analyser.run(passages, threads, progress):
        if context:
            total = total + context.embedding
            for pipeline, parts in zip(pipelines, words, strict=True):
                parts.append(_decided(pipeline, context))
        else:
            vector = total / (np.linalg.norm(total) or np.float32(1))
            yield [Reading(str(passage.source), np.concatenate(parts), vector) for parts in words]
            total, words = zero, [parts[:1] for parts in words]


def without_noise(text: str) -> str:
    """The text with spaces for whatever is no language, so that positions stay the same."""
    return _NOISE.sub(lambda match: " " * len(match[0]), text)


def terms_of(text: str) -> list[str]:
    """Its runs of two or more letters or digits, in lower case and without stop words."""
    return [term for term in _TERM.findall(text.lower()) if term not in ENGLISH_STOP_WORDS]


def untagged_terms(reading: Reading) -> Iterator[tuple[str, tuple[int, int]]]:
    """The terms between the tagged words, such as names and jargon, with their spans."""
    text, words = reading.text, reading.words
    gaps = zip([0, *words["end"].tolist()], [*words["start"].tolist(), len(text)], strict=True)
    for start, end in gaps:
        if end - start > 1:
            for match in _TERM.finditer(text, start, end):
                if (term := match[0].lower()) not in ENGLISH_STOP_WORDS:
                    yield term, match.span()


def _hash(term: str) -> int:
    return int.from_bytes(hashlib.blake2b(term.encode(), digest_size=8).digest()) | -1 << 63


term_key = Memo(_hash, 200_000).__getitem__
"""A number that stands for a term. It is negative, and so apart from the lexicon's indices."""


def _decided(pipeline: Pipeline, context: Context) -> NDArray[Any]:
    if not pipeline.method.joint:
        context = replace(context, words=context.words.with_one_lemma(context.lexicon))
    table = pipeline.decide(context)
    best = table.bounds[:-1]
    words = np.empty(len(best), WORD)
    words["start"], words["end"] = table.spans[:, :2].T
    words["sense"], words["confidence"] = table.senses[best], table.probabilities[best]
    # The encoder has skipped most numbers, so their senses would be guesses.
    text, spans = context.passage.text, table.spans[:, :2].tolist()
    return words[np.array([not text[start:end].isdigit() for start, end in spans], np.bool_)]
