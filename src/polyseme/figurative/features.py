"""Which units each trained head judges, and what it reads of them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.encoder.scoring import QUERY
from polyseme.figurative.clashes import literal_class
from polyseme.figurative.classes import ABSTRACT, HUMAN, NOUN, THINGS, Class, bits_of
from polyseme.figurative.expectations import Expectations
from polyseme.figurative.patterns import NOUN_CLASS_BITS
from polyseme.figurative.scene import PERSONAL_PRONOUNS, Scene, Slot
from polyseme.lexicon import spelling
from polyseme.lexicon.tables import gather

SUBJECTS = frozenset(["subject", "agent"])
_CONCRETE = bits_of(*THINGS, *HUMAN)
_IS_ABSTRACT = np.array([noun_class in ABSTRACT for noun_class in Class])
_NOUN = re.compile("N(?!-?N)|[soie]")
_VERB = re.compile("[VA]")
_NEARBY = 6


class Features(NamedTuple):
    """A row for each unit."""

    numbers: NDArray[np.float32]
    traits: list[list[str]]
    allowed: NDArray[np.bool_] | None = None
    """Which of the head's labels it may get, if not all."""


def verbs_in(scene: Scene) -> list[int]:
    """With the participles that the tagger reads as adjectives, as in "rising prices"."""
    return [
        at
        for at in (found.start() for found in _VERB.finditer(scene.letters))
        if scene.letters[at] == "V" or _is_participle(scene, at)
    ]


def names_in(scene: Scene) -> list[int]:
    return [at for at, node in enumerate(scene.nodes) if node.tag == "PROPN"]


def nouns_in(scene: Scene) -> list[int]:
    """The heads of phrases that can mean something concrete, and the personal pronouns."""
    return [
        at
        for at in (found.start() for found in _NOUN.finditer(scene.letters))
        if scene.nodes[at].tag != "PROPN"
        and (
            scene.lookup.of_entry[scene.entries[at]] & _CONCRETE
            or scene.words[at] in PERSONAL_PRONOUNS
        )
    ]


def verb_features(scene: Scene, verbs: Sequence[int], expectations: Expectations) -> Features:
    """The verb's sense in context beside its basic sense, and its arguments."""
    lookup, classes, words = scene.lookup, scene.classes, scene.words
    files = scene.lexicon.arrays.synset_supersense
    entries = [scene.verb_entry(verb) for verb in verbs]
    senses = scene.senses[verbs]
    basics = np.array([lookup.basic_sense(at) if at >= 0 else -1 for at in entries])
    basics = np.where(basics < 0, senses, basics)
    used, basic = lookup.synsets[senses], lookup.synsets[basics]
    rows, traits = [], []
    columns = verbs, entries, used.tolist(), files[used].tolist(), files[basic].tolist()
    for verb, entry, synset, file, basic_file in zip(*columns, strict=True):
        subject, thing = scene.arguments.get(verb, (-1, -1))
        if subject < 0 and not 0 <= thing < verb:
            subject = scene.nearest("Nsi", verb)
        link, oblique = scene.oblique_after(max(verb, thing))
        rows.append((subject, thing if thing >= 0 else oblique))
        near = classes[max(0, verb - _NEARBY) : verb + _NEARBY + 1]
        is_basic = entry >= 0 and scene.senses[verb] == lookup.basic_sense(entry)
        of_subject, of_thing, of_oblique = classes[subject], classes[thing], classes[oblique]
        traits.append(
            [
                f"verb {entry}",
                f"sense {synset}",
                f"shift {basic_file} {file}",
                f"subject {basic_file} {of_subject}",
                f"object {basic_file} {of_thing}",
                f"oblique {link} {of_oblique}",
                f"next {entry} {words[verb + 1]}",
                f"frame {entry} {_IS_ABSTRACT[of_subject]} {_IS_ABSTRACT[classes[rows[-1][1]]]}",
                f"setting {is_basic} {basic_file} {ABSTRACT.isdisjoint(near)}",
                f"letters {scene.letters[verb - 1]}{scene.letters[verb + 1]}",
            ]
        )
    arguments = np.array(rows)
    own = scene.vectors[verbs]
    used_vectors, basic_vectors = scene.model.senses[used], scene.model.senses[basic]
    candidates, owners = _candidates(scene, scene.rows[verbs])
    chances, rivals = scene.table.probabilities[candidates], scene.table.senses[candidates]
    expected = expectations.of(entries)
    argument_classes = np.array(classes)[arguments]
    measures = [
        np.bincount(owners, chances * (rivals == basics[owners])),
        np.bincount(owners, chances * lookup.bodily[rivals]),
        lookup.bodily[basics],
        np.log(np.bincount(owners)),
        np.einsum("ij,ij->i", used_vectors, basic_vectors),
        np.einsum("ij,ij->i", own[:, :QUERY], basic_vectors),
        np.einsum("ij,ij->i", own[:, :QUERY], used_vectors),
        np.take_along_axis(expected, argument_classes[..., None], 2)[..., 0],
        np.exp(expected[..., _IS_ABSTRACT]).sum(2),
        _IS_ABSTRACT[argument_classes],
    ]
    nearby = (np.add.outer(verbs, np.arange(-_NEARBY, _NEARBY + 1))).clip(-1, len(scene.nodes))
    following = scene.vectors[np.add(verbs, 1)]
    vectors = own, used_vectors, basic_vectors, *scene.vectors[arguments.T], following
    blocks = [*vectors, scene.vectors[nearby].sum(1), *measures]
    return Features(np.column_stack(blocks).astype(np.float32), traits)


def noun_features(scene: Scene, nouns: Sequence[int], expectations: Expectations) -> Features:
    """What the noun is beside what its predicate prefers, and the encoder's view of both."""
    slots = [scene.slot(noun) for noun in nouns]
    heads, others = np.array([slot[1:3] for slot in slots]).T
    entries = [predicate_entry(scene, slot) for slot in slots]
    is_subject = np.array([slot.role in SUBJECTS for slot in slots])
    both = expectations.of(entries)
    expected = np.where(is_subject[:, None], both[:, 0], both[:, 1])
    bits = np.array([class_bits(scene, noun) for noun in nouns])
    can_be = (bits[:, None] >> np.arange(len(Class)) & 1).astype(np.bool_)
    usual = np.array([int(literal_class(scene, noun)) for noun in nouns])
    fit = expected[np.arange(len(nouns)), usual]
    units = np.array(nouns)
    head_vectors = scene.vectors[heads]
    blocks = [
        scene.vectors[units],
        head_vectors * is_subject[:, None],
        head_vectors * ~is_subject[:, None],
        scene.vectors[others],
        scene.vectors[units - 1],
        scene.vectors[units + 1],
        _class_chances(scene, units),
        can_be,
        expected,
        both[:, 1] * is_subject[:, None],  # "The kettle boiled" as one boils water.
        fit,
    ]
    traits = list(map(_noun_traits, [scene] * len(nouns), nouns, slots, entries, usual.tolist()))
    allowed = bits[:, None] & NOUN_CLASS_BITS != 0
    allowed[:, 0] = True
    return Features(np.column_stack(blocks).astype(np.float32), traits, allowed)


def name_features(scene: Scene, names: Sequence[int], expectations: Expectations) -> Features:
    return noun_features(scene, names, expectations)._replace(allowed=None)


def predicate_entry(scene: Scene, slot: Slot) -> int:
    """The entry of the verb or participle that governs a slot, or -1."""
    is_verb = scene.letters[slot.head] == "V" or _is_participle(scene, slot.head)
    return scene.verb_entry(slot.head) if is_verb else -1


def _is_participle(scene: Scene, unit: int) -> bool:
    word = scene.words[unit]
    is_adjective = scene.letters[unit] == "A" and scene.rows[unit] >= 0 and word.isalpha()
    return (
        is_adjective and word.endswith(("ed", "ing", "ken", "den")) and scene.verb_entry(unit) >= 0
    )


def class_bits(scene: Scene, noun: int) -> int:
    """Of the classes that it can be in. A liquid's other senses are all too remote."""
    if literal_class(scene, noun) == Class.LIQUID:
        return bits_of(Class.LIQUID)
    entries = [scene.entries[noun]]
    if scene.nodes[noun].tag == "PROPN":
        found = scene.lexicon.morphology.entries(spelling(scene.words[noun]))
        entries = [at for at, _ in found if scene.lexicon.arrays.entry_pos[at] == NOUN]
    return int(np.bitwise_or.reduce(scene.lookup.of_entry[entries])) | 1 << scene.classes[noun]


def _candidates(scene: Scene, rows: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The places of these tagged words' senses, and which of the words each belongs to."""
    return gather(scene.table.bounds.astype(np.int32), rows)


def _class_chances(scene: Scene, nouns: NDArray[np.intp]) -> NDArray[np.float64]:
    """The tagger's probability of each class. WordNet lists many metonymies as senses."""
    (tagged,) = (scene.rows[nouns] >= 0).nonzero()
    candidates, owners = _candidates(scene, scene.rows[nouns[tagged]])
    cells = tagged[owners] * len(Class) + scene.lookup.of_sense[scene.table.senses[candidates]]
    sums = np.bincount(cells, scene.table.probabilities[candidates], len(nouns) * len(Class))
    return sums.reshape(len(nouns), -1).astype(np.float64)


def _noun_traits(scene: Scene, noun: int, slot: Slot, entry: int, usual: int) -> list[str]:
    letters, words = scene.letters, scene.words
    start = scene.phrase_start(noun)
    synset = scene.lookup.synsets[scene.senses[slot.head]]
    file = scene.lexicon.arrays.synset_supersense[synset] if synset >= 0 else ""
    role = "subject" if slot.role in SUBJECTS else slot.role + slot.link
    return [
        f"role {slot.role} {slot.link}",
        f"class {usual} {role}",
        f"file {role} {file}",
        f"class and file {usual} {role} {file}",
        f"head {role} {entry if entry >= 0 else words[slot.head]}",
        f"opening {words[start] if letters[start] in 'de' else ''} {words[noun][-1] == 's'}",
        f"before {letters[start - 2 : start]}",
        f"after {letters[noun + 1 : noun + 3]}",
        f"word before {words[start - 1]}",
        f"word after {words[noun + 1]}",
    ]
