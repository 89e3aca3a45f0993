"""The scale that an adjective lies on, pieced together from the links that WordNet has."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from polyseme.lexicon.senses import Synset


@dataclass(frozen=True)
class Grade:
    """One region of a scale: a head adjective, its opposites, and the adjectives close to it."""

    head: Synset
    opposites: tuple[Synset, ...]
    similar: tuple[Synset, ...]


@dataclass(frozen=True)
class Scale:
    """Adjectives for one quality. WordNet does not rank them, so their order means nothing."""

    attributes: tuple[Synset, ...]
    grades: tuple[Grade, ...]


def scale_of(synset: Synset) -> Scale | None:
    """The scale of an adjective, or of a noun that names one, such as "temperature"."""
    if synset.pos == "a":
        heads = synset.similar_to if synset.is_satellite else (synset,)
        attributes = {noun for head in heads for noun in head.attributes}
    else:
        heads, attributes = (), {synset}
    members = {*heads, *(value for noun in attributes for value in noun.attributes)}
    members |= {opposite for member in members for opposite in member.antonyms}
    grades = tuple(Grade(head, head.antonyms, head.similar_to) for head in _in_order(members))
    if not any(grade.head.attributes or grade.opposites or grade.similar for grade in grades):
        return None
    return Scale(_in_order(attributes), grades)


def _in_order(synsets: set[Synset]) -> tuple[Synset, ...]:
    return tuple(sorted(synsets, key=lambda synset: synset.index))
