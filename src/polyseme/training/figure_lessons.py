"""What the figurative heads learn from: labelled uses, as the detectors would see them."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.corpora import figures as corpora
from polyseme.corpora.figures import Use
from polyseme.figurative import features
from polyseme.figurative.classes import THINGS, Class, bits_of
from polyseme.figurative.expectations import Expectations
from polyseme.figurative.patterns import LITERAL, NAME_LABELS, NOUN_LABELS, VERB_LABELS
from polyseme.figurative.scene import Scene
from polyseme.lexicon import wordnet
from polyseme.training.figure_frames import written_uses

_PARTS = {
    "verbs": (features.verbs_in, features.verb_features, VERB_LABELS),
    "names": (features.names_in, features.name_features, NAME_LABELS),
    "nouns": (features.nouns_in, features.noun_features, NOUN_LABELS),
}
_TEACHES = {
    "vua": ["verbs"],
    "moh": ["verbs"],
    "locations": ["names"],
    "organisations": ["names"],
    "pairs": ["nouns"],
    "frames": ["names", "nouns"],
}
_UNNAMED_PATTERNS = {"locations": NAME_LABELS[1:2], "organisations": NAME_LABELS[2:]}
_NOT_PLAIN = {
    "verbs": {"vua", "moh", "locations", "organisations", "pairs"},
    "names": {"locations", "organisations"},
    "nouns": {"locations", "organisations"},
}
"""The sources whose unlabelled words are too often figurative to be taken as literal."""
_OFTEN_METONYMIC = bits_of(Class.PLACE, Class.INSTITUTION, Class.PUBLICATION)
_LINKS_OF_PLACE = "in", "at", "on", "near", "around", "into"
_JOINTS = ". ", ". ", ". ", ", and ", ", but ", " because ", " when "
_PLAIN_OPENINGS = "The", "A", "He", "She", "We", "My", "Our", "Her", "His", "This", "That", "They"
_CONCRETE = THINGS | {Class.PERSON}
_LEAST_BODILY = 0.8
_WORDNET_EXAMPLES = 3_000
_SHARE_OF_PLAIN_NOUNS = 0.3

Labelled = dict[str, list[tuple[str, Use]]]
"""Each text's uses, with the names of their sources."""


class Lesson(NamedTuple):
    numbers: NDArray[np.float16]
    traits: list[str]
    allowed: NDArray[np.bool_]
    right: NDArray[np.bool_]
    """Any of these labels is right."""
    source: str
    """A corpus, or "plain" for a word that has no label and is taken to be literal."""
    group: str
    lemma: str


def training_texts(data: Path) -> Labelled:
    """The training parts of the corpora under a data folder, the frames, and some plain text."""
    sources: dict[str, Iterable[Use]] = {
        "vua": [use for at in ("train", "val") for use in corpora.read_vua(data / corpora.VUA[at])],
        "moh": corpora.read_moh(data / corpora.MOH),
        "locations": corpora.read_semeval_names(data / corpora.LOCATIONS.format("train")),
        "organisations": corpora.read_semeval_names(data / corpora.ORGANISATIONS.format("train")),
        "pairs": corpora.read_common_nouns(data / corpora.COMMON_NOUNS),
        "frames": dict.fromkeys(written_uses()),
    }
    examples = _wordnet_examples()
    for source in "pairs", "frames":
        sources[source] = _half_in_company(sources[source], examples)
    texts: Labelled = {example: [] for example in examples}
    for source, uses in sources.items():
        for use in uses:
            texts.setdefault(use.text, []).append((source, use))
    return texts


def lessons_in(
    scenes: Iterable[Scene], texts: Labelled, expectations: Expectations
) -> dict[str, list[Lesson]]:
    """For each head, the labelled words that it would be asked about, and some others."""
    lessons = defaultdict(list)
    draw = random.Random(0)
    for scene in scenes:
        labelled = texts[scene.text]
        for part, (units_in, describe, labels) in _PARTS.items():
            units = units_in(scene)
            wanted: dict[int, tuple[str, Sequence[str], str]] = {}
            if _NOT_PLAIN[part].isdisjoint(source for source, _ in labelled):
                for unit in _plain(scene, units, part, draw):
                    wanted[unit] = "plain", [LITERAL], ""
            for source, use in labelled:
                for unit in _overlapping(scene, units, use) if part in _TEACHES[source] else ():
                    named = _UNNAMED_PATTERNS[source] if use.label == "metonymy" else [use.label]
                    wanted[unit] = source, named, use.group
            if not wanted:
                continue
            numbers, traits, allowed = describe(scene, list(wanted), expectations)
            for row, (unit, (source, right, group)) in enumerate(wanted.items()):
                may = np.ones(len(labels), np.bool_) if allowed is None else allowed[row]
                is_right = may & [label in right for label in labels]
                if not is_right.any():  # Its class rules its pattern out, but it is some figure.
                    is_right = may & [label != LITERAL for label in labels]
                lemma = scene.sense(unit).lemma if scene.rows[unit] >= 0 else scene.words[unit]
                if is_right.any() and may.sum() > 1:
                    halved = numbers[row].astype(np.float16)
                    lesson = Lesson(halved, traits[row], may, is_right, source, group, lemma)
                    lessons[part].append(lesson)
    return lessons


def _half_in_company(uses: Iterable[Use], others: Sequence[str]) -> Iterator[Use]:
    """These corpora have lone, short sentences, and real text has few. So half get neighbours."""
    draw = random.Random(0)
    for use in uses:
        if draw.random() < 0.5:
            yield use
            continue
        before, after = (draw.choice(others).rstrip(".?!") for _ in range(2))
        joint = draw.choice(_JOINTS)
        opening = before[0].upper() + before[1:] + joint
        text = use.text.rstrip(".")
        if joint == ". ":
            text = text[0].upper() + text[1:]
        elif text.split()[0] in _PLAIN_OPENINGS:
            text = text[0].lower() + text[1:]
        text = f"{opening}{text}. {after[0].upper()}{after[1:]}."
        yield use._replace(text=text, start=len(opening) + use.start, end=len(opening) + use.end)


def _overlapping(scene: Scene, units: Sequence[int], use: Use) -> list[int]:
    return [
        at for at in units if scene.nodes[at].start < use.end and use.start < scene.nodes[at].end
    ]


def _plain(scene: Scene, units: Sequence[int], part: str, draw: random.Random) -> Iterator[int]:
    """The verbs and names, and a sample of the nouns, that are unlikely to be figures."""
    if part == "verbs":
        yield from (unit for unit in units if _is_bodily(scene, unit))
        return
    for unit in units:
        suspect = features.class_bits(scene, unit) & _OFTEN_METONYMIC
        if part == "names":
            if (scene.classes[unit] == Class.PERSON and not suspect) or _is_inert(scene, unit):
                yield unit
        elif draw.random() < _SHARE_OF_PLAIN_NOUNS and not (
            suspect and scene.slot(unit).role in features.SUBJECTS
        ):
            yield unit


def _is_inert(scene: Scene, name: int) -> bool:
    """Whether a name stands where it can hardly act or be dealt with."""
    slot = scene.slot(name)
    return slot.role in ("modifier", "other") or slot.link in _LINKS_OF_PLACE


def _is_bodily(scene: Scene, verb: int) -> bool:
    """Whether it is in its basic sense, a physical one, and all the nouns near it are concrete."""
    sense, entry = int(scene.senses[verb]), scene.entries[verb]
    if scene.letters[verb] != "V" or entry < 0 or scene.lookup.basic_sense(entry) != sense:
        return False
    classes = {scene.classes[at] for at in scene.sentence(verb)} - {Class.NONE, Class.TIME}
    return scene.lookup.bodily[sense] >= _LEAST_BODILY and bool(classes) and classes <= _CONCRETE


def _wordnet_examples() -> list[str]:
    lexicon = wordnet()
    synsets = random.Random(0).sample(range(lexicon.synset_count), lexicon.synset_count // 4)
    examples = (example for synset in synsets for example in lexicon.examples.lines(synset))
    return [example for example in examples if example.count(" ") > 4][:_WORDNET_EXAMPLES]
