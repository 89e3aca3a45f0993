"""IndoWordNet's table of links to English.

Its offsets are WordNet 2.1's, and are never read. The English words and gloss beside each say
which synset of WordNet 3.0 is meant.
"""

import logging
import re
from pathlib import Path

from polyseme.corpora.files import suffix_of
from polyseme.corpora.tables import read_table
from polyseme.errors import InputError
from polyseme.lexicon import Synset, spelling, wordnet
from polyseme.lexicon.glosses import split_gloss

_log = logging.getLogger("polyseme")
_COLUMNS = {
    "hindi id": ["iwn id"],
    "english category x": ["english category"],
    "english synset words": [],
    "english gloss": [],
    "type link": [],
}
_POS = {"noun": "n", "verb": "v", "adjective": "a", "adverb": "r"}
_WORD = re.compile(r"[a-z0-9]+")


def read_english_links(path: Path) -> dict[int, int]:
    """The ILI number of each synset that links directly, and not just to a hypernym."""
    try:
        rows = list(read_table(path, _COLUMNS, tsv=suffix_of(path) == "tsv"))
    except InputError as error:
        why = "its offsets are not WordNet 3.0's, so it needs the English words and glosses too"
        raise InputError(f"{error}; {why}") from error
    ilis: dict[int, int] = {}
    unmatched = 0
    for row in rows:
        number, category, words, gloss, link = (row.string(name).strip() for name in _COLUMNS)
        if not number.isdecimal():
            raise row.error(f"{number!r} is no synset's number")
        if link.lower() != "direct":
            continue
        if synset := _english_synset(words, _POS.get(category.lower()), gloss):
            ilis[int(number)] = wordnet().interlingua.numbers.item(synset.index)
        else:
            unmatched += 1
    if unmatched:
        _log.warning("%s: %d links have no counterpart in WordNet 3.0", path.name, unmatched)
    return ilis


def _english_synset(words: str, pos: str | None, gloss: str) -> Synset | None:
    """The only one with one of these words and this definition, or with all and much of it."""
    spelled = {spelling(word) for word in words.split(",")}
    terms = _WORD.findall(split_gloss(gloss.replace('""', '"').lstrip('"'))[0].lower())
    same, reworded = [], []
    for synset in {synset for word in spelled for synset in wordnet().synsets(word, pos)}:
        own = _WORD.findall(synset.definition.lower())
        if own == terms:
            same.append(synset)
        elif set(map(spelling, synset.lemmas)) == spelled:
            reworded += [synset] * (2 * len({*own} & {*terms}) > len({*own, *terms}))
    found = same or reworded
    return found[0] if len(found) == 1 else None
