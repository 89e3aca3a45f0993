"""Metaphors whose vehicle is a noun or a preposition, found by a clash of classes."""

import re
from collections.abc import Iterator

from polyseme.figurative.clashes import (
    clash,
    compatible,
    established_senses,
    is_common_noun,
    is_definite_kind,
    is_kind_of,
    literal_class,
    literal_sense,
)
from polyseme.figurative.classes import ABSTRACT, HUMAN, THINGS, Class, bits_of
from polyseme.figurative.comparisons import compared, contrast, domain_of
from polyseme.figurative.domains import domains_in
from polyseme.figurative.grounds import is_emblem, sense_for_person, shared_by
from polyseme.figurative.scene import Scene
from polyseme.knowledge.conceptnet import ConceptNet
from polyseme.text.figures import Figure
from polyseme.text.word_order import NOUN_PHRASE

_IS_A = re.compile(rf"(?:b|g(?=d))R{{0,2}}{NOUN_PHRASE}(?![bhmVg])")
_OF = re.compile(rf"N(?=p(?P<whole>{NOUN_PHRASE}))")
_WITHIN = re.compile(rf"(?<=[bVR.])p(?:{NOUN_PHRASE})")
_ALIVE = HUMAN | {Class.ANIMAL, Class.PLANT, Class.BODY, Class.FOOD}
_LIFELESS = THINGS - _ALIVE - {Class.LIQUID, Class.SUBSTANCE} | {Class.PLACE}
_MASSES = frozenset(["liquid", "weather", "landscape", "heat"])
_STATES = frozenset(["anger", "love", "fear", "sadness", "difficulty"])
_BELONGS_TO_ANYTHING = frozenset(
    ["side", "area", "region", "structure", "system", "process", "feature"]
)
_AGENT_ENDINGS = "er", "or", "ist", "ant", "ent"
_HUMAN_DOINGS = frozenset(
    f"verb.{name}" for name in ("communication", "competition", "creation", "possession", "social")
)
_ANIMAL_DOINGS = frozenset(
    """
    attack bark bellow bleat bray buzz call catch cluck coo cry defend escape find get give growl
    grunt guard have hiss hoot howl hunt keep kill leave lose make build play protect roar scream
    screech sing snarl squeak squeal stalk steal take win work lay spin dig
    """.split()  # noqa: SIM905
)
_CONFIDENCE = {"x-is-y": 0.8, "y-of-x": 0.7, "state-as-place": 0.6, "resumed": 0.85, "alone": 0.55}
_LONGEST_MEMORY = 400
"""In characters, how long "the lion" goes on meaning the person who was called one."""


def equations_in(scene: Scene, net: ConceptNet | None) -> Iterator[Figure]:
    """Such as "she was a lion"."""
    for found in _IS_A.finditer(scene.letters):
        vehicle = found.end() - 1
        if not is_common_noun(scene, vehicle) or scene.words[found.start() + 1] in ("not", "no"):
            continue
        tenor = scene.subject_of(found.start())
        if tenor >= 0 and _cannot_be(scene, tenor, vehicle):
            fields = compared(scene, tenor, vehicle, net)
            yield scene.figure(
                vehicle,
                vehicle,
                "metaphor",
                "x-is-y",
                _CONFIDENCE["x-is-y"],
                why=f"{contrast(scene, tenor, vehicle)}, yet one is said to be the other",
                reading=_reading_as(scene, vehicle, scene.classes[tenor], fields["ground"]),
                alankara="rūpaka",
                **fields,
            )


def genitives_in(scene: Scene, net: ConceptNet | None) -> Iterator[Figure]:
    """Such as "the foot of the mountain" and "a wave of anger"."""
    for found in _OF.finditer(scene.letters):
        vehicle, tenor = found.start(), found.end("whole") - 1
        if scene.words[vehicle + 1] != "of" or not is_common_noun(scene, vehicle):
            continue
        if _is_borrowed_part(scene, vehicle, tenor):
            fields = compared(scene, tenor, vehicle, None)
            fields["ground"] = shared_by(literal_sense(scene, vehicle), scene.sense(vehicle))
            why = f"{contrast(scene, tenor, vehicle)} that it cannot have"
        elif _is_borrowed_form(scene, vehicle, tenor):
            fields = compared(scene, tenor, vehicle, net)
            why = f"{contrast(scene, tenor, vehicle)} that cannot be made of it"
        else:
            continue
        fields |= {"why": why, "reading": _listed_reading(scene, vehicle), "alankara": "rūpaka"}
        yield scene.figure(vehicle, vehicle, "metaphor", "y-of-x", _CONFIDENCE["y-of-x"], **fields)


def states_in(scene: Scene) -> Iterator[Figure]:
    """Such as "in trouble", where a state is a container."""
    for found in _WITHIN.finditer(scene.letters):
        last, state = found.start(), found.end() - 1
        first = last - (scene.words[last - 1 : last + 1] == ["out", "of"])
        if scene.words[first] not in ("in", "into", "out") or not is_common_noun(scene, state):
            continue
        target = domains_in(scene.lexicon).target(scene.sense(state))
        verb = scene.nearest("Vb", first)
        if target in _STATES and scene.words[last + 1] != "the" and _places(scene, verb):
            yield scene.figure(
                first,
                last,
                "metaphor",
                "state-as-place",
                _CONFIDENCE["state-as-place"],
                why=f'"{scene.written(state)}" is a state, spoken of as a space with an inside',
                vehicle=scene.written(first, last),
                tenor=scene.written(state),
                source="container",
                target=target,
                schema="container",
            )


def substitutions_in(
    scene: Scene, earlier: list[Figure], net: ConceptNet | None
) -> Iterator[Figure]:
    """Such as "the lion fought on", said of a person. `earlier` has the comparisons so far."""
    for verb, (noun, _) in scene.arguments.items():
        if not is_common_noun(scene, noun) or literal_class(scene, noun) != Class.ANIMAL:
            continue
        if scene.words[scene.phrase_start(noun)] not in ("the", "that", "this", "our"):
            continue
        start, word = scene.nodes[noun].start, scene.words[noun]
        fields = compared(scene, -1, noun, net) | {"target": "person", "alankara": "atiśayokti"}
        tenors = [
            each.tenor
            for each in earlier
            if 0 < start - each.end < _LONGEST_MEMORY
            and (each.target, (each.vehicle or "").lower()) == ("person", word)
        ]
        if tenors:
            sure, fields["tenor"] = _CONFIDENCE["resumed"], tenors[-1]
            why = f'"{tenors[-1]}" was likened to one just before'
        elif _acts_as_a_person(scene, noun, verb):
            sure, why = _CONFIDENCE["alone"], f'it is people who "{scene.sense(verb).lemma}"'
        else:
            continue
        fields["reading"] = _reading_as(scene, noun, Class.PERSON, fields["ground"]) or "a person"
        why = f'"{scene.written(noun)}" is an animal, but {why.replace("_", " ")}'
        yield scene.figure(noun, noun, "metaphor", "tenor-left-out", sure, why=why, **fields)


def _places(scene: Scene, verb: int) -> bool:
    """Whether a verb says where something is or goes, as "result in" does not."""
    if scene.letters[verb] != "V" or scene.rows[verb] < 0:
        return scene.letters[verb] == "b"
    basic = literal_sense(scene, verb)
    return basic.supersense in ("verb.motion", "verb.contact") or basic.lemma in ("get", "live")


def _cannot_be(scene: Scene, tenor: int, vehicle: int) -> bool:
    if scene.letters[scene.phrase_start(tenor) - 1] in "pytVl":
        return False  # "Behind the man was a tree."
    domains, image = domains_in(scene.lexicon), literal_sense(scene, vehicle)
    first = established_senses(scene.lexicon, scene.entries[vehicle])[0]
    is_concrete = scene.lookup.of_sense[first.index] in THINGS
    if scene.classes[tenor] in ABSTRACT:
        # Abstract nouns are equated with all sorts of things, so both must be in known domains.
        return (
            is_common_noun(scene, tenor)
            and is_definite_kind(scene, tenor)
            and domains.target(scene.sense(tenor)) not in (None, "quantity", "economy")
            and bool(domains.source(first) or is_emblem(image))
            and not is_kind_of(scene, tenor, vehicle)
            and not is_kind_of(scene, vehicle, tenor)
        )
    if not clash(scene, tenor, vehicle):
        return False
    if is_emblem(image) and (is_concrete or scene.classes[tenor] in HUMAN):
        return True
    if scene.classes[tenor] not in HUMAN:
        return scene.classes[tenor] in (Class.BODY, Class.NATURE) and domains.lists(image)
    if not is_concrete:
        return False
    if image.lemma.endswith(_AGENT_ENDINGS) or scene.words[vehicle + 1] == "of":
        return False  # "She is a cleaner", "she is the chair of the board".
    # A pet has a name too, and is "he" or "she".
    is_pet = literal_class(scene, vehicle) == Class.ANIMAL and not is_common_noun(scene, tenor)
    is_unknown_name = scene.nodes[tenor].tag == "PROPN" or scene.classes[tenor] != Class.PERSON
    return not (is_pet or is_unknown_name) or sense_for_person(image) is not None


def _is_borrowed_part(scene: Scene, vehicle: int, tenor: int) -> bool:
    first = established_senses(scene.lexicon, scene.entries[vehicle])[0]
    if first.lemma in _BELONGS_TO_ANYTHING or not is_definite_kind(scene, tenor):
        return False
    owner = scene.classes[tenor]
    kinds = {scene.lookup.of_sense[first.index], literal_class(scene, vehicle)}
    if Class.BODY in kinds and scene.lookup.of_sense[first.index] != Class.PLACE:
        is_plain = scene.classes[vehicle] == Class.BODY and scene.words[vehicle + 2] != "the"
        return owner in _LIFELESS | ABSTRACT and not is_plain  # Not "muscles of great strength".
    return kinds == {Class.PLANT} and owner in ABSTRACT and scene.classes[vehicle] != Class.PLANT


def _is_borrowed_form(scene: Scene, vehicle: int, tenor: int) -> bool:
    if not is_common_noun(scene, tenor):
        return False
    domains, image = domains_in(scene.lexicon), literal_sense(scene, vehicle)
    source = domains.source(image)
    if source is None or not (source in _MASSES or literal_class(scene, vehicle) in THINGS):
        return False
    if scene.classes[tenor] == Class.FEELING or domain_of(scene, tenor) in _STATES:
        return True
    is_quantity = source in _MASSES and scene.words[scene.phrase_start(vehicle)] in ("a", "an")
    is_countless = scene.letters[vehicle + 2] != "d" and scene.classes[tenor] in (
        *HUMAN, Class.BODY, Class.MESSAGE, Class.WORK, Class.EVENT, Class.AMOUNT, Class.VEHICLE,
    )  # fmt: skip
    return is_quantity and is_countless


def _acts_as_a_person(scene: Scene, noun: int, verb: int) -> bool:
    image = literal_sense(scene, noun)
    if scene.rows[verb] < 0 or scene.words[noun] != image.lemma or not is_emblem(image):
        return False
    others = (at for at in scene.sentence(noun) if at != noun)
    if any(scene.classes[at] in (Class.ANIMAL, Class.FOOD, Class.PLANT) for at in others):
        return False
    doing = scene.sense(verb)
    return doing.supersense in _HUMAN_DOINGS and doing.lemma.split("_")[0] not in _ANIMAL_DOINGS


def _listed_reading(scene: Scene, vehicle: int) -> str | None:
    """The definition of the sense that the tagger chose, if that is a figurative one."""
    is_figurative = scene.classes[vehicle] != literal_class(scene, vehicle)
    return scene.sense(vehicle).definition if is_figurative else None


def _reading_as(scene: Scene, vehicle: int, kind: int, ground: str | None) -> str | None:
    """What it means to call something of this class by the vehicle's name."""
    listed = _listed_reading(scene, vehicle)
    if listed and compatible(kind, bits_of(scene.classes[vehicle])):
        return listed
    is_quality = ground and is_emblem(literal_sense(scene, vehicle))
    return (
        f"{'someone' if kind in HUMAN else 'something'} marked by {ground}" if is_quality else None
    )
