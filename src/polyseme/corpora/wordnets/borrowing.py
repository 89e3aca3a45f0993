"""Filling in what a wordnet leaves out, from WordNet 3.0 and from its own links."""

from collections import defaultdict

import numpy as np

from polyseme.lexicon import RELATIONS, wordnet
from polyseme.lexicon.conversion import synset_by_keys
from polyseme.lexicon.languages import ENGLISH
from polyseme.lexicon.records import VERB, InventoryRecord, LinkRecord, SynsetRecord
from polyseme.lexicon.relations import INVERSES

_ANTONYM = RELATIONS.index("antonym")
_SPARE_OFFSETS = 90_000_000

Place = tuple[int, int]
"""A synset's part of speech and offset."""


def completed(inventory: InventoryRecord) -> InventoryRecord:
    """With its links to WordNet 3.0, and whatever it lacks of definitions, counts and relations."""
    synsets = inventory.synsets
    if any(word.key for synset in synsets for word in synset.words):
        counted = any(word.tag_count for synset in synsets for word in synset.words)
        inventory = inventory._replace(synsets=[_by_keys(synset, counted) for synset in synsets])
    if inventory.language != ENGLISH:
        inventory = _by_ili(inventory)
    return inventory


def free_offset(pos: int, wanted: int | None, taken: set[Place]) -> int:
    """Take `wanted` if it is free, or else an offset that no wordnet uses."""
    offset = _SPARE_OFFSETS + len(taken) if wanted is None else wanted
    while (pos, offset) in taken:
        offset = max(offset + 1, _SPARE_OFFSETS + len(taken))
    taken.add((pos, offset))
    return offset


def with_inverses(synsets: list[SynsetRecord]) -> list[SynsetRecord]:
    """Many files state hypernyms or parts in one direction only."""
    stated = {(s.pos, s.offset, _plain(link), *link[1:3]) for s in synsets for link in s.links}
    missing: defaultdict[Place, list[LinkRecord]] = defaultdict(list)
    for synset in synsets:
        for link in synset.links:
            inverse = INVERSES.get(link.relation)
            if inverse and (*link[1:3], inverse, synset.pos, synset.offset) not in stated:
                missing[link[1:3]].append(LinkRecord(inverse, synset.pos, synset.offset))
    return [
        synset._replace(
            links=tuple(_named(synset.pos, link) for link in (*synset.links, *missing[synset[:2]]))
        )
        for synset in synsets
    ]


def _plain(link: LinkRecord) -> str:
    return "hyponym" if link.relation == "troponym" else link.relation


def _named(pos: int, link: LinkRecord) -> LinkRecord:
    is_troponym = link.relation == "hyponym" and pos == link.pos == VERB
    return link._replace(relation="troponym") if is_troponym else link


def _by_keys(synset: SynsetRecord, counted: bool) -> SynsetRecord:
    base = wordnet()
    if not synset.ili:
        found = synset_by_keys((word.key for word in synset.words), base)
        if found is not None:
            synset = synset._replace(ili=base.interlingua.numbers.item(found))
    if not counted:
        senses = [base.sense_index(word.key) for word in synset.words]
        counts = [0 if sense is None else base.arrays.sense_count.item(sense) for sense in senses]
        words = [word._replace(tag_count=n) for word, n in zip(synset.words, counts, strict=True)]
        synset = synset._replace(words=words)
    return synset


def _by_ili(inventory: InventoryRecord) -> InventoryRecord:
    base, synsets = wordnet(), list(inventory.synsets)
    ilis = np.array([synset.ili for synset in synsets], np.int32)
    english: list[int] = base.interlingua.first_synsets(ilis).tolist()
    expands = not inventory.numbered and not any(synset.links for synset in synsets)
    if expands:
        _add_gaps(synsets, english)
    counts = np.bincount(base.arrays.sense_synset, base.arrays.sense_count).astype(int).tolist()
    place_of = {index: synset[:2] for index, synset in zip(english, synsets, strict=True)}
    supersenses = list(dict.fromkeys([*inventory.supersenses, *base.supersenses]))
    renumbered = [supersenses.index(name) for name in base.supersenses]
    for at, (synset, index) in enumerate(zip(synsets, english, strict=True)):
        if index < 0:
            continue
        synset = synset._replace(definition=synset.definition or base.definitions[index])
        if expands:
            # With no order of its own, a word's senses go by how common they are in English.
            count = counts[index]
            synset = synset._replace(
                words=[word._replace(tag_count=count, rank=-count - 1) for word in synset.words],
                links=_links(index, place_of),
                supersense=renumbered[base.arrays.synset_supersense.item(index)],
                satellite=base.arrays.synset_satellite.item(index),
                tag_count=count,
            )
        synsets[at] = synset
    return inventory._replace(synsets=synsets, supersenses=supersenses)


def _add_gaps(synsets: list[SynsetRecord], english: list[int]) -> None:
    """Add the hypernyms that the language has no word for, so that its hierarchy is whole."""
    base, taken = wordnet(), {synset[:2] for synset in synsets}
    present = set(english)
    for index in english:  # The list grows, and so reaches the hypernyms' own.
        for parent in base.graph.neighbours(index, "broader") if index >= 0 else ():
            if parent not in present:
                present.add(parent)
                english.append(parent)
                pos = base.arrays.synset_pos.item(parent)
                offset = free_offset(pos, base.arrays.synset_offset.item(parent), taken)
                ili = base.interlingua.numbers.item(parent)
                synsets.append(SynsetRecord(pos, offset, [], "", ili=ili))


def _links(index: int, place_of: dict[int, Place]) -> tuple[LinkRecord, ...]:
    """An English synset's links, less those that are only about its words."""
    arrays = wordnet().arrays
    own = slice(*arrays.link_start[index : index + 2].tolist())
    columns = arrays.link_relation, arrays.link_target, arrays.link_source_sense
    return tuple(
        LinkRecord(RELATIONS[code], *place_of[target])
        for code, target, source in zip(*(column[own].tolist() for column in columns), strict=True)
        if target in place_of and (source < 0 or code == _ANTONYM)
    )
