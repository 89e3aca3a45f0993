"""The database files of IIT Bombay's (CFILT's) Hindi and Marathi wordnets."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from polyseme.corpora.files import error_at, read_lines, suffix_of
from polyseme.corpora.wordnets.borrowing import with_inverses
from polyseme.corpora.wordnets.indowordnet import read_english_links
from polyseme.errors import InputError
from polyseme.lexicon.records import (
    ADJECTIVE,
    ADVERB,
    NOUN,
    PLAIN_SUPERSENSES,
    VERB,
    InventoryRecord,
    LinkRecord,
    SynsetRecord,
    WordRecord,
)

_DATA_NAME = re.compile(r"data(_txt|\.(noun|verb|adj|adv))(\.gz)?")
_INDEX_NAME = re.compile(r"(idx[a-z]+_txt|index\.(noun|verb|adj|adv))(\.gz)?")
_POS = {"01": NOUN, "02": ADJECTIVE, "03": VERB, "04": ADVERB}
_DATA_LINE = re.compile(r"([0-9]{1,8}) +(0[1-4]) +(?:00|[0-9]+ +(\S+)) +([0-9]{4})([ 0-9]*)\|(.*)")
# A code, maybe the places of the words, then a target or, in a gradation, the two other grades.
_LINK = re.compile(r" +[0-9]{2}([0-9]{2})(?: +[0-9]{4,6})?((?: +[0-9]{8})+)")
_INDEX_LINE = re.compile(r"(\S+) +(0[1-4]) +[0-9]+(?: +[0-9]{4})* +[0-9]{1,3}((?: +[0-9]{8})+)")
_INFINITIVES = {"ना": "hi", "णे": "mr"}
_ONTOLOGY = 0

_PARTS = {
    "component_object": "part",
    "member_collection": "member",
    "stuff_object": "substance",
    "feature_activity": "part",
    "place_area": "part",
    "phase_state": "part",
    "portion_mass": "part",
    "resource_process": "part",
    "position_area": "part",
}
_ANTONYMS = "action amount direction gender personality place quality size state time colour manner"
_GRADATIONS = "state size light gender temperature colour time quality action manner"
# Our relation and the wordnet's own name for it, in the order of their codes, from 01.
_RELATIONS = (
    ("similar_to", "near_synset"),
    ("hypernym", ""),
    ("hyponym", ""),
    ("similar_to", ""),
    ("attribute", ""),
    *(("other", kind) for kind in ("function_verb", "ability_verb", "capability_verb", "compound")),
    ("also_see", ""),
    ("other", "modifies_noun"),
    ("derivation", ""),
    ("other", "modifies_verb"),
    ("entailment", ""),
    ("troponym", ""),
    ("other", "compounding"),
    ("other", "conjunction"),
    *(("antonym", f"antonym_{kind}") for kind in _ANTONYMS.split()),
    *(("other", f"gradation_{kind}") for kind in _GRADATIONS.split()),
    *((f"{part}_meronym", f"meronym_{kind}") for kind, part in _PARTS.items()),
    *((f"{part}_holonym", f"holonym_{kind}") for kind, part in _PARTS.items()),
    ("other", "causative"),
)


class _Entry(NamedTuple):
    pos: int
    forms: list[str]
    gloss: str
    links: list[tuple[int, int]]
    """Each one's code and target."""


def is_database_file(path: Path) -> bool:
    return bool(_DATA_NAME.fullmatch(path.name) or _INDEX_NAME.fullmatch(path.name))


def read_cfilt(files: list[Path], name: str, language: str | None) -> InventoryRecord:
    """Synsets from the data files, or bare ones from the indexes if there is no data file."""
    entries: dict[int, _Entry] = {}
    for path in (path for path in files if _DATA_NAME.fullmatch(path.name)):
        for line_number, number, entry in _read_data(path):
            if entries.setdefault(number, entry) != entry:
                raise error_at(path, line_number, f"synset {number} is defined twice")
    only_indexes = not entries
    ranks: dict[tuple[str, int], int] = {}
    for path in (path for path in files if _INDEX_NAME.fullmatch(path.name)):
        for form, pos, numbers in _read_index(path):
            for rank, number in enumerate(numbers):
                ranks[form, number] = rank
                if only_indexes:
                    entries.setdefault(number, _Entry(pos, [], "", [])).forms.append(form)
    ilis: dict[int, int] = {}
    for path in (path for path in files if suffix_of(path) in ("tsv", "csv")):
        if "english" in path.name.lower():
            ilis |= read_english_links(path)

    synsets = [
        SynsetRecord(
            pos,
            number,
            [WordRecord(form, "", ranks.get((form, number), len(ranks))) for form in forms],
            *_split_gloss(gloss),
            tuple(_links(links, entries)),
            supersense=pos,
            ili=ilis.get(number, 0),
        )
        for number, (pos, forms, gloss, links) in entries.items()
    ]
    language = _language_of(entries) or language
    if language is None:
        raise InputError(f"cannot tell the language of {name}; give it with --language")
    return InventoryRecord(name, with_inverses(synsets), [], [*PLAIN_SUPERSENSES], language, True)


def _matches(path: Path, line: re.Pattern[str], layout: str) -> Iterator[tuple[int, re.Match[str]]]:
    for number, written in read_lines(path):
        if written.strip():
            if not (match := line.fullmatch(written.strip())):
                raise error_at(path, number, f"expected {layout}")
            yield number, match


def _read_data(path: Path) -> Iterator[tuple[int, int, _Entry]]:
    layout = "a synset's number, part of speech, words and relations, then | and its gloss"
    for line_number, match in _matches(path, _DATA_LINE, layout):
        number, pos, words, count, relations, gloss = match.groups("")
        found = _LINK.findall(relations)
        if len(found) != int(count) or _LINK.sub("", relations).strip():
            problem = f"{int(count)} relations are announced, each a code and a synset's number"
            raise error_at(path, line_number, f"{problem}, but they do not follow")
        links = [(int(code), int(target)) for code, targets in found for target in targets.split()]
        if unknown := [code for code, _ in links if code > len(_RELATIONS)]:
            raise error_at(path, line_number, f"no relation has the code {unknown[0]}")
        forms = list(dict.fromkeys(filter(None, words.split(":"))))
        yield line_number, int(number), _Entry(_POS[pos], forms, gloss.strip(), links)


def _read_index(path: Path) -> Iterator[tuple[str, int, list[int]]]:
    layout = "a word, its part of speech, its relations' codes and its synsets' numbers"
    for _, match in _matches(path, _INDEX_LINE, layout):
        yield match[1], _POS[match[2]], list(map(int, match[3].split()))


def _links(links: list[tuple[int, int]], entries: dict[int, _Entry]) -> Iterator[LinkRecord]:
    """Ontology nodes have numbers of their own, and a part of the wordnet lacks some targets."""
    for code, target in links:
        if code != _ONTOLOGY and target in entries:
            relation, kind = _RELATIONS[code - 1]
            yield LinkRecord(relation, entries[target].pos, target, kind=kind)


def _split_gloss(gloss: str) -> tuple[str, tuple[str, ...]]:
    definition, quote, examples = gloss.partition('"')
    if not quote:
        definition, _, examples = gloss.partition(":")
    listed = (example.strip(' "') for example in examples.split("/"))
    return definition.strip(" :"), tuple(filter(None, listed))


def _language_of(entries: dict[int, _Entry]) -> str | None:
    """The files don't say, but the verbs' infinitives do."""
    verbs = [form for entry in entries.values() if entry.pos == VERB for form in entry.forms]
    votes = Counter(_INFINITIVES.get(form[-2:]) for form in verbs)
    return votes.most_common(1)[0][0] if votes else None
