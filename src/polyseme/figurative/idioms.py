"""Phrases that WordNet lists and that do not mean their parts, such as "kick the bucket"."""

import re
from collections.abc import Iterator
from functools import lru_cache

from polyseme.figurative.clashes import senses_of, usual_noun
from polyseme.figurative.classes import ABSTRACT, THINGS, Class, classes_in
from polyseme.figurative.grounds import definition_words
from polyseme.figurative.scene import Scene
from polyseme.lexicon import Lexicon, Sense, spelling
from polyseme.text.figures import Figure
from polyseme.text.function_words import NEVER_A_SENSE, PARTICLES

_OPENING = re.compile("V(?=[deNpRAoy.])|[NARp](?=[pdc])")
_POSSESSIVES = frozenset(["my", "your", "his", "her", "its", "our", "their"])
_ANYONES = "one 's", "someone 's"
_LONGEST = 7
_IMAGES = THINGS - {Class.PLACE, Class.PUBLICATION}
_NOT_IMAGES = (
    NEVER_A_SENSE
    | PARTICLES
    | {"one", "someone", "s", "as", "be", "so", "well", "way", "cum", "active"}
)
_TAGGED, _SPELLED_OUT = 0.85, 0.7


def idioms_in(scene: Scene) -> Iterator[Figure]:
    """Those that the tagger took whole, and those whose words it tagged one by one."""
    for unit, word in enumerate(scene.words):
        if " " in word and scene.rows[unit] >= 0 and is_idiom(scene.sense(unit)):
            yield _idiom(scene, unit, unit, scene.sense(unit), _TAGGED)
    for first in (found.start() for found in _OPENING.finditer(scene.letters)):
        for last, sense in reversed([*_phrases_from(scene, first)]):
            if is_idiom(sense) and not _reads_literally(scene, first, last, sense):
                yield _idiom(scene, first, last, sense, _SPELLED_OUT)
                break


@lru_cache(16_384)
def is_idiom(phrase: Sense) -> bool:
    """Whether it names a concrete thing that neither its definition nor its hypernyms mention."""
    lexicon, parts = phrase.lexicon, re.split("[_'-]", phrase.form)
    if len(parts) < 2 or not phrase.form.islower() or phrase.synset.related("topic_domain"):
        return False
    if phrase.pos == "n" and classes_in(lexicon).of_sense[phrase.index] not in ABSTRACT:
        return False
    if phrase.supersense in ("verb.contact", "verb.motion", "noun.phenomenon", "noun.quantity"):
        return False
    words = [part for part in parts[phrase.pos == "v" :] if part not in _NOT_IMAGES]
    nouns = filter(None, (usual_noun(lexicon, word) for word in words if len(word) > 2))
    images = [noun for noun in nouns if classes_in(lexicon).of_sense[noun.index] in _IMAGES]
    if not images:
        return False
    if phrase.pos == "n" and len(parts) == 2 and not lexicon.senses(parts[0], "a"):
        return False  # Two nouns mostly make a term, such as "search engine".
    above = phrase.synset, *phrase.synset.closure("broader")
    told = {lemma for synset in above[1:] for lemma in synset.lemmas} | {*definition_words(phrase)}
    stems = {stem for word in told for stem in lexicon.morphology.stems(spelling(word))}
    kinds = {kind for noun in images for kind in (noun.lemma, *noun.synonyms)}
    return stems.isdisjoint(kinds) and stems.isdisjoint(words)


def _phrases_from(scene: Scene, first: int) -> Iterator[tuple[int, Sense]]:
    """The last unit and the first sense of each entry that begins at this unit."""
    morphology = scene.lexicon.morphology
    openings = _openings(scene.lexicon, scene.words[first])
    for last in range(first + 1, min(first + _LONGEST, len(scene.nodes))):
        word = scene.words[last]
        forms = (word, *_ANYONES) if word in _POSSESSIVES else (word,)
        openings = [
            phrase
            for opening in openings
            for form in forms
            if form.isascii() and morphology.knows(phrase := f"{opening} {form}")
        ]
        if not openings:
            return
        for phrase in openings:
            for entry in morphology.uninflected_entries(phrase):
                yield last, senses_of(scene.lexicon, entry)[0]


@lru_cache(16_384)
def _openings(lexicon: Lexicon, word: str) -> list[str]:
    return list(filter(lexicon.starts_phrase, lexicon.morphology.stems(spelling(word))))


def _reads_literally(scene: Scene, first: int, last: int, phrase: Sense) -> bool:
    """As in "the ball hit the roof of the garage" and "she ate a piece of cake"."""
    if (phrase.pos == "v") != (scene.letters[first] == "V"):
        return True
    if scene.letters[last + 1] in "Ng" and scene.classes[last + 1] != Class.TIME:
        return True  # Its last word belongs to a longer phrase.
    if phrase.pos == "n":
        return scene.slot(first).role != "predicate"
    if phrase.pos != "v":
        return "_" not in phrase.lemma.partition("_")[2] or scene.words[last + 1] == "of"
    if scene.words[last + 1] in ("of", "over", "across", "into", "onto", "off", "down"):
        return True
    doer = scene.classes[scene.subject_of(first)]
    return doer in THINGS and not any(frame.startswith("Something") for frame in phrase.frames)


def _idiom(scene: Scene, first: int, last: int, sense: Sense, sure: float) -> Figure:
    plain = (word for word in sense.synonyms if "_" not in word)
    return scene.figure(
        first,
        last,
        "metaphor",
        "idiom",
        sure,
        why=f'WordNet lists "{sense.lemma.replace("_", " ")}", which does not mean its parts',
        reading=sense.definition,
        vehicle=scene.written(first, last),
        tenor=next(plain, None),
    )
