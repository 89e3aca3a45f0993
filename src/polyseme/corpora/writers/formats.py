"""Tagged documents in each output format."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Literal

from polyseme.corpora.writers.columns import aligned
from polyseme.corpora.writers.jsonl import json_line
from polyseme.errors import InputError

if TYPE_CHECKING:
    from polyseme.text.document import Document, Word

OutputFormat = Literal["table", "inline", "jsonl", "conllu", "keys", "html", "jsonld"]

_PIECES_PER_CHUNK = 1_000


def render(
    documents: Iterable[Document], output_format: OutputFormat, width: int | None = None
) -> Iterator[str]:
    """Yield `documents` as text, lazily. A table wraps its definitions to `width`."""
    match output_format:
        case "table":
            return _table(iter(documents), width)
        case "inline":
            return _chunks(documents, _inline)
        case "jsonl":
            return _chunks(documents, json_line)
        case "keys":
            return _chunks(documents, _keys)
        case "conllu":
            from polyseme.corpora.writers.conllu import conllu_lines

            return _chunks(documents, conllu_lines)
        case "html":
            from polyseme.text.html import PAGE_END, PAGE_START, page_section

            sections = _chunks(documents, page_section)
            # Unreadable input then fails before any of the page is written.
            return chain([PAGE_START + next(sections, "")], sections, [PAGE_END])
        case "jsonld":
            from polyseme.corpora.writers.jsonld import GRAPH_END, GRAPH_START, graph_node

            nodes = _chunks(documents, graph_node)
            return chain([GRAPH_START + next(nodes, "").removeprefix(",")], nodes, [GRAPH_END])
    raise InputError(f"there is no output format {output_format!r}")


def _chunks(
    documents: Iterable[Document], pieces_of: Callable[[Document], Iterator[str]]
) -> Iterator[str]:
    for document in documents:
        pieces = pieces_of(document)
        while batch := list(islice(pieces, _PIECES_PER_CHUNK)):
            yield "".join(batch)


def _inline(document: Document) -> Iterator[str]:
    text, position = document.text, 0
    for word in document.words:
        yield f"{text[position : word.end]}_{word.sense.label}"
        if translations := word.translations:
            yield f"={translations[0].replace(' ', '_')}"
        position = word.end
    yield text[position:] + ("" if text.endswith("\n") else "\n")


def _keys(document: Document) -> Iterator[str]:
    passage = document.passage
    if passage.tokens is None or passage.source is not None:
        raise InputError("-f keys needs the instance ids of unified-framework XML input")
    return (f"{word.id} {word.sense.label}\n" for word in document.words if word.id is not None)


def _table(documents: Iterator[Document], width: int | None) -> Iterator[str]:
    first_two = list(islice(documents, 2))
    first_column = 0 if len(first_two) > 1 else 1
    words = ((str(each.id), word) for each in chain(first_two, documents) for word in each.words)
    opening = list(islice(words, 1))
    translated = any(word.translations is not None for _, word in opening)
    header = "id", "word", "sense", "conf", *["translation"] * translated, "definition"
    rows = (row[first_column:] for pair in chain(opening, words) for row in _rows(*pair))
    yield from aligned(header[first_column:], rows, width)


def _rows(document_id: str, word: Word) -> Iterator[tuple[str, ...]]:
    definition = "(fallback) " * word.fallback + word.sense.definition
    translation = [] if (found := word.translations) is None else [", ".join(found)]
    confidence = f"{word.confidence:.2f}"
    yield document_id, word.text, word.sense.label, confidence, *translation, definition
    if word.explanation:
        yield "", "", "", *[""] * len(translation), "why:", word.explanation
