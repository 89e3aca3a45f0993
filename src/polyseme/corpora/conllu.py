"""Reading CoNLL-U, keeping its lines so that they can be written back."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from polyseme.corpora.files import StrPath, check_size, error_at, read_lines
from polyseme.corpora.tagsets import UNIVERSAL_TAGS, wordnet_pos
from polyseme.text.dependencies import normalised
from polyseme.text.parse import Node, Parse
from polyseme.text.passage import NO_SENSE, Passage, Token

MAX_PASSAGE_LINES = 100_000
"""A longer document continues in another passage with the same id, from a sentence's start."""

_FIELD_COUNT = 10
_ROW_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")
_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=(.*))?", re.I)
_SENTENCE_TEXT = re.compile(r"#\s*text\s*=(.*)", re.I)
_SPACES = re.compile(r"\s*")


@dataclass(frozen=True, slots=True)
class ConlluSource:
    """The lines of a passage, and the index of the line of the token at each offset."""

    lines: list[str] = field(default_factory=list)
    line_at: dict[int, int] = field(default_factory=dict)


class _Word(NamedTuple):
    line_index: int
    form: str
    lemma: str
    tag: str
    id: str
    head: str
    relation: str


class _Surface(NamedTuple):
    """A token as it is written, such as ``don't``, and the one or more words in it."""

    form: str
    space_after: bool
    words: list[_Word]


@dataclass(slots=True)
class _Sentence:
    lines: list[str] = field(default_factory=list)
    surfaces: list[_Surface] = field(default_factory=list)
    text: str = ""
    starts_document: bool = False
    document_id: str | None = None


def read_conllu(path: StrPath, encoding: str | None = None) -> Iterator[Passage]:
    """Yield a passage for each ``# newdoc``, or for the file, with a line for each sentence."""
    draft = _Draft(None)
    for sentence in _sentences(path, encoding):
        if sentence.starts_document or len(draft.source.lines) >= MAX_PASSAGE_LINES:
            if draft.source.lines:
                yield draft.passage()
            draft = _Draft(sentence.document_id if sentence.starts_document else draft.id)
        draft.add(sentence)
    if draft.source.lines:
        yield draft.passage()


def _sentences(path: StrPath, encoding: str | None) -> Iterator[_Sentence]:
    sentence = _Sentence()
    characters = range_end = 0
    for line_number, raw_line in read_lines(path, encoding):
        line = raw_line.strip()
        characters += len(line)
        check_size(characters, path, line_number)
        if line.startswith("#"):
            _note_comment(sentence, line)
            sentence.lines.append(raw_line.removesuffix("\n").lstrip())
        elif line:
            fields = line.split("\t")
            row_id = _ROW_ID.fullmatch(fields[0])
            if len(fields) != _FIELD_COUNT or not row_id:
                problem = f"a CoNLL-U row has {_FIELD_COUNT} tab-separated fields, the first an id"
                raise error_at(path, line_number, problem)
            range_end = _note_row(sentence, fields, row_id, range_end)
            sentence.lines.append(line)
        elif sentence.surfaces:
            yield sentence
            sentence = _Sentence()
            characters = range_end = 0
    if sentence.lines:
        yield sentence


def _note_comment(sentence: _Sentence, line: str) -> None:
    if found := _NEW_DOCUMENT.match(line):
        sentence.starts_document = True
        sentence.document_id = (found[1] or "").strip() or None
    elif found := _SENTENCE_TEXT.match(line):
        sentence.text = found[1].strip()


def _note_row(sentence: _Sentence, fields: list[str], row_id: re.Match[str], range_end: int) -> int:
    """Add a row to its sentence, and return the last word id of the latest multiword range."""
    _, form, lemma, tag, _, _, head, relation, _, misc = fields
    first, mark, last = row_id.groups()
    if mark == ".":  # An empty node has no place in the text.
        return range_end
    if mark == "-" or int(first) > range_end or not sentence.surfaces:
        sentence.surfaces.append(_Surface(form, "SpaceAfter=No" not in misc.split("|"), []))
    if mark == "-":
        return int(last)
    word = _Word(len(sentence.lines), form, lemma, tag.upper(), first, head, relation.lower())
    sentence.surfaces[-1].words.append(word)
    return range_end


class _Draft:
    """A passage that is still collecting sentences."""

    def __init__(self, document_id: str | None) -> None:
        self.id = document_id
        self.source = ConlluSource()
        self._texts: list[str] = []
        self._tokens: list[Token] = []
        self._nodes: list[Node] = []
        self._offset = 0

    def add(self, sentence: _Sentence) -> None:
        text, starts = _as_written(sentence) or _from_forms(sentence.surfaces)
        spans: dict[int, tuple[int, int]] = {}
        for surface, surface_start in zip(sentence.surfaces, starts, strict=True):
            for word, start, end in _word_spans(surface, self._offset + surface_start):
                lemma = None if word.lemma in ("_", "") else word.lemma
                required = word.tag in UNIVERSAL_TAGS.values()
                self._tokens.append(Token(start, end, lemma, wordnet_pos(word.tag), required))
                self.source.line_at[start] = len(self.source.lines) + word.line_index
                spans[word.line_index] = start, end
        self._nodes += normalised(_nodes(sentence, spans), len(self._nodes))
        self.source.lines.extend((*sentence.lines, ""))
        self._texts.append(text)
        self._offset += len(text) + 1

    def passage(self) -> Passage:
        text = "\n".join(self._texts)
        parse = Parse(self._nodes) if any(node.head is not None for node in self._nodes) else None
        return Passage(text, self.id, tokens=tuple(self._tokens), source=self.source, parse=parse)


def _nodes(sentence: _Sentence, spans: dict[int, tuple[int, int]]) -> list[Node]:
    """The words that have a place in the text. A head that is not among them counts as none."""
    words = [word for each in sentence.surfaces for word in each.words if word.line_index in spans]
    if all(word.head == "_" for word in words):
        return []
    places = {word.id: place for place, word in enumerate(words)}
    return [
        Node(*spans[at], form, lemma if lemma != "_" else form, tag, places.get(head), relation)
        for at, form, lemma, tag, _, head, relation in words
    ]


def _as_written(sentence: _Sentence) -> tuple[str, list[int]] | None:
    """Return the ``# text`` and where each token starts in it, if the tokens spell it."""
    starts = []
    position = 0
    for surface in sentence.surfaces:
        spaces = _SPACES.match(sentence.text, position)
        if not spaces or not sentence.text.startswith(surface.form, spaces.end()):
            return None
        starts.append(spaces.end())
        position = spaces.end() + len(surface.form)
    return sentence.text, starts


def _from_forms(surfaces: list[_Surface]) -> tuple[str, list[int]]:
    pieces = []
    starts = []
    position = 0
    for surface in surfaces:
        starts.append(position)
        pieces.append(surface.form + " " * (surface.space_after and surface is not surfaces[-1]))
        position += len(pieces[-1])
    return "".join(pieces), starts


def _word_spans(surface: _Surface, start: int) -> Iterator[tuple[_Word, int, int]]:
    if "".join(word.form for word in surface.words) == surface.form:
        for word in surface.words:
            yield word, start, start + len(word.form)
            start += len(word.form)
    elif surface.words:  # The words do not spell the token, so one stands for the whole of it.
        content = min(surface.words, key=lambda word: wordnet_pos(word.tag) == NO_SENSE)
        yield content, start, start + len(surface.form)
