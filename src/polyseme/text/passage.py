"""What goes into the tagger: a text, with whatever analysis came with it."""

from dataclasses import dataclass
from typing import Final

from polyseme.text.parse import Parse

NO_SENSE: Final = "x"
"""The part of speech of a given token that WordNet does not cover, such as a pronoun."""


@dataclass(frozen=True, slots=True)
class Token:
    """A span that the input itself marks as one word. The tagger keeps it whole."""

    start: int
    end: int
    lemma: str | None = None
    pos: str | None = None
    """One of ``n v a r``, `NO_SENSE`, or None where the input does not say."""
    required: bool = False
    """Whether it must get a sense if it has any. Otherwise the model may decide on none."""
    id: str | None = None
    """The instance id that a key file knows it by."""


@dataclass(frozen=True, slots=True)
class Passage:
    """One input document."""

    text: str
    id: str | int | None = None
    label: str | None = None
    tokens: tuple[Token, ...] | None = None
    """In text order, without overlaps. Where given, only these spans are tagged."""
    source: object = None
    """What a reader keeps so that a writer of the same format can reproduce the input."""
    parse: Parse | None = None
    """The dependency parse, if the input has one."""
