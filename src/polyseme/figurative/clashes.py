"""Whether two nouns are of kinds so different that one cannot literally be the other."""

from functools import lru_cache

from polyseme.figurative.classes import ABSTRACT, HUMAN, Class, bits_of
from polyseme.figurative.scene import Scene
from polyseme.lexicon import Lexicon, Sense

_MADE = Class.VEHICLE, Class.INSTRUMENT, Class.CLOTHING, Class.CONTAINER, Class.ARTIFACT
# Two classes are compatible if a row has both.
_COMPATIBLE = [
    bits_of(*HUMAN),
    bits_of(Class.INSTITUTION, Class.PEOPLE, Class.PLACE, Class.PUBLICATION),
    bits_of(Class.ANIMAL, Class.FOOD),
    bits_of(Class.BODY),
    bits_of(Class.PLANT, Class.FOOD, Class.LIQUID, Class.SUBSTANCE, Class.NATURE),
    bits_of(*_MADE, Class.PLACE, Class.SUBSTANCE, Class.PUBLICATION, Class.WORK),
    bits_of(Class.PLACE, Class.NATURE, Class.PLANT),
    bits_of(*ABSTRACT, Class.PERCEPT, Class.WORK, Class.PUBLICATION),
]
_ESTABLISHED_SHARE = 0.2
# These name a role that anything can fill: "the prize was a car".
_ROLES = frozenset(
    """
    answer choice cause clue difficulty discovery dream example favorite favourite find gift goal
    idea item kind matter meal name nickname object one present prize problem project
    purchase result reward secret sort source stop stuff subject surprise symbol target theme thing
    topic trouble type word work
    """.split()  # noqa: SIM905
)


def literal_sense(scene: Scene, unit: int) -> Sense:
    """What a word means when it is taken at its word, whatever the tagger made of it."""
    return Sense(scene.lexicon, scene.lookup.basic_sense(scene.entries[unit]))


def literal_class(scene: Scene, noun: int) -> Class:
    """The class of its `literal_sense`, or that of a name or pronoun."""
    entry = scene.entries[noun]
    if entry < 0 or scene.nodes[noun].tag == "PROPN":
        return Class(scene.classes[noun])
    return Class(scene.lookup.of_sense[scene.lookup.basic_sense(entry)])


def is_common_noun(scene: Scene, unit: int) -> bool:
    return unit >= 0 and scene.letters[unit] == "N" and scene.nodes[unit].tag == "NOUN"


def is_definite_kind(scene: Scene, unit: int) -> bool:
    """Whether the unit says what kind of thing it is, as "it" and "the prize" do not."""
    is_role = is_common_noun(scene, unit) and scene.sense(unit).lemma in _ROLES
    return scene.classes[unit] != Class.NONE and not is_role


def compatible(noun_class: int, bits: int) -> bool:
    """Whether something of this class can be of any of the classes with these bits."""
    return any(row >> noun_class & 1 and row & bits for row in _COMPATIBLE)


def clash(scene: Scene, tenor: int, vehicle: int) -> bool:
    """Whether the tenor fits none of the vehicle's established senses."""
    return (
        is_definite_kind(scene, tenor)
        and not compatible(scene.classes[tenor], _established(scene, vehicle))
        and not is_kind_of(scene, tenor, vehicle)
        and not is_kind_of(scene, vehicle, tenor)
    )


def is_kind_of(scene: Scene, noun: int, kind: int) -> bool:
    """Whether one of a noun's usual senses lies below one of another's."""
    if not (is_common_noun(scene, noun) and is_common_noun(scene, kind)):
        return False
    kinds = {sense.synset for sense in established_senses(scene.lexicon, scene.entries[kind])}
    return any(
        not kinds.isdisjoint((sense.synset, *sense.synset.closure("broader")))
        for sense in established_senses(scene.lexicon, scene.entries[noun])
    )


@lru_cache(4096)
def established_senses(lexicon: Lexicon, entry: int) -> list[Sense]:
    """The first, and those so common that a reader would not feel them as figures."""
    first, *rest = senses = senses_of(lexicon, entry)
    fewest = max(2, _ESTABLISHED_SHARE * sum(sense.count for sense in senses))
    return [first, *(sense for sense in rest if sense.count >= fewest)]


@lru_cache(16_384)
def usual_noun(lexicon: Lexicon, word: str) -> Sense | None:
    """A word's commonest sense, if that is a common noun's."""
    usual = max(lexicon.senses(word), key=lambda sense: sense.count, default=None)
    return usual if usual and usual.pos == "n" and usual.form.islower() else None


def senses_of(lexicon: Lexicon, entry: int) -> list[Sense]:
    return [Sense(lexicon, at) for at in range(*lexicon.arrays.entry_start[entry : entry + 2])]


def _established(scene: Scene, noun: int) -> int:
    senses = established_senses(scene.lexicon, scene.entries[noun])
    return bits_of(*(int(scene.lookup.of_sense[sense.index]) for sense in senses))
