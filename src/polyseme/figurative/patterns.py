"""The patterns of metonymy: the nouns that each applies to, and what it makes them stand for."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from polyseme.figurative.classes import HUMAN, THINGS, Class, bits_of

LITERAL = "literal"


class Pattern(NamedTuple):
    applies_to: Collection[Class]
    stands_for: Collection[Class]
    reading: str
    """With {meant} for the word that is meant and {noun} for the one that is used."""
    vaguely: str
    """What is meant, if nothing says more."""
    relations: tuple[str, ...] = ()
    """WordNet's, from the noun to what is meant."""
    assertions: tuple[str, ...] = ()
    """ConceptNet's. One that begins with "~" leads from what is meant to the noun."""


_WORKS = Class.WORK, Class.PUBLICATION, Class.VEHICLE
_MADE = Class.VEHICLE, Class.ARTIFACT, Class.PLACE

PATTERNS = {
    "container-for-contents": Pattern(
        [Class.CONTAINER], [Class.LIQUID, Class.FOOD], "the {meant} in {noun}", "contents",
        assertions=("~AtLocation", "HasA"),
    ),
    "producer-for-product": Pattern(
        [Class.PERSON, Class.INSTITUTION], _WORKS, "the {meant} by {noun}", "product",
        ("derivation",), ("~CreatedBy",),
    ),
    "product-for-producer": Pattern(
        [Class.PUBLICATION], [Class.INSTITUTION], "the {meant} of {noun}", "staff",
        assertions=("CreatedBy",),
    ),
    "place-for-people": Pattern(
        [*_MADE, Class.NATURE], [Class.PEOPLE], "the {meant} in {noun}", "people",
        assertions=("~AtLocation",),
    ),
    "institution-for-representative": Pattern(
        [Class.INSTITUTION], [Class.PERSON], "a {meant} of {noun}", "representative",
        ("member_meronym",),
    ),
    "cause-for-result": Pattern(
        [*THINGS, *HUMAN], [Class.PERCEPT], "the {meant} of {noun}", "effect",
        assertions=("Causes", "~CreatedBy"),
    ),
    "possessed-for-possessor": Pattern(
        [Class.CLOTHING, Class.INSTRUMENT, Class.VEHICLE, Class.ARTIFACT, Class.FOOD],
        [Class.PERSON], "the {meant} with {noun}", "person",
        ("derivation",), ("~HasA",),
    ),
    "possessor-for-possessed": Pattern(
        [Class.PERSON], [Class.VEHICLE], "{possessive} {meant}", "vehicle",
    ),
    "part-for-whole": Pattern(
        [Class.BODY, Class.ARTIFACT, Class.PLACE], [Class.PERSON, Class.VEHICLE, Class.PLACE],
        "the {meant} with {noun}", "whole",
        ("part_holonym",), ("PartOf", "~HasA"),
    ),
    "whole-for-part": Pattern(
        _MADE, [Class.ARTIFACT, Class.CONTAINER, Class.PLACE], "the {meant} of {noun}",
        "relevant part", ("part_meronym",), ("HasA", "~PartOf"),
    ),
    "place-for-institution": Pattern(
        [], [Class.INSTITUTION], "the {meant} of {noun}", "government",
    ),
}  # fmt: skip

NOUN_LABELS = (LITERAL, *(name for name, pattern in PATTERNS.items() if pattern.applies_to))
NOUN_CLASS_BITS = np.array(
    [bits_of(*Class), *(bits_of(*PATTERNS[name].applies_to) for name in NOUN_LABELS[1:])]
)
"""For each label, the classes that a noun needs a usual sense in."""
NAME_LABELS = (
    LITERAL,
    "place-for-people",
    "institution-for-representative",
    "producer-for-product",
)
VERB_LABELS = (LITERAL, "metaphor")
