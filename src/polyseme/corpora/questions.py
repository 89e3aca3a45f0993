"""The input of ``choose``: a word in its text, and the definitions to choose from."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from polyseme.corpora.files import StrPath
from polyseme.corpora.records import read_json_lines


class Question(NamedTuple):
    id: str | int
    text: str
    span: tuple[int, int]
    definitions: tuple[str, ...]


def read_questions(paths: Iterable[StrPath], encoding: str | None = None) -> Iterator[Question]:
    """Read JSON Lines of ``text``, ``start``, ``end`` and ``definitions``.

    A question without an ``id`` gets its position, from 1.
    """
    records = (record for path in paths for record in read_json_lines(path, encoding))
    for number, record in enumerate(records, 1):
        text, definitions = record.string("text"), record.strings("definitions")
        if not definitions or not all(map(str.strip, definitions)):
            raise record.error("'definitions' must list at least one, and none may be blank")
        given = record.identifier("id")
        yield Question(number if given is None else given, text, record.span(text), definitions)
