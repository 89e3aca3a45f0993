"""What a reader hands to the compiler: an inventory, free of any file format."""

from typing import NamedTuple

POS = "nvar"
NOUN, VERB, ADJECTIVE, ADVERB = range(len(POS))
# Adjective satellites, which WordNet writes "s", are adjectives.
POS_INDEX = {letter: pos for pos, letter in enumerate(POS)} | {"s": ADJECTIVE}
PLAIN_SUPERSENSES = ("noun.all", "verb.all", "adj.all", "adv.all")
"""By part of speech, for a synset that is in no lexicographer file."""


class WordRecord(NamedTuple):
    """One member of a synset. Members that differ only in case become one sense."""

    form: str
    key: str
    """Empty outside English."""
    rank: int
    tag_count: int = 0
    frames: tuple[str, ...] = ()


class LinkRecord(NamedTuple):
    """A relation to another synset, or between the members at positions `words` of the two."""

    relation: str
    pos: int
    offset: int
    words: tuple[int, int] | None = None
    kind: str = ""
    """The inventory's own name for it, where that says more than `relation`."""


class SynsetRecord(NamedTuple):
    """A synset. `pos` indexes `POS`, and `supersense` the inventory's `supersenses`."""

    pos: int
    offset: int
    words: list[WordRecord]
    definition: str
    examples: tuple[str, ...] = ()
    links: tuple[LinkRecord, ...] = ()
    supersense: int = 0
    satellite: bool = False
    ili: int = 0
    """Its number in the interlingual index, if it has one."""
    source_id: str = ""
    tag_count: int | None = None
    """How often it was tagged, if that is not the sum over its words."""


class IrregularRecord(NamedTuple):
    """An irregular form. One that is its own base only looks inflected, like "gas"."""

    form: str
    base: str
    pos: int


class InventoryRecord(NamedTuple):
    """A whole inventory."""

    name: str
    synsets: list[SynsetRecord]
    irregulars: list[IrregularRecord]
    supersenses: list[str]
    language: str = "en"
    numbered: bool = False
    """Whether corpora know a synset by its offset alone, as they do Hindi's."""
