"""Turns an inventory's records into the arrays that `Lexicon` maps."""

from collections import defaultdict
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from polyseme.errors import InputError
from polyseme.lexicon.hierarchy import pack_hierarchy
from polyseme.lexicon.languages import ENGLISH
from polyseme.lexicon.orthography import accented_spelling, loose_spelling, spelling
from polyseme.lexicon.records import (
    POS,
    InventoryRecord,
    SynsetRecord,
    WordRecord,
)
from polyseme.lexicon.relations import RELATIONS, relation_codes
from polyseme.lexicon.storage import write_arrays
from polyseme.lexicon.tables import Columns, pack_hashed_strings, pack_strings, starts_of

_MOST_NAMES = 255


class _Sense(NamedTuple):
    """The fields are in the order that senses are sorted by."""

    lemma: str
    pos: int
    rank: int
    synset: int
    member: int
    word: WordRecord


class _Link(NamedTuple):
    relation: int
    target: int
    source_sense: int
    target_sense: int
    kind: str


def compile_inventory(inventory: InventoryRecord, folder: Path, stamp: str = "") -> None:
    """Write `inventory` into `folder`, for `Lexicon(folder)` to open and give `stamp` back."""
    synsets = sorted(inventory.synsets, key=lambda synset: (synset.pos, synset.offset))
    senses = _collect_senses(synsets)
    entries = [list(run) for _, run in groupby(senses, lambda sense: (sense.lemma, sense.pos))]
    sense_of = {(sense.synset, sense.lemma): index for index, sense in enumerate(senses)}
    members = [
        [sense_of[index, word.form.lower()] for word in synset.words]
        for index, synset in enumerate(synsets)
    ]
    links = _resolve_links(synsets, members)

    columns = _pack_senses(senses, entries) | _pack_synsets(synsets, members) | _pack_links(links)
    columns |= _pack_forms([entry[0].lemma for entry in entries], inventory)
    broader = relation_codes("broader")
    parents = [[link.target for link in row if link.relation in broader] for row in links]
    tag_counts = np.bincount(columns["sense_synset"], columns["sense_count"], len(synsets))
    counts = [
        summed if synset.tag_count is None else synset.tag_count
        for synset, summed in zip(synsets, tag_counts.tolist(), strict=True)
    ]
    columns |= pack_hierarchy(parents, columns["synset_pos"], np.array(counts, np.float64))
    kinds = [link.kind for row in links for link in row]
    own = sorted(set(kinds) - {""})
    if max(len(own), len(inventory.supersenses)) > _MOST_NAMES:
        raise InputError(f"a wordnet is limited to {_MOST_NAMES} relations and lexicographer files")
    facts = {
        "name": inventory.name,
        "supersenses": inventory.supersenses,
        "language": inventory.language,
        "numbered": inventory.numbered,
        "relations": own,
        "stamp": stamp,
    }
    write_arrays(folder, facts, columns | _pack_optional(synsets, kinds, own))


def _pack_optional(synsets: list[SynsetRecord], kinds: list[str], own: list[str]) -> Columns:
    columns: Columns = {}
    if any(synset.ili for synset in synsets):
        columns["synset_ili"] = np.array([synset.ili for synset in synsets], np.int32)
    if any(synset.source_id for synset in synsets):
        columns |= pack_hashed_strings("source_id", [synset.source_id for synset in synsets])
    if own:
        number_of = {name: number for number, name in enumerate(["", *own])}
        columns["link_kind"] = np.array([number_of[kind] for kind in kinds], np.uint8)
    return columns


def _collect_senses(synsets: list[SynsetRecord]) -> list[_Sense]:
    senses: dict[tuple[int, str], _Sense] = {}
    words = ((index, word) for index, synset in enumerate(synsets) for word in synset.words)
    for member, (index, word) in enumerate(words):
        lemma = word.form.lower()
        known = senses.get((index, lemma))
        # A synset with both "Earth" and "earth" has one sense for them, which needs no capital.
        if known is None or _case(word.form) < _case(known.word.form):
            senses[index, lemma] = _Sense(lemma, synsets[index].pos, word.rank, index, member, word)
    return sorted(senses.values())


def _case(form: str) -> int:
    if form == form.lower():
        return 0
    return 2 if form.isupper() and sum(map(str.isalpha, form)) > 1 else 1


def _resolve_links(synsets: list[SynsetRecord], members: list[list[int]]) -> list[list[_Link]]:
    synset_of = {(synset.pos, synset.offset): index for index, synset in enumerate(synsets)}
    code_of = {name: code for code, name in enumerate(RELATIONS)}
    rows = []
    for source, synset in enumerate(synsets):
        row = []
        for link in synset.links:
            try:
                target = synset_of[link.pos, link.offset]
                ends = (-1, -1)
                if link.words:
                    ends = (members[source][link.words[0]], members[target][link.words[1]])
                row.append(_Link(code_of[link.relation], target, *ends, link.kind))
            except LookupError:
                raise InputError(
                    f"synset {synset.offset:08d}-{POS[synset.pos]} has a broken link: {link}"
                ) from None
        rows.append(sorted(dict.fromkeys(row), key=lambda link: link.relation))
    return rows


def _pack_senses(senses: list[_Sense], entries: list[list[_Sense]]) -> Columns:
    frame_sets: dict[tuple[str, ...], int] = {}
    frames = [frame_sets.setdefault(sense.word.frames, len(frame_sets)) for sense in senses]
    entry_start = starts_of(entries)
    return {
        "entry_start": entry_start,
        "entry_pos": np.array([entry[0].pos for entry in entries], np.uint8),
        "sense_entry": np.repeat(np.arange(len(entries), dtype=np.int32), np.diff(entry_start)),
        "sense_synset": np.array([sense.synset for sense in senses], np.int32),
        "sense_count": np.array([sense.word.tag_count for sense in senses], np.int32),
        "sense_case": np.array([_case(sense.word.form) for sense in senses], np.uint8),
        "sense_member": np.array([sense.member for sense in senses], np.int32),
        "sense_frames": np.array(frames, np.uint16),
        **pack_strings("frames", map("\n".join, frame_sets)),
        **pack_hashed_strings("key", [sense.word.key for sense in senses]),
    }


def _pack_synsets(synsets: list[SynsetRecord], members: list[list[int]]) -> Columns:
    return {
        "synset_pos": np.array([synset.pos for synset in synsets], np.uint8),
        "synset_offset": np.array([synset.offset for synset in synsets], np.int32),
        "synset_supersense": np.array([synset.supersense for synset in synsets], np.uint8),
        "synset_satellite": np.array([synset.satellite for synset in synsets], np.bool_),
        "member_start": starts_of(members),
        "member_sense": np.array([sense for row in members for sense in row], np.int32),
        **pack_strings("member", (word.form for synset in synsets for word in synset.words)),
        **pack_strings("definition", (synset.definition for synset in synsets)),
        **pack_strings("examples", ("\n".join(synset.examples) for synset in synsets)),
    }


def _pack_links(links: list[list[_Link]]) -> Columns:
    flat = [link for row in links for link in row]
    return {
        "link_start": starts_of(links),
        "link_relation": np.array([link.relation for link in flat], np.uint8),
        "link_target": np.array([link.target for link in flat], np.int32),
        "link_source_sense": np.array([link.source_sense for link in flat], np.int32),
        "link_target_sense": np.array([link.target_sense for link in flat], np.int32),
    }


def _pack_forms(entry_lemmas: list[str], inventory: InventoryRecord) -> Columns:
    """One table of every spelling, irregular form, word of a phrase and start of a phrase."""
    spell = spelling if inventory.language == ENGLISH else accented_spelling
    entries: dict[str, list[int]] = defaultdict(list)
    for entry, lemma in enumerate(entry_lemmas):
        entries[spell(lemma)].append(entry)
    if inventory.language != ENGLISH:
        exact = dict(entries)
        for spelled, row in exact.items():
            if (loose := loose_spelling(spelled)) not in exact:
                entries[loose] += row
    bases: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for irregular in inventory.irregulars:
        bases[spell(irregular.form)].append((spell(irregular.base), irregular.pos))

    known = {*entries, *bases, *(base for row in bases.values() for base, _ in row)}
    phrases = [form.split(" ") for form in (*entries, *bases) if " " in form]
    openings = {" ".join(words[:end]) for words in phrases for end in range(1, len(words))}
    forms = sorted(known.union(openings, *phrases))
    form_of = {form: index for index, form in enumerate(forms)}
    entry_rows = [entries.get(form, ()) for form in forms]
    base_rows = [bases.get(form, ()) for form in forms]
    return {
        "form_starts_phrase": np.array([form in openings for form in forms], np.bool_),
        "form_entry_start": starts_of(entry_rows),
        "form_entry": np.array([entry for row in entry_rows for entry in row], np.int32),
        "form_base_start": starts_of(base_rows),
        "form_base": np.array([form_of[base] for row in base_rows for base, _ in row], np.int32),
        "form_base_pos": np.array([pos for row in base_rows for _, pos in row], np.uint8),
        **pack_hashed_strings("form", forms),
    }
