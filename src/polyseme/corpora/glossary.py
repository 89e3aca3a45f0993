"""A user's own terms and definitions."""

from polyseme.corpora.files import StrPath, display_name, suffix_of
from polyseme.corpora.records import JSON_LINES_SUFFIXES, read_json_lines
from polyseme.corpora.tables import read_table
from polyseme.errors import InputError

_COLUMNS = {
    "term": ("terms", "word", "words", "headword", "lemma", "phrase", "name"),
    "definition": ("definitions", "meaning", "gloss", "description", "sense"),
}


def read_glossary(path: StrPath, encoding: str | None = None) -> list[tuple[str, str]]:
    """Return the (term, definition) pairs of a CSV, TSV or JSON Lines file, in its order.

    A table without a header has the term first. A term with several senses has several rows.
    """
    suffix = suffix_of(path)
    records = (
        read_json_lines(path, encoding)
        if suffix in JSON_LINES_SUFFIXES
        else read_table(path, _COLUMNS, encoding, tsv=suffix == "tsv", header_optional=True)
    )
    entries = []
    for record in records:
        term, definition = record.string("term").strip(), record.string("definition").strip()
        if not (term and definition):
            raise record.error("an entry needs both a term and a definition")
        entries.append((term, definition))
    if not entries:
        raise InputError(f"the glossary {display_name(path)} has no entries")
    return entries
