"""The patterns of metonymy, and the nouns that each can apply to."""

import numpy as np

from polyseme.figurative.classes import HUMAN, THINGS, Class, bits_of

LITERAL = "literal"

_APPLIES_TO = {
    LITERAL: Class,
    "container-for-contents": [Class.CONTAINER],
    "producer-for-product": [Class.PERSON],
    "product-for-producer": [Class.PUBLICATION],
    "place-for-people": [Class.PLACE, Class.VEHICLE, Class.ARTIFACT, Class.NATURE],
    "institution-for-representative": [Class.INSTITUTION],
    "cause-for-result": [*THINGS, *HUMAN],
    "possessed-for-possessor": [
        Class.CLOTHING, Class.INSTRUMENT, Class.VEHICLE, Class.ARTIFACT, Class.FOOD,
    ],
    "possessor-for-possessed": [Class.PERSON],
    "part-for-whole": [Class.BODY, Class.ARTIFACT, Class.PLACE],
    "whole-for-part": [Class.VEHICLE, Class.ARTIFACT, Class.PLACE],
}  # fmt: skip

NOUN_LABELS = tuple(_APPLIES_TO)
NOUN_CLASS_BITS = np.array([bits_of(*classes) for classes in _APPLIES_TO.values()])
"""For each label, the classes that a noun needs a usual sense in."""
NAME_LABELS = (
    LITERAL,
    "place-for-people",
    "institution-for-representative",
    "producer-for-product",
)
VERB_LABELS = (LITERAL, "metaphor")
