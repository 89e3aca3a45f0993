"""Nouns and names that the trained heads read as metonymies, with their readings."""

import re
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from polyseme.figurative import features
from polyseme.figurative.clashes import literal_class, senses_of
from polyseme.figurative.classes import HUMAN, NOUN, Class
from polyseme.figurative.expectations import Expectations
from polyseme.figurative.heads import Heads
from polyseme.figurative.patterns import NAME_LABELS, NOUN_LABELS, PATTERNS, Pattern
from polyseme.figurative.repairs import Repair, repair
from polyseme.figurative.scene import Scene
from polyseme.knowledge.conceptnet import ConceptNet
from polyseme.lexicon import Sense
from polyseme.text.figures import Figure

_POSSESSIVES = {
    "i": "my", "me": "my", "we": "our", "us": "our", "you": "your", "he": "his", "him": "his",
    "she": "her", "her": "her", "who": "whose",
}  # fmt: skip
_SEATS = "national_capital%1:15:00::", "residence%1:06:00::", "government_building%1:06:00::"
_COUNTRY = "country%1:15:00::"
_OF_GOVERNMENTS = "verb.communication", "verb.social", "verb.possession", "verb.cognition"
_PERCEPTS = "sound%1:11:00::", "smell%1:09:02::", "light%1:19:00::", "taste%1:09:02::"
_VERB = re.compile("[Vbhm]")
_RECENT = 25
_CLASH = np.log(2)
"""A predicate clashes with a noun if it has the class that is meant twice as often."""


def metonymies_in(
    scene: Scene, heads: Heads, least: float, net: ConceptNet | None
) -> Iterator[Figure]:
    nouns = [noun for noun in features.nouns_in(scene) if not _is_caption(scene, noun)]
    for units, head, describe, labels in (
        (features.names_in(scene), heads.names, features.name_features, NAME_LABELS),
        (
            nouns,
            heads.nouns,
            features.noun_features,
            NOUN_LABELS,
        ),
    ):
        if units:
            chances = head.probabilities(describe(scene, units, heads.expectations))
            for row in ((chances[:, 0] <= 1 - least) & (chances[:, 0] < 1)).nonzero()[0].tolist():
                pattern, sure = labels[1 + chances[row, 1:].argmax()], 1 - float(chances[row, 0])
                yield _metonymy(scene, units[row], pattern, sure, heads.expectations, net)


def _is_caption(scene: Scene, noun: int) -> bool:
    """The first noun of "the best photographer in town" has no predicate to clash with."""
    clause = scene.sentence(noun)
    is_first = "N" not in scene.letters[clause.start : noun]
    return is_first and not _VERB.search(scene.letters, clause.start, clause.stop)


def _metonymy(
    scene: Scene,
    noun: int,
    name: str,
    sure: float,
    expectations: Expectations,
    net: ConceptNet | None,
) -> Figure:
    slot = scene.slot(noun)
    has_verb = features.predicate_entry(scene, slot) >= 0 and scene.rows[slot.head] >= 0
    verb = scene.sense(slot.head) if has_verb else None
    senses = _senses(scene, noun)
    if name == "place-for-people" and scene.nodes[noun].tag == "PROPN":
        name = "place-for-institution" if _governs(scene, senses, verb) else name
    pattern, classes = PATTERNS[name], scene.lookup.of_sense
    kinds = pattern.applies_to or [Class.PLACE]
    literal = next((each for each in senses if classes[each.index] in kinds), None)
    listed = next((each for each in senses if classes[each.index] in pattern.stands_for), None)
    if name == "producer-for-product" and scene.words[scene.phrase_start(noun)] in ("a", "an"):
        literal = literal if scene.classes[noun] == Class.PERSON else None  # "A Ford" is no film.
    if name == "cause-for-result":
        found: Repair | None = Repair(_percept(scene, noun, slot.head), "the encoder's vectors")
    elif name == "container-for-contents" and (contents := _last_named(scene, noun, pattern)):
        found = Repair(contents, "the text before it")
    else:
        found = repair(name, literal, verb, net)
    meant = found.meant if found else pattern.vaguely
    own = Class(classes[literal.index]) if literal else literal_class(scene, noun)
    why = _why(scene, noun, own, pattern, expectations)
    if listed and listed != literal and _is_derived(scene, noun, listed, name):
        reading, why = listed.definition, f"{why}; WordNet lists this use as {listed.key}"
        meant = listed.synset.closure("broader")[0].lemmas[0].replace("_", " ")
    else:
        phrase = _phrase(scene, noun)
        possessive = _POSSESSIVES.get(scene.words[noun], f"{phrase}'s")
        reading = pattern.reading.format(meant=meant, noun=phrase, possessive=possessive)
        why += f'; "{meant}" comes from {found.evidence}' if found else ""
    fields = {"why": why, "reading": reading, "vehicle": scene.written(noun), "tenor": meant}
    return scene.figure(noun, noun, "metonymy", name, sure, **fields)


def _senses(scene: Scene, noun: int) -> list[Sense]:
    """In WordNet's order. A name has only those that take a capital."""
    if scene.nodes[noun].tag == "PROPN":
        found = scene.lexicon.senses(scene.words[noun], "n")
        return [sense for sense in found if not sense.form.islower()]
    entry = scene.entries[noun]
    if entry < 0 or scene.lexicon.arrays.entry_pos[entry] != NOUN:
        return []
    return [sense for sense in senses_of(scene.lexicon, entry) if sense.form.islower()]


def _is_derived(scene: Scene, noun: int, listed: Sense, pattern: str) -> bool:
    """Whether a sense of the right class is this metonymy, and not another word's meaning."""
    if pattern in ("possessor-for-possessed", "whole-for-part", "institution-for-representative"):
        return False
    if scene.nodes[noun].tag == "PROPN":
        return pattern == "place-for-institution"
    if pattern == "part-for-whole":
        return scene.lookup.of_sense[listed.index] != Class.PLACE and bool(listed.examples)
    return scene.senses[noun] == listed.index or listed.lemma in listed.definition.split()


def _governs(scene: Scene, senses: list[Sense], verb: Sense | None) -> bool:
    """Whether a place's name stands for a government, or another body that is seated there."""
    if verb and verb.supersense == "verb.competition":
        return False
    if any(scene.lookup.of_sense[sense.index] == Class.INSTITUTION for sense in senses):
        return True
    kinds = {key for sense in senses[:2] for key in _kinds(sense)}
    is_acting = verb is not None and verb.supersense in _OF_GOVERNMENTS
    return not kinds.isdisjoint(_SEATS) or (_COUNTRY in kinds and is_acting)


@lru_cache(4096)
def _kinds(sense: Sense) -> set[str]:
    return {each.key for kind in sense.synset.closure("broader") for each in kind.senses}


def _last_named(scene: Scene, noun: int, pattern: Pattern) -> str | None:
    """The wine of "the wine was good, so we drank the whole bottle"."""
    before = range(noun - 1, max(-1, noun - _RECENT), -1)
    fitting = (at for at in before if scene.classes[at] in pattern.stands_for)
    return next((scene.words[at] for at in fitting), None)


def _percept(scene: Scene, noun: int, predicate: int) -> str:
    """Whichever of sound, smell, light and taste lies nearest the noun and its predicate."""
    percepts = [scene.lexicon.sense(key) for key in _PERCEPTS]
    vectors = scene.model.senses[np.array([percept.synset.index for percept in percepts])]
    synsets = scene.lookup.synsets[scene.senses[[noun, predicate]]]
    context = scene.model.senses[synsets[synsets >= 0]].sum(0)
    nearness = np.einsum("ij,j->i", vectors, context) / np.linalg.norm(vectors, axis=1)
    return percepts[int(nearness.argmax())].lemma


def _phrase(scene: Scene, noun: int) -> str:
    """The noun as a reading would name it: "the kettle", "Dickens"."""
    is_common = scene.nodes[noun].tag == "NOUN"
    return f"the {scene.written(noun).lower()}" if is_common else scene.written(noun)


def _why(scene: Scene, noun: int, own: Class, pattern: Pattern, expectations: Expectations) -> str:
    slot = scene.slot(noun)
    entry = features.predicate_entry(scene, slot)
    what = f'"{scene.written(noun)}" is {own.described}'
    if entry >= 0 and slot.role in ("subject", "agent", "object", "patient"):
        is_object = slot.role not in features.SUBJECTS
        expected = expectations.of([entry])[0, int(is_object)]
        wanted = {*pattern.stands_for, *[Class.PERSON] * (not HUMAN.isdisjoint(pattern.stands_for))}
        best = max(sorted(wanted), key=expected.__getitem__)
        if expected[best] - expected[own] > _CLASH:
            verb = scene.lexicon.entry_lemma(entry).replace("_", " ")
            role = "object" if is_object else "subject"
            return f'"{verb}" prefers {best.described} as its {role}, and {what}'
    near = f' with "{scene.written(slot.head)}"' if slot.head >= 0 else ""
    return f"{what}, but the encoder reads its use{near} as that of something else"
