"""A tagged document as CoNLL-U, with its senses in the MISC column."""

from __future__ import annotations

import heapq
import re
from collections.abc import Iterator
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from polyseme.corpora.conllu import ConlluSource
from polyseme.corpora.tagsets import UNIVERSAL_TAGS
from polyseme.text.tokens import sentence_spans, token_spans

if TYPE_CHECKING:
    from polyseme.text.document import Document, Word

_OUR_ATTRIBUTES = ("Sense=", "Synset=", "Confidence=", "Fallback=", "Translation=")
_ENDS_AN_ATTRIBUTE = re.compile(r"[|\s]")


class _Row(NamedTuple):
    start: int
    end: int
    lemma: str | None
    pos: str | None
    word: Word | None


def conllu_lines(document: Document) -> Iterator[str]:
    """Yield the lines that the document was read from, if it was CoNLL-U, or else new ones."""
    source = document.passage.source
    return _annotated(document, source) if isinstance(source, ConlluSource) else _built(document)


def _attributes(word: Word | None) -> list[str]:
    if word is None:
        return []
    sense = word.sense
    synset = [] if sense.synset is None else [f"Synset={sense.synset.id}"]
    key = [f"Sense={sense.key}"] if sense.key else []
    translation = [f"Translation={','.join(word.translations)}"] if word.translations else []
    fallback = ["Fallback=Yes"] * word.fallback
    attributes = *key, *synset, f"Confidence={word.confidence:.4f}", *fallback, *translation
    return [_ENDS_AN_ATTRIBUTE.sub("_", attribute) for attribute in attributes]


def _annotated(document: Document, source: ConlluSource) -> Iterator[str]:
    words = {source.line_at[word.start]: word for word in document.words}
    for index, line in enumerate(source.lines):
        if line and not line.startswith("#"):
            fields, _, misc = line.rpartition("\t")
            kept = [a for a in misc.split("|") if a != "_" and not a.startswith(_OUR_ATTRIBUTES)]
            line = f"{fields}\t{'|'.join(kept + _attributes(words.get(index))) or '_'}"
        yield line + "\n"


def _built(document: Document) -> Iterator[str]:
    text, name = document.text, _squeezed(str(document.id or 0))
    for number, rows in enumerate(_sentences(document), 1):
        if number == 1:
            yield f"# newdoc id = {name}\n"
        yield f"# sent_id = {name.replace(' ', '_')}-{number}\n"
        yield f"# text = {_squeezed(text[rows[0].start : rows[-1].end])}\n"
        for index, row in enumerate(rows, 1):
            misc = ["SpaceAfter=No"] if text[row.end : row.end + 1].strip() else []
            yield (
                f"{index}\t{_squeezed(text[row.start : row.end])}\t{_squeezed(row.lemma or '_')}\t"
                f"{UNIVERSAL_TAGS.get(row.pos or '', '_')}\t_\t_\t_\t_\t_\t"
                f"{'|'.join(misc + _attributes(row.word)) or '_'}\n"
            )
        yield "\n"


def _squeezed(text: str) -> str:
    return " ".join(text.split())


def _sentences(document: Document) -> Iterator[list[_Row]]:
    text = document.text
    if document.passage.tokens is None:
        ends = (end for _, end in sentence_spans(text))
    else:  # Readers give each sentence a line.
        ends = (line.end() for line in re.finditer(".+", text))
    rows: list[_Row] = []
    sentence_end = 0
    for row in _rows(document):
        if row.start >= sentence_end:
            if rows:
                yield rows
            rows = []
            sentence_end = next((end for end in ends if end > row.start), len(text))
        rows.append(row)
    if rows:
        yield rows


def _rows(document: Document) -> Iterator[_Row]:
    """Yield a row for each tagged word, so one for a whole phrase, and for each other token."""
    given = document.passage.tokens
    tokens = (
        (
            _Row(start, end, None, None, None)
            for start, end in token_spans(document.text, document.language)
        )
        if given is None
        else (_Row(token.start, token.end, token.lemma, token.pos, None) for token in given)
    )
    words = (_Row(word.start, word.end, word.lemma, word.pos, word) for word in document.words)
    position = 0
    for row in heapq.merge(words, tokens, key=attrgetter("start")):
        if position <= row.start < row.end:
            yield row
            position = row.end
