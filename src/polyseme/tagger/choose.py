"""Ranking the caller's own definitions of a word in context."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.readings import covering
from polyseme.encoder.definitions import definition_text
from polyseme.encoder.model import Model, Vectors
from polyseme.encoder.pieces import Pieces
from polyseme.encoder.session import Codes
from polyseme.errors import InputError
from polyseme.lexicon import Sense
from polyseme.tagger.targets import Target, checked_text, nearby, span_of
from polyseme.text.candidates import PHRASE, SINGLE, Candidates
from polyseme.text.ragged import softmax

Question = tuple[str, Target, Sequence[str]]
MAX_DEFINITIONS = 10_000
# Fitted on SemEval-2007 and on Senseval-3's training verbs, with their own dictionary.
_WORDNET_SHARE = 0.45
_SHARPNESS = 20
_FLOOR = 1e-3


@dataclass(frozen=True)
class Choice:
    index: int
    definition: str
    probabilities: tuple[float, ...]
    """In the order that the definitions were given."""


class _Asked(NamedTuple):
    word: str
    definitions: Sequence[str]
    pieces: Pieces
    ends: tuple[int, int]
    """The word's first and last token."""


def choose(model: Model, questions: Iterable[Question], threads: int) -> Iterator[Choice]:
    def jobs() -> Iterator[tuple[_Asked, Codes | None]]:
        """Questions in a row about one window share its encoding."""
        previous = None
        for asked in _prepared(model, questions):
            codes = asked.pieces.codes
            yield asked, None if codes.tobytes() == previous else codes
            previous = codes.tobytes()

    latest = None
    for asked, encoded in model.session.map(jobs(), threads):
        latest = encoded or latest
        assert latest is not None
        probabilities = _probabilities(
            model, asked, model.token_vectors(asked.pieces, latest), threads
        )
        index = int(probabilities.argmax())
        yield Choice(index, asked.definitions[index], tuple(probabilities.tolist()))


def _prepared(model: Model, questions: Iterable[Question]) -> Iterator[_Asked]:
    for question in questions:
        if not isinstance(question, tuple | list) or len(question) != 3:
            raise InputError("a question is (text, span, definitions)")
        text, target, definitions = question
        start, end = span_of(checked_text(text), target, model.lexicon)
        part, offset = nearby(text, start, end)
        window = next(w for w in model.piecer.windows(part) if w.spans[-1][1] > start - offset)
        ends = covering(window, start - offset, end - offset)
        yield _Asked(
            text[start:end], _checked(definitions), model.piecer.pieces(window.forms), ends
        )


def _probabilities(
    model: Model, asked: _Asked, tokens: Vectors, threads: int
) -> NDArray[np.float64]:
    """Match definitions to the context directly and, if WordNet has the word, through its senses.

    The second route brings in how common each sense is, which a definition does not show.
    """
    first, last = asked.ends
    codes = model.finder.given(asked.word, None, None, required=False)
    known = Candidates.of([(first, last, PHRASE if last > first else SINGLE, codes)])
    odds = model.score(tokens, known).candidates
    word = Sense(model.lexicon, int(known.senses[odds.argmax()])).lemma if codes else asked.word
    texts = [definition_text([word], definition) for definition in asked.definitions]
    vectors = model.definitions.vectors(texts, threads)
    scores = model.definition_scores(vectors, tokens, first, last)
    if codes:
        senses = model.senses[model.lexicon.arrays.sense_synset[known.senses]]
        likeness = _SHARPNESS * np.einsum("sk,dk->sd", senses, vectors)
        shares = softmax(likeness.ravel(), np.full(len(senses), len(texts))).reshape(likeness.shape)
        through = (softmax(odds, known.sizes)[:, None] * shares).sum(0)
        scores = (1 - _WORDNET_SHARE) * scores + _WORDNET_SHARE * np.log(through + _FLOOR)
    return softmax(scores, np.array([len(scores)]))


def _checked(definitions: Sequence[str]) -> Sequence[str]:
    if isinstance(definitions, str | Mapping | Set) or not isinstance(definitions, Iterable):
        raise InputError("definitions must be a list of strings")
    listed = list(islice(definitions, MAX_DEFINITIONS + 1))
    if not 0 < len(listed) <= MAX_DEFINITIONS:
        raise InputError(f"give from 1 to {MAX_DEFINITIONS:,} definitions")
    if not all(isinstance(definition, str) and definition.strip() for definition in listed):
        raise InputError("every definition must be a string with some text in it")
    return listed
