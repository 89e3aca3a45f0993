"""Reads a folder of database files in Princeton WordNet's own format."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from polyseme.errors import InputError, ResourceError
from polyseme.lexicon.glosses import split_gloss
from polyseme.lexicon.records import (
    ADJECTIVE,
    POS,
    POS_INDEX,
    VERB,
    InventoryRecord,
    IrregularRecord,
    LinkRecord,
    SynsetRecord,
    WordRecord,
)

_Parsed = TypeVar("_Parsed")
# Key, rank and tag count, by lemma, part of speech and offset.
_SenseIndex = dict[tuple[str, int, int], tuple[str, int, int]]

_FILE_NAMES = ("noun", "verb", "adj", "adv")
_POS_OF_DIGIT = {str(pos + 1): pos for pos in range(len(POS))} | {"5": ADJECTIVE}
_POINTERS = {
    "@": "hypernym",
    "@i": "instance_hypernym",
    "~": "hyponym",
    "~i": "instance_hyponym",
    "%p": "part_meronym",
    "%m": "member_meronym",
    "%s": "substance_meronym",
    "#p": "part_holonym",
    "#m": "member_holonym",
    "#s": "substance_holonym",
    "!": "antonym",
    "*": "entailment",
    ">": "cause",
    "&": "similar_to",
    "^": "also_see",
    "$": "verb_group",
    "=": "attribute",
    "+": "derivation",
    "\\": "pertainym",
    "<": "participle",
    ";c": "topic_domain",
    ";r": "region_domain",
    ";u": "usage_domain",
    "-c": "topic_member",
    "-r": "region_member",
    "-u": "usage_member",
}
# WordNet's generic sentence frames, which the data files number from 1.
_FRAMES = (
    "Something ----s",
    "Somebody ----s",
    "It is ----ing",
    "Something is ----ing PP",
    "Something ----s something Adjective/Noun",
    "Something ----s Adjective/Noun",
    "Somebody ----s Adjective",
    "Somebody ----s something",
    "Somebody ----s somebody",
    "Something ----s somebody",
    "Something ----s something",
    "Something ----s to somebody",
    "Somebody ----s on something",
    "Somebody ----s somebody something",
    "Somebody ----s something to somebody",
    "Somebody ----s something from somebody",
    "Somebody ----s somebody with something",
    "Somebody ----s somebody of something",
    "Somebody ----s something on somebody",
    "Somebody ----s somebody PP",
    "Somebody ----s something PP",
    "Somebody ----s PP",
    "Somebody's (body part) ----s",
    "Somebody ----s somebody to INFINITIVE",
    "Somebody ----s somebody INFINITIVE",
    "Somebody ----s that CLAUSE",
    "Somebody ----s to somebody",
    "Somebody ----s to INFINITIVE",
    "Somebody ----s whether INFINITIVE",
    "Somebody ----s somebody into V-ing something",
    "Somebody ----s something with something",
    "Somebody ----s INFINITIVE",
    "Somebody ----s VERB-ing",
    "It ----s that CLAUSE",
    "Something ----s INFINITIVE",
)


def read_princeton(folder: Path, name: str) -> InventoryRecord:
    """Read the `data.*`, `*.exc`, `index.sense` and `lexnames` files in `folder`."""
    senses = dict(_parse_lines(folder / "index.sense", _parse_sense))
    synsets: list[SynsetRecord] = []
    irregulars: list[IrregularRecord] = []
    for pos, file_name in enumerate(_FILE_NAMES):
        synsets += _parse_lines(folder / f"data.{file_name}", partial(_parse_synset, senses))
        irregulars += _read_irregulars(folder / f"{file_name}.exc", pos)
    supersenses = _parse_lines(folder / "lexnames", lambda line: line.split()[1])
    return InventoryRecord(name, synsets, irregulars, supersenses)


def _read_irregulars(path: Path, pos: int) -> list[IrregularRecord]:
    lines = _parse_lines(path, str.split)
    # "offer offer" says that the word is not inflected, and overrules "offer off".
    uninflected = {form for form, *bases in lines if bases == [form]}
    return [
        IrregularRecord(form, base, pos)
        for form, *bases in lines
        for base in bases
        if base == form or form not in uninflected
    ]


def _parse_lines(path: Path, parse: Callable[[str], _Parsed]) -> list[_Parsed]:
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except (OSError, UnicodeDecodeError) as error:
        raise ResourceError(f"cannot read {path}: {error}") from error
    parsed = []
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.startswith(" "):  # The licence at the top is indented.
            try:
                parsed.append(parse(line))
            except (LookupError, ValueError) as error:
                raise InputError(f"{path}, line {number}: malformed, {_cause(error)}") from error
    return parsed


def _cause(error: Exception) -> str:
    match error:
        case KeyError(args=((lemma, _, offset),)):
            return f"index.sense lacks {lemma} in synset {offset:08d}"
        case KeyError():
            return f"{error} is no pointer or part of speech"
        case IndexError():
            return "a count exceeds the fields that follow it"
    return "a number is expected" if "int()" in str(error) else "a field or the gloss is missing"


def _parse_sense(line: str) -> tuple[tuple[str, int, int], tuple[str, int, int]]:
    key, offset, rank, count = line.split()
    lemma, _, rest = key.rpartition("%")
    return (lemma, _POS_OF_DIGIT[rest[0]], int(offset)), (key, int(rank), int(count))


def _parse_synset(senses: _SenseIndex, line: str) -> SynsetRecord:
    head, gloss = line.split("|", 1)
    fields = head.split()
    offset, pos = int(fields[0]), POS_INDEX[fields[2]]
    words_end = 4 + 2 * int(fields[3], 16)
    links_end = words_end + 1 + 4 * int(fields[words_end])
    frames = sorted(
        (int(fields[at]), int(fields[at + 1], 16)) for at in range(links_end + 2, len(fields), 3)
    )
    words = []
    for number, marked in enumerate(fields[4:words_end:2], 1):
        form = marked.partition("(")[0] if pos == ADJECTIVE else marked
        own_frames = tuple(_FRAMES[frame - 1] for frame, word in frames if word in (0, number))
        words.append(WordRecord(form, *senses[form.lower(), pos, offset], own_frames))
    links = tuple(
        _parse_link(pos, *fields[at : at + 4]) for at in range(words_end + 1, links_end, 4)
    )
    definition, examples = split_gloss(gloss)
    return SynsetRecord(
        pos, offset, words, definition, examples, links, int(fields[1]), fields[2] == "s"
    )


def _parse_link(source_pos: int, symbol: str, offset: str, letter: str, ends: str) -> LinkRecord:
    relation = "troponym" if symbol == "~" and source_pos == VERB else _POINTERS[symbol]
    words = None if ends == "0000" else (int(ends[:2], 16) - 1, int(ends[2:], 16) - 1)
    return LinkRecord(relation, POS_INDEX[letter], int(offset), words)
