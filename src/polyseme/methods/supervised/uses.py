"""The tokens around each use of a word, as arrays."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.context import Context
from polyseme.analysis.syntax import Syntax, syntax_of
from polyseme.encoder.model import Vectors
from polyseme.methods.supervised.tagging import Reading, read_tokens
from polyseme.text.tokens import TOKEN

REACH = 60
"""How many tokens on each side of a word count."""
RELATIONS = ("head", "relation", "subject", "object", "voice")

_MARGIN_CHARACTERS = 30 * REACH
_NOTHING = Reading("")


class Corpus(NamedTuple):
    """Texts as one run of tokens, and the uses of words in them. Zero is no token."""

    readings: NDArray[np.object_]
    """A row for each distinct token: the fields of its `Reading`."""
    codes: NDArray[np.uint32]
    """The same, hashed."""
    tokens: NDArray[np.int32]
    spans: NDArray[np.int32]
    """A row a use: its first and last token."""
    relations: NDArray[np.int32]
    """A row a use: the token that fills each of `RELATIONS`."""
    vectors: Vectors
    """A row a use, which is empty without the encoder."""

    def windows(self, uses: NDArray[np.intp]) -> NDArray[np.int32]:
        """A row a use: `REACH` tokens, its own first, `REACH` more, then its relations."""
        first, last = self.spans[uses].T[:, :, None]
        places = np.hstack([first + np.arange(-REACH, 1), last + np.arange(1, REACH + 1)])
        return np.hstack([self.tokens[places], self.relations[uses]])

    def snippet(self, use: int, reach: int = 5) -> str:
        first, last = self.spans[use].tolist()
        words = self.readings[self.tokens[first - reach : last + reach + 1], 0].tolist()
        words[reach:-reach] = [f"[{' '.join(words[reach:-reach])}]"]
        return " ".join(filter(None, words))


class CorpusBuilder:
    def __init__(self, encoder: bool = False, spacy: bool = False) -> None:
        self._encoder, self._spacy = encoder, spacy
        self._numbers = {_NOTHING: 0}
        self._length = REACH
        self._tokens = [np.zeros(REACH, np.int32)]
        self._spans = [np.zeros((0, 2), np.intp)]
        self._relations = [np.zeros((0, len(RELATIONS)), np.intp)]
        self._vectors: list[Vectors] = []

    def add(self, context: Context) -> None:
        """Add a use for each of the context's words."""
        if not (count := len(context.words.spans)):
            return
        self.add_text(context.passage.text, context.words.spans)
        if self._spacy or context.passage.parse:
            syntax = syntax_of(context, "spacy")
            rows = [self._number(relatives) for relatives in _relatives(syntax)]
            self._relations[-1] = np.array(rows).reshape(count, len(RELATIONS))
        if self._encoder:
            self._vectors.append(context.vectors)

    def add_text(self, text: str, spans: NDArray[np.intp]) -> None:
        """Add a use, with no parse or vector, for each of these spans, which are in order."""
        start = max(0, spans[0, 0] - _MARGIN_CHARACTERS)
        matches = TOKEN.finditer(text, start, spans[:, 1].max() + _MARGIN_CHARACTERS)
        found = [match for match in matches if not match[0].isspace()]
        starts = np.array([match.start() for match in found], np.intp)
        places = (starts.searchsorted(spans[:, :2] + [1, 0]) - 1).clip(0)
        self.add_readings(read_tokens(match[0] for match in found), places)

    def add_readings(self, readings: Iterable[Reading], uses: NDArray[np.intp]) -> None:
        """Add a run of tokens, and the uses whose first and last are at these places in it."""
        self._tokens.append(np.array(self._number(readings) + [0] * (REACH + 1), np.int32))
        self._spans.append(self._length + uses)
        self._relations.append(np.zeros((len(uses), len(RELATIONS)), np.intp))
        self._length += len(self._tokens[-1])

    def corpus(self) -> Corpus:
        spans = np.concatenate(self._spans, dtype=np.int32)
        return Corpus(
            np.array(list(self._numbers), object),
            np.array(list(map(_codes, self._numbers)), np.uint32),
            np.concatenate(self._tokens),
            spans,
            np.concatenate(self._relations, dtype=np.int32),
            np.concatenate(self._vectors or [np.zeros((len(spans), 0), np.float32)]),
        )

    def _number(self, readings: Iterable[Reading]) -> list[int]:
        numbers = self._numbers
        return [numbers.setdefault(reading, len(numbers)) for reading in readings]


def code_of(text: str) -> int:
    """A number that stands for the text. Only the empty text's is zero."""
    return crc32(text.encode(errors="replace"))


@lru_cache(1 << 16)
def _codes(reading: Reading) -> tuple[int, ...]:
    return tuple(map(code_of, reading))


def _relatives(syntax: Syntax) -> Iterator[list[Reading]]:
    """For each word, what fills each of `RELATIONS`."""
    nodes = syntax.parse.nodes
    triples = {triple.verb: triple for triple in reversed(syntax.parse.triples)}

    def reading(node: int | None) -> Reading:
        if node is None or not nodes[node].text.strip():
            return _NOTHING
        *_, found = read_tokens(["to" if nodes[node].tag == "VERB" else "the", nodes[node].text])
        return found

    for node in syntax.nodes.tolist():
        found = [_NOTHING] * len(RELATIONS)
        if node >= 0:
            found[:2] = reading(nodes[node].head), Reading(nodes[node].relation)
        if triple := triples.get(node):
            voice = Reading("passive" if triple.passive else "active")
            found[2:] = reading(triple.subject), reading(triple.object), voice
        yield found
