"""Senseval's lexical samples: many passages for each of a few words, with one use marked."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile
from pathlib import PurePath
from typing import NamedTuple

from polyseme.corpora.files import StrPath, check_size, display_name, error_at
from polyseme.corpora.markup import archive_texts, attributes, is_archive, markup_lines, unescape
from polyseme.corpora.sample_keys import (
    NOT_SENSES,
    key_of,
    read_sample_keys,
    senses_first,
    word_and_pos,
)
from polyseme.corpora.tagsets import wordnet_pos
from polyseme.errors import InputError
from polyseme.text.detokenise import detokenise
from polyseme.text.passage import Passage, Token

__all__ = ["NOT_SENSES", "Instance", "is_sample_file", "is_table_row", "read_lexical_sample"]

_Lines = Iterable[tuple[int, str]]
_Tag = tuple[int, str, bool, str, dict[str, str]]
"""Its line, the text before it, whether it closes, its name and its attributes."""

_STRUCTURE = re.compile(r"<(/?)(lexelt|instance|answer|context|head)\b([^<>]*)>", re.I)
_TAGGED_WORD = re.compile(r"</?wf\b[^<>]*>", re.I)
# The British National Corpus's own tags appear in square brackets.
_OTHER_MARKUP = re.compile(
    r"</?[A-Za-z][^<>]*>|\[/?(?:p|pb|hi|head|div\d?|item|list|label|caption|u|l|ptr|gap|corr|sic"
    r"|quote|unclear|pause|poem|loc|shift|spkr|sp|note|vocal|bibl|trunc|salute|event|align)\]"
)
_TABLE_ROW = re.compile(r"([^\s|<]++) *\|([^|]*+)\|(?>(.*?)%%) *+(\S.*?)%%(.*)", re.S)


class Instance(NamedTuple):
    id: str
    item: str
    """The word and its part of speech, such as ``bank.n``."""
    passage: Passage
    """Its one token is the marked use."""
    labels: tuple[str, ...]
    """Any one is right. `NOT_SENSES` come last. Empty if nothing gives the answer."""


def read_lexical_sample(
    path: StrPath, keys: StrPath | None = None, encoding: str | None = None
) -> Iterator[Instance]:
    """Yield each instance, labelled by the key file or else by its own ``<answer>`` tags.

    The file has Senseval's XML, or lines of ``word.pos | label | left %% use %% right``. A zip
    archive, such as NLTK's ``senseval.zip``, has ``.pos`` or ``.xml`` files.
    """
    answers = None if keys is None else read_sample_keys(keys, encoding)
    found = False
    for instance in _instances(path, encoding):
        found = True
        if answers is not None:
            labels = answers.get(key_of(instance.item, instance.id), ())
            instance = instance._replace(labels=labels)
        yield instance
    if not found:
        raise InputError(f"{display_name(path)} has no <instance>, so is not a lexical sample")


def is_sample_file(name: PurePath) -> bool:
    return name.suffix in (".pos", ".xml")


def is_table_row(line: str) -> bool:
    return _TABLE_ROW.match(line) is not None


def _parse(path: StrPath, lines: _Lines) -> Iterator[Instance]:
    rest = dropwhile(lambda line: not line[1].strip(), lines)
    for first in rest:
        parse = _from_table if is_table_row(first[1]) else _from_markup
        yield from parse(path, chain([first], rest))


def _instances(path: StrPath, encoding: str | None) -> Iterator[Instance]:
    if not is_archive(path):
        yield from _parse(path, markup_lines(path, encoding))
        return
    for name, text in archive_texts(path, is_sample_file, encoding):
        yield from _parse(f"{path}/{name}", enumerate(text.splitlines(True), 1))


def _from_table(path: StrPath, lines: _Lines) -> Iterator[Instance]:
    for line_number, line in lines:
        if row := _TABLE_ROW.match(line):
            item, labels, *context = row.groups()
            yield _instance(f"{item}.{line_number}", item, labels.split(), *context)
        elif line.strip():
            raise error_at(path, line_number, "expected word.pos | label | left %% use %% right")


def _from_markup(path: StrPath, lines: _Lines) -> Iterator[Instance]:
    item, id, line_number = "", None, 0
    labels: list[str] = []
    parts: list[str] = []  # The context before the first head, the head, and what follows it.
    in_context = False
    for line_number, text, closes, tag, named in _tags(path, lines):
        if in_context:
            parts[-1] += text
        if tag == "lexelt":
            item = _item_of(named)
        elif tag == "answer" and "senseid" in named:
            labels.append(named["senseid"])
        elif tag == "context":
            in_context = not closes
            parts = parts or [""]
        elif tag == "head" and in_context and len(parts) == 1 + closes:
            parts.append("")
        elif tag == "instance" and not closes:
            if id is not None:
                break
            if not item or not named.get("id"):
                problem = "an <instance> needs an id, and a <lexelt item=...> around it"
                raise error_at(path, line_number, problem)
            id, labels, parts = named["id"], [], []
        elif tag == "instance":
            if id is None or len(parts) < 3 or not _plain(parts[1]).strip():
                raise error_at(path, line_number, "the <instance> marks no word with <head>")
            yield _instance(id, item, labels, *map(_plain, parts))
            id, in_context = None, False
    if id is not None:
        raise error_at(path, line_number, f"the <instance> {id} is not closed")


def _tags(path: StrPath, lines: _Lines) -> Iterator[_Tag]:
    """The tags that give a sample its structure. One instance is held in memory at a time."""
    pending: list[str] = []
    size = 0
    for line_number, line in lines:
        pending.append(line)
        size += len(line)
        check_size(size, path, line_number)
        if "</instance" in line.lower() or "</corpus" in line.lower():
            yield from _split(line_number, pending)
            size = len(pending[0])
    if pending:
        yield from _split(line_number, pending)


def _split(last_line: int, pending: list[str]) -> Iterator[_Tag]:
    """Take the tags out of the pending lines, leaving what follows the last."""
    text, reached = "".join(pending), 0
    line_number = last_line - text.count("\n", 0, -1)
    for tag in _STRUCTURE.finditer(text):
        line_number += text.count("\n", reached, tag.end())
        before, reached = text[reached : tag.start()], tag.end()
        yield line_number, before, bool(tag[1]), tag[2].lower(), attributes(tag[3])
    pending[:] = [text[reached:]]


def _plain(marked: str) -> str:
    return unescape(_OTHER_MARKUP.sub(" ", _TAGGED_WORD.sub("", marked)))


def _item_of(lexelt: dict[str, str]) -> str:
    word, pos = word_and_pos(lexelt.get("item", ""))
    pos = pos or wordnet_pos(lexelt.get("pos"))
    return f"{word}.{pos}" if word and pos else word


def _instance(id: str, item: str, labels: list[str], left: str, use: str, right: str) -> Instance:
    """Most samples have spaces around punctuation, which the encoder reads better without."""
    *above, opening = left.split("\n")
    closing, *below = right.split("\n")
    before = opening.split()
    line, spans = detokenise([*before, " ".join(use.split()), *closing.split()])
    above, below = ([detokenise(x.split())[0] for x in xs if x.strip()] for xs in (above, below))
    offset = sum(len(each) + 1 for each in above)
    start, end = spans[len(before)]
    word, pos = word_and_pos(item)
    token = Token(offset + start, offset + end, word, pos, required=True, id=id)
    passage = Passage("\n".join([*above, line, *below]), id, tokens=(token,))
    return Instance(id, f"{word}.{pos}" if pos else word, passage, senses_first(labels))
