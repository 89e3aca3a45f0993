"""A user's thesaurus: a table of words and categories, or Roget's as XML."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree

from polyseme.corpora.files import StrPath, display_name, read_text, suffix_of
from polyseme.corpora.tables import read_table
from polyseme.errors import InputError

_COLUMNS = {
    "word": ("words", "term", "terms", "lemma", "headword", "phrase"),
    "category": ("categories", "class", "topic", "domain", "label"),
}
_SEVERAL = re.compile("[,;]")
_ROGET_POS = {"Noun": "n", "Verb": "v", "Adjective": "a", "Adverb": "r"}
# Usage marks, asides, quotations, and cross-references such as "&c. (begin) 66" or "&c. adj.".
_ROGET_NOTE = re.compile(r'\[[^\[\]]*\]|\([^()]*\)|"[^"]*"|&c\.?(?: *(?:n|v|adj|adv)\b)?|\d+[a-z]?')
_ROGET_BREAK = re.compile("[,;:.!?]")


class Listing(NamedTuple):
    word: str
    pos: str | None
    category: str


def read_thesaurus(path: StrPath) -> list[Listing]:
    """Return each word of each category. A table without a header has the word first."""
    listings = list(_roget(path) if suffix_of(path) == "xml" else _table(path))
    if not listings:
        raise InputError(
            f"the thesaurus {display_name(path)} has no entries; it must be a table of words and "
            "categories, or XML with <RogetCategory> elements"
        )
    return listings


def _table(path: StrPath) -> Iterator[Listing]:
    for record in read_table(path, _COLUMNS, tsv=suffix_of(path) == "tsv", header_optional=True):
        words, category = _parts(_SEVERAL, record.string("word")), record.string("category").strip()
        if not (words and category):
            raise record.error("an entry needs both a word and a category")
        yield from (Listing(word, None, category.lower()) for word in words)


def _roget(path: StrPath) -> Iterator[Listing]:
    try:
        root = ElementTree.fromstring(_text(path))
    except ElementTree.ParseError as error:
        raise InputError(f"{display_name(path)} is not well-formed XML: {error}") from error
    for category in root.iterfind(".//{*}RogetCategory"):
        name = " ".join(f"{category.get('Number', '')} {category.get('Name', '')}".split())
        for part in category.iterfind(".//{*}RogetPartOfSpeech"):
            if pos := _ROGET_POS.get(part.get("PartOfSpeech", "")):
                lines = _ROGET_NOTE.sub(" ", ";".join(part.itertext()))
                yield from (Listing(word, pos, name) for word in _parts(_ROGET_BREAK, lines))


def _text(path: StrPath) -> str:
    try:
        return read_text(path).lstrip()
    except InputError:
        # The published file says that it is UTF-8 but is not, and only accents are at stake.
        return read_text(path, "latin-1").lstrip()


def _parts(separator: re.Pattern[str], text: str) -> list[str]:
    return [word for part in separator.split(text) if (word := part.strip())]
