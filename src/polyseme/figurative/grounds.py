"""The ground of a comparison: what its vehicle and its tenor share."""

import re
from functools import lru_cache

from polyseme.figurative.classes import Class, classes_in
from polyseme.knowledge.conceptnet import ConceptNet
from polyseme.lexicon import Sense
from polyseme.text.function_words import NEVER_A_SENSE

# What English stock comparisons take each thing to stand for. The list is model-written.
_EMBLEMS = {
    "courage": "lion lioness",
    "ferocity": "tiger tigress wildcat",
    "cunning": "fox weasel",
    "greed": "pig hog wolf vulture leech",
    "ruthlessness": "shark hawk",
    "treachery": "snake viper serpent rat",
    "stubbornness": "mule donkey",
    "strength": "ox bull bear",
    "gentleness": "lamb dove",
    "timidity": "mouse chicken rabbit",
    "meekness": "sheep",
    "wisdom": "owl",
    "vanity": "peacock",
    "diligence": "bee ant beaver",
    "slowness": "snail tortoise sloth",
    "speed": "cheetah hare lightning arrow bullet rocket wind wildfire",
    "beauty": "rose flower swan",
    "radiance": "sun star sunshine",
    "steadiness": "rock anchor pillar",
    "hardness": "stone steel iron",
    "coldness": "ice iceberg",
    "worth": "gold gem jewel diamond treasure pearl money",
    "stillness": "log statue",
    "lightness": "feather",
    "confinement": "prison jail cage",
    "disorder": "zoo jungle circus pigsty",
    "abundance": "sea ocean flood mountain avalanche torrent",
    "stamina": "machine robot",
}
_GROUND_OF = {word: ground for ground, words in _EMBLEMS.items() for word in words.split()}
_TOO_GENERAL = frozenset(
    """
    as be become by cause have in into make on one out person someone something up usually very
    """.split()  # noqa: SIM905
)


def is_emblem(vehicle: Sense) -> bool:
    """Whether it is a stock image of some quality."""
    return vehicle.lemma in _GROUND_OF


def sense_for_person(vehicle: Sense) -> Sense | None:
    """The sense in which WordNet has a thing's name for a kind of person, as it has "shark"."""
    lexicon = vehicle.lexicon
    classes = classes_in(lexicon).of_sense
    senses = (sense for sense in lexicon.senses(vehicle.lemma, "n") if sense.form.islower())
    return next((sense for sense in senses if classes[sense.index] == Class.PERSON), None)


@lru_cache(4096)
def quality_of(vehicle: Sense, of_person: bool, net: ConceptNet | None) -> str | None:
    """What a noun is known for: by the list above, by WordNet's glosses, or by ConceptNet."""
    if vehicle.lemma in _GROUND_OF:
        return _GROUND_OF[vehicle.lemma]
    if of_person and (listed := sense_for_person(vehicle)) and listed != vehicle:
        for word in definition_words(listed):
            if {sense.pos for sense in vehicle.lexicon.senses(word)} == {"a"}:
                return word
    properties = net.related(vehicle.lemma, "HasProperty") if net else {}
    return next((term.replace("_", " ") for term in properties), None)


@lru_cache(16_384)
def shared_by(basic: Sense, used: Sense) -> str | None:
    """The nearest hypernym of two senses of a word, or else a word that both definitions have."""
    if basic == used:
        return None
    above = set(used.synset.closure("broader"))
    if basic.pos == "v":
        for synset in basic.synset.closure("broader"):
            if synset in above:
                return synset.lemmas[0].replace("_", " ")
    words = set(definition_words(used)) - {basic.lemma}
    return next((word for word in definition_words(basic) if word in words), None)


def definition_words(sense: Sense) -> list[str]:
    """Those that say something, in order."""
    words = re.findall("[a-z]{3,}", sense.definition.lower())
    return [word for word in words if word not in NEVER_A_SENSE and word not in _TOO_GENERAL]
