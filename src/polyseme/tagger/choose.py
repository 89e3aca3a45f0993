"""Ranking the caller's own definitions of a word in context."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from polyseme.encoder.definitions import definition_text
from polyseme.encoder.model import Model, Vectors
from polyseme.encoder.pieces import Pieces
from polyseme.encoder.scoring import QUERY, span_vectors
from polyseme.encoder.session import Codes
from polyseme.errors import InputError
from polyseme.tagger.analyse import covering
from polyseme.tagger.targets import Target, checked_text, span_of
from polyseme.text.ragged import softmax

Question = tuple[str, Target, Sequence[str]]
MAX_DEFINITIONS = 10_000


@dataclass(frozen=True)
class Choice:
    index: int
    definition: str
    probabilities: tuple[float, ...]
    """In the order that the definitions were given."""


def choose(model: Model, questions: Iterable[Question], threads: int) -> Iterator[Choice]:
    def jobs() -> Iterator[tuple[tuple[Pieces, tuple[int, int], str, Sequence[str]], Codes]]:
        for text, target, definitions in questions:
            start, end = span_of(checked_text(text), target, model.lexicon)
            window = next(w for w in model.piecer.windows(text) if w.spans[-1][1] > start)
            pieces = model.piecer.pieces(window.forms)
            word = text[start:end].lower()
            yield (pieces, covering(window, start, end), word, _checked(definitions)), pieces.codes

    def asked() -> Iterator[tuple[Vectors, str, Sequence[str]]]:
        for (pieces, ends, word, definitions), encoded in model.session.map(jobs(), threads):
            assert encoded is not None
            first, last = np.array(ends)
            query = span_vectors(model.token_vectors(pieces, encoded), first, last)[:QUERY]
            yield query, word, definitions

    for query, word, definitions in asked():
        texts = [definition_text([word], definition) for definition in definitions]
        scores = np.einsum("ij,j->i", model.definitions.vectors(texts, threads), query)
        probabilities = softmax(scores, np.array([len(scores)]))
        index = int(probabilities.argmax())
        yield Choice(index, definitions[index], tuple(probabilities.tolist()))


def _checked(definitions: Sequence[str]) -> Sequence[str]:
    if isinstance(definitions, str) or not isinstance(definitions, Iterable):
        raise InputError("definitions must be a list of strings")
    listed = list(islice(definitions, MAX_DEFINITIONS + 1))
    if not 0 < len(listed) <= MAX_DEFINITIONS:
        raise InputError(f"give from 1 to {MAX_DEFINITIONS:,} definitions")
    if not all(isinstance(definition, str) and definition.strip() for definition in listed):
        raise InputError("every definition must be a string with some text in it")
    return listed
