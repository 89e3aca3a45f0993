"""Broad classes of nouns, and the basic sense of a word."""

from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray

from polyseme.lexicon import POS, Lexicon


class Class(IntEnum):
    """A noun that falls under several is of the first."""

    PERSON = 0
    INSTITUTION = 1
    PEOPLE = 2
    ANIMAL = 3
    PLANT = 4
    BODY = 5
    LIQUID = 6
    FOOD = 7
    VEHICLE = 8
    INSTRUMENT = 9
    CLOTHING = 10
    PUBLICATION = 11
    CONTAINER = 12
    WORK = 13
    PLACE = 14
    ARTIFACT = 15
    SUBSTANCE = 16
    PERCEPT = 17
    NATURE = 18
    MESSAGE = 19
    FEELING = 20
    TIME = 21
    AMOUNT = 22
    EVENT = 23
    ABSTRACTION = 24
    NONE = 25
    """Not a noun, or one whose class is unknown."""

    @property
    def described(self) -> str:
        """As a sentence would name a member: "an animal"."""
        name = _DESCRIPTIONS.get(self.name, self.name.lower())
        return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


_DESCRIPTIONS = {
    "FOOD": "food or drink",
    "PEOPLE": "group of people",
    "BODY": "part of the body",
    "CLOTHING": "garment",
    "WORK": "work of art or writing",
    "PERCEPT": "sensation",
    "NATURE": "natural thing",
    "NONE": "thing",
}

HUMAN = frozenset([Class.PERSON, Class.INSTITUTION, Class.PEOPLE])
ABSTRACT = frozenset(map(Class, range(Class.MESSAGE, Class.NONE)))
THINGS = frozenset(map(Class, range(Class.ANIMAL, Class.MESSAGE))) - {Class.PERCEPT, Class.WORK}
"""What is concrete and not human."""

_BY_SUPERSENSE = {
    "person": Class.PERSON, "animal": Class.ANIMAL, "plant": Class.PLANT, "body": Class.BODY,
    "food": Class.FOOD, "location": Class.PLACE, "artifact": Class.ARTIFACT,
    "substance": Class.SUBSTANCE, "object": Class.NATURE, "communication": Class.MESSAGE,
    "feeling": Class.FEELING, "time": Class.TIME, "quantity": Class.AMOUNT,
    "possession": Class.AMOUNT, "act": Class.EVENT, "event": Class.EVENT, "process": Class.EVENT,
}  # fmt: skip
_BY_ANCESTOR = {
    Class.PERSON: "person%1:03:00::",
    Class.INSTITUTION: "organization%1:14:00::",
    Class.PEOPLE: "social_group%1:14:00:: people%1:14:00::",
    Class.ANIMAL: "animal%1:03:00::",
    Class.PLANT: "plant%1:03:00::",
    Class.LIQUID: "beverage%1:13:00:: liquid%1:27:00:: liquid%1:27:04::",
    Class.FOOD: "food%1:03:00::",
    Class.VEHICLE: "conveyance%1:06:00::",
    Class.INSTRUMENT: "musical_instrument%1:06:00::",
    Class.CLOTHING: "clothing%1:06:00:: footwear%1:06:00::",
    Class.PUBLICATION: "publication%1:10:00:: print_media%1:10:00:: newspaper%1:06:00::"
    " magazine%1:06:02:: website%1:10:00:: blog%1:10:00:: broadcast%1:10:00::"
    " newsletter%1:10:00:: show%1:10:00::",
    Class.CONTAINER: "container%1:06:00:: tableware%1:06:00:: kitchen_utensil%1:06:00::"
    " pool%1:06:00:: plumbing_fixture%1:06:00::",
    Class.WORK: "writing%1:10:00:: music%1:10:00:: art%1:06:00:: representation%1:06:00::",
    Class.PLACE: "location%1:03:00:: structure%1:06:00:: facility%1:06:00:: way%1:06:00::"
    " establishment%1:06:00:: land%1:17:00::",
    Class.ARTIFACT: "artifact%1:03:00::",
    Class.PERCEPT: "sound%1:07:00:: sound%1:11:00:: sensation%1:09:00:: smell%1:07:00::"
    " utterance%1:10:00:: light%1:19:00::",
    Class.NATURE: "natural_phenomenon%1:19:00:: natural_object%1:03:00:: combustion%1:22:00::",
    Class.FEELING: "feeling%1:03:00::",
}
# How bodily each kind of verb is, in the same units as the logarithm of a sense's rank.
_BODILY = {
    "contact": 1.3, "motion": 1.3, "consumption": 1.3, "weather": 1.3, "body": 1.2,
    "perception": 0.9, "change": 0.8, "creation": 0.8, "competition": 0.8, "possession": 0.8,
    "communication": 0.3,
}  # fmt: skip
_USUAL_RANKS = 4
NOUN, VERB = POS.index("n"), POS.index("v")


class Classes:
    """Arrays over a lexicon. Each has a last item, for the index -1, that stands for no word."""

    def __init__(self, lexicon: Lexicon) -> None:
        arrays = lexicon.arrays
        files = [name.partition(".") for name in lexicon.supersenses]
        by_file = [
            _BY_SUPERSENSE.get(name, Class.ABSTRACTION) if pos == "noun" else Class.NONE
            for pos, _, name in files
        ]
        marked = np.full(len(arrays.depth), Class.NONE, np.uint8)
        for noun_class, keys in _BY_ANCESTOR.items():
            marked[[lexicon.sense(key).synset.index for key in keys.split()]] = noun_class
        inherited = np.minimum.reduceat(marked[arrays.ancestor], arrays.ancestor_start[:-1])
        of_synset = np.minimum(inherited, np.array(by_file, np.uint8)[arrays.synset_supersense])
        self.of_synset: NDArray[np.uint8] = np.append(of_synset, np.uint8(Class.NONE))
        self.synsets: NDArray[np.int32] = np.append(arrays.sense_synset, np.int32(-1))
        self.entries: NDArray[np.int32] = np.append(arrays.sense_entry, np.int32(-1))
        self.of_sense: NDArray[np.uint8] = self.of_synset[self.synsets]

        starts = arrays.entry_start[:-1]
        ranks = np.arange(lexicon.sense_count) - starts[arrays.sense_entry]
        usual = (ranks < _USUAL_RANKS) & (arrays.sense_case == 0) | (arrays.sense_count > 0)
        usual |= ranks == 0
        bits = usual.astype(np.int32) << self.of_sense[:-1]
        self.of_entry: NDArray[np.int32] = np.append(np.bitwise_or.reduceat(bits, starts), 0)
        """A bit for the class of each of its usual senses."""
        bodily = [_BODILY.get(name, 0.0) * (pos == "verb") for pos, _, name in files]
        self.bodily = np.array(bodily, np.float32)[arrays.synset_supersense][arrays.sense_synset]
        self._starts = arrays.entry_start
        self.basic_sense = cache(self._basic_sense)

    def _basic_sense(self, entry: int) -> int:
        """The most concrete sense, unless another is far commoner."""
        first, stop = self._starts[entry : entry + 2].tolist()
        concrete = [noun_class in THINGS for noun_class in self.of_sense[first:stop].tolist()]
        if self.of_sense[first] in HUMAN:
            return int(first)
        merit = self.bodily[first:stop] + np.multiply(concrete, 0.8)
        return int(first + (merit - np.log(np.arange(1, stop - first + 1))).argmax())


@cache
def classes_in(lexicon: Lexicon) -> Classes:
    return Classes(lexicon)


def bits_of(*classes: int) -> int:
    return sum(1 << noun_class for noun_class in set(classes))
