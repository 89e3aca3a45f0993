"""Documents from a string, standard input or files, in any input format."""

import io
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from polyseme.corpora.files import (
    STDIN,
    LineError,
    OnFault,
    StrPath,
    display_name,
    read_lines,
    read_text,
    refuse,
    suffix_of,
)
from polyseme.corpora.records import JSON_LINES_SUFFIXES, Record, read_json_lines
from polyseme.errors import InputError
from polyseme.text.passage import Passage

InputFormat = Literal["text", "jsonl", "csv", "tsv", "conllu", "xml", "senseval"]

FORMAT_OF_SUFFIX: dict[str, InputFormat] = {
    **dict.fromkeys(JSON_LINES_SUFFIXES, "jsonl"),
    "csv": "csv",
    "tsv": "tsv",
    "conllu": "conllu",
    "conll": "conllu",
    "xml": "xml",
}


@dataclass(frozen=True)
class InputOptions:
    """How to read files."""

    format: InputFormat | None = None
    """Overrides the extension. A file with an unknown extension is text."""
    lines: bool = False
    """Whether each line of a text is a document."""
    column: str | None = None
    """The column or field that holds the text, if that is not ``text``."""
    encoding: str | None = None
    label_column: str | None = None
    """The column or field that holds the label, if that is not ``label``."""

    def format_of(self, path: StrPath) -> InputFormat:
        return self.format or FORMAT_OF_SUFFIX.get(suffix_of(path), "text")


def read_passages(
    paths: Iterable[StrPath], options: InputOptions | None = None
) -> Iterator[Passage]:
    """Yield the documents of each file in turn, lazily. The path ``-`` is standard input.

    A whole text file has its path for an id. Any other document that lacks one gets its
    position among all those read, from 1.
    """
    passages = (p for path in paths for p in read_file(path, options or InputOptions()))
    for number, passage in enumerate(passages, 1):
        yield replace(passage, id=number) if passage.id is None else passage


def split_text(text: str, lines: bool = False) -> list[Passage]:
    """Return a string as one document, or as one a line, numbered from 1."""
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise InputError(f"the text is not valid Unicode at character {error.start}") from error
    texts = (line.removesuffix("\n") for line in io.StringIO(text, None)) if lines else [text]
    return [Passage(each, number) for number, each in enumerate(texts, 1)]


def expected_characters(paths: Sequence[StrPath], options: InputOptions) -> int | None:
    """Estimate how much text the files hold, if they are all plain text."""
    files = [Path(path) for path in paths]
    sizes_tell = all(
        file.is_file() and file.suffix.lower() != ".gz" and options.format_of(file) == "text"
        for file in files
    )
    return sum(file.stat().st_size for file in files) if files and sizes_tell else None


def read_file(
    path: StrPath, options: InputOptions, on_fault: OnFault = refuse
) -> Iterable[Passage]:
    """One file's documents, unnumbered. `on_fault` gets bad lines, rows and JSON objects."""
    # Readers are imported as they are needed, to keep a one-sentence command quick.
    match options.format_of(path):
        case "jsonl":
            return _from_records(
                read_json_lines(path, options.encoding, on_fault), options, on_fault
            )
        case "csv" | "tsv" as table_format:
            from polyseme.corpora.tables import read_table

            column, tsv = options.column or "text", table_format == "tsv"
            rows = read_table(path, {column: ()}, options.encoding, tsv=tsv, on_fault=on_fault)
            return _from_records(rows, options, on_fault)
        case _ if options.column:
            raise InputError(
                f"--column is for CSV, TSV and JSON Lines; if {display_name(path)} is one of "
                "them, say which with --input-format"
            )
        case "conllu":
            from polyseme.corpora.conllu import read_conllu

            return read_conllu(path, options.encoding)
        case "xml" | "senseval" as stated:
            return _read_annotated(path, stated, options.encoding)
        case _ if options.lines:
            lines = read_lines(path, options.encoding, on_fault)
            return (Passage(line.removesuffix("\n")) for _, line in lines)
        case _:
            return [Passage(read_text(path, options.encoding), _path_id(path))]


def _read_annotated(path: StrPath, stated: str, encoding: str | None) -> Iterable[Passage]:
    from polyseme.corpora.annotated import annotated_format
    from polyseme.corpora.lexical_sample import read_lexical_sample
    from polyseme.corpora.semcor import read_semcor_documents
    from polyseme.corpora.unified import read_unified

    match annotated_format(path, encoding) if stated == "xml" else stated:
        case "senseval":
            return (each.passage for each in read_lexical_sample(path, encoding=encoding))
        case "semcor":
            return (each.passage for each in read_semcor_documents(path, encoding=encoding))
        case _:
            return read_unified(path, encoding)


def _path_id(path: StrPath) -> str | None:
    name = os.fsencode(display_name(path)).decode(errors="replace")
    return None if os.fspath(path) == STDIN else name


def _from_records(
    records: Iterable[Record], options: InputOptions, on_fault: OnFault
) -> Iterator[Passage]:
    column, label_column = options.column or "text", options.label_column or "label"
    for record in records:
        try:
            identifier, label = record.identifier("id"), record.identifier(label_column)
            text = record.string(column)
        except LineError as error:
            on_fault(error, record.written)
            continue
        yield Passage(
            text,
            id=None if identifier == "" else identifier,
            label=None if label in (None, "") else str(label),
        )
