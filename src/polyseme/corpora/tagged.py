"""Sense-tagged text, as training reads it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from polyseme.text.detokenise import detokenise

Kind = Literal["sense", "none", "person", "group", "location", "unphrased"]
""""unphrased" says only that the word does not begin a phrase."""


class Label(NamedTuple):
    start: int
    end: int
    kind: Kind
    keys: tuple[str, ...] = ()
    """For a sense, the keys that are right."""


@dataclass(frozen=True)
class TaggedText:
    """A text and its labels. A word with no label is unknown, not senseless."""

    text: str
    labels: tuple[Label, ...] = ()
    id: str = ""


def from_tokens(tokens: Sequence[str], labels: Iterable[Label], id: str = "") -> TaggedText:
    """Join tokens into a text, given labels whose `start` and `end` count tokens."""
    text, spans = detokenise(tokens)
    placed = [
        label._replace(start=spans[label.start][0], end=spans[label.end - 1][1]) for label in labels
    ]
    return TaggedText(text, tuple(placed), id)
