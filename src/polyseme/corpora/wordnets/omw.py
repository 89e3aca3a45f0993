"""The Open Multilingual Wordnet's tab files, which list words under WordNet 3.0's synsets."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from polyseme.corpora.files import error_at, read_lines
from polyseme.errors import InputError, NotFoundError
from polyseme.lexicon import wordnet
from polyseme.lexicon.languages import language_code
from polyseme.lexicon.records import (
    PLAIN_SUPERSENSES,
    InventoryRecord,
    SynsetRecord,
    WordRecord,
)

_log = logging.getLogger("polyseme")
_ID = re.compile(r"([0-9]{1,8})-([nvars])", re.IGNORECASE)
_LANGUAGE_IN_NAME = re.compile(r"wn-\w+-([a-z]{2,3})\.tab(\.gz)?")
_CODE = re.compile("[a-z]{2,3}")
_MOST_LISTED = 40
_KINDS = ("lemma", "def", "exe")
# MultiWordNet marks a concept that Italian has no word for.
_NO_WORD = ("GAP!", "PSEUDOGAP!")
# Chinese marks an optional particle with "+", and Hebrew an unconfirmed word with "!".
_MARKS = str.maketrans("", "", "+!")


def read_omw(files: list[Path], source: Path, language: str | None) -> InventoryRecord:
    """All that `files` hold in one language, which may be left out if they have no other."""
    stated = {path: _language_of(path) for path in files}
    if not any(stated.values()):
        stated = dict.fromkeys(files, language)
    known = sorted(set(filter(None, stated.values())))
    listed = ", ".join(known) if len(known) <= _MOST_LISTED else f"{len(known):,} languages"
    if language is None and len(known) != 1:
        have = f"has wordnets for {listed}" if known else "does not name its language"
        raise InputError(f"{source} {have}; choose with --language")
    language = language or known[0]
    if language not in known:
        more = "; --wordnet extended_omw has more" * ("omw-1.4" in source.name)
        raise NotFoundError(f"{source} has no wordnet for {language}, but {listed}{more}")

    base = wordnet()
    found: defaultdict[int, tuple[list[str], ...]] = defaultdict(lambda: ([], [], []))
    for path in (path for path in files if stated[path] == language):
        for synset, kind, text in _rows(path, language):
            found[synset][kind].append(text)
    synsets = [
        SynsetRecord(
            pos := base.arrays.synset_pos.item(synset),
            base.arrays.synset_offset.item(synset),
            [WordRecord(form, "", 0) for form in dict.fromkeys(forms)],
            "; ".join(dict.fromkeys(definitions)),
            tuple(dict.fromkeys(examples)),
            supersense=pos,
            ili=base.interlingua.numbers.item(synset),
        )
        for synset, (forms, definitions, examples) in found.items()
    ]
    name = f"{source.name.removesuffix('.zip')}:{language}"
    return InventoryRecord(name, synsets, [], list(PLAIN_SUPERSENSES), language)


def _language_of(path: Path) -> str | None:
    """From the heading, the file's name, or a row such as ``00001740-n  ita:lemma  cosa``."""
    if named := _LANGUAGE_IN_NAME.fullmatch(path.name):
        return language_code(named[1])
    for _, line in read_lines(path):
        _, second, *_ = *line.split("\t"), ""
        written = second.strip().partition(":")[0].lower()
        if _CODE.fullmatch(written) and written not in _KINDS:
            return language_code(written)
        if line.strip() and not line.startswith("#"):
            break
    return None


def _rows(path: Path, language: str) -> Iterator[tuple[int, int, str]]:
    """The synset, the place in `_KINDS` and the text of each row."""
    base, known, unknown = wordnet(), 0, []
    kinds: dict[str, int | None] = {}
    for number, line in read_lines(path):
        if not line.strip() or line.startswith("#"):
            continue
        id, *cells = (cell.strip() for cell in line.split("\t"))
        if not (match := _ID.fullmatch(id)) or len(cells) < 2:
            raise error_at(path, number, "expected a synset id, a kind and a word, between tabs")
        if cells[0] not in kinds:
            kinds[cells[0]] = _kind(cells[0], language)
        synset = base.synset_index(f"{match[1]:0>8}-{match[2].lower()}")
        if synset is None:
            unknown.append((number, id))
            continue
        known += 1
        kind, texts = kinds[cells[0]], [cell for cell in cells[1:] if cell]
        if kind == 0 and texts and texts[0] not in _NO_WORD:
            if form := "_".join(texts[0].translate(_MARKS).split()):
                yield synset, kind, form
        elif kind and texts:
            yield synset, kind, texts[-1]
    if len(unknown) > known:  # Another version's offsets would now and then hit the wrong synset.
        problem = f"{unknown[0][1]} is not in WordNet 3.0, nor are most of this file's ids"
        raise error_at(path, unknown[0][0], problem)
    if unknown:
        _log.warning("%s: left out %d rows whose synset WordNet 3.0 lacks", path.name, len(unknown))


def _kind(written: str, language: str) -> int | None:
    """None for another language's row, and for extras such as ``arb:lemma:root``."""
    prefix, _, kind = written.lower().rpartition(":")
    is_own = not prefix or (_CODE.fullmatch(prefix) and language_code(prefix) == language)
    return _KINDS.index(kind) if is_own and kind in _KINDS else None
