"""CSV and TSV files as records."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from polyseme.corpora.files import (
    MAX_DOCUMENT_CHARACTERS,
    JudgedLine,
    LineError,
    OnFault,
    StrPath,
    display_name,
    error_at,
    judged_lines,
    refuse,
    sound_lines,
)
from polyseme.corpora.records import Record, field_name
from polyseme.errors import InputError

Columns = Mapping[str, Sequence[str]]
"""The fields that a reader needs, each with the other headings that it may go by."""

_SEPARATORS = "\t,;|"
_NO_SEPARATOR = "\uffff"  # Not a character, so the commas of a one-column file stay in its text.
_HEADER_SEARCH_LINES = 30
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')


class _Layout(NamedTuple):
    skipped_lines: int
    separator: str
    header: list[str]


class _Row(NamedTuple):
    line_number: int
    cells: list[str]
    written: str
    fault: LineError | None


def read_table(
    path: StrPath,
    columns: Columns,
    encoding: str | None = None,
    *,
    tsv: bool = False,
    header_optional: bool = False,
    on_fault: OnFault = refuse,
) -> Iterator[Record]:
    """Yield a record for each row that is not empty.

    The header is the first line that names all of `columns`, and it settles the separator. In a
    `tsv` file a row is always one line, so a text may open with a quotation mark.
    """
    csv.field_size_limit(max(csv.field_size_limit(), MAX_DOCUMENT_CHARACTERS))
    judged = judged_lines(path, encoding)
    lines = (line for _, line in sound_lines(judged))
    head: list[str] = []
    layout = None
    for line in islice(lines, _HEADER_SEARCH_LINES):
        head.append(line)
        if layout := _as_header(line, len(head), columns):
            break
    if layout and header_optional and _without_header(head[:-1], columns):
        head += islice(lines, _HEADER_SEARCH_LINES)
        layout = None  # Rows came first, so that line is one more of them.
    filled = [line for line in head if line.strip()]
    if not filled and not any(map(str.strip, lines)):
        return
    if layout is None and header_optional:
        layout = _without_header(filled, columns)
    if layout is None:
        raise InputError(
            f"{display_name(path)} has no header that names {' and '.join(map(repr, columns))}; "
            f"it starts {''.join(filled[:1]).strip()[:80]!r}"
        )
    seen = [(number, line, None) for number, line in enumerate(head, 1)][layout.skipped_lines :]
    yield from _records(path, chain(seen, judged), layout, columns, tsv, on_fault)


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _headings(cells: Iterable[str], columns: Columns) -> list[str]:
    headings = [field_name(cell) for cell in cells]
    for name, others in columns.items():
        accepted = (field_name(heading) for heading in (name, *others))
        found = next((heading for heading in accepted if heading in headings), None)
        headings = [name if heading == found else heading for heading in headings]
    return headings


def _as_header(line: str, line_number: int, columns: Columns) -> _Layout | None:
    for separator in _SEPARATORS:
        header = _headings(_split(line, separator), columns)
        if all(name in header for name in columns):
            return _Layout(line_number, separator if len(header) > 1 else _NO_SEPARATOR, header)
    return None


def _without_header(lines: list[str], columns: Columns) -> _Layout | None:
    def fit(separator: str) -> tuple[int, int]:
        rows = [_split(line, separator) for line in lines]
        whole = [row for row in rows if sum(map(bool, row)) == len(columns)]
        # Where two separators fit, the later one is punctuation in the last column.
        return len(whole), -sum(len(row[0]) for row in whole)

    separator = max(_SEPARATORS, key=fit)
    return _Layout(0, separator, list(columns)) if fit(separator)[0] else None


def _records(
    path: StrPath,
    lines: Iterator[JudgedLine],
    layout: _Layout,
    columns: Columns,
    tsv: bool,
    on_fault: OnFault,
) -> Iterator[Record]:
    header = layout.header
    for name in columns:
        if header.count(name) > 1:
            raise error_at(path, layout.skipped_lines, f"several columns are named {name!r}")
    one_line_rows = tsv and layout.separator in ("\t", _NO_SEPARATOR)
    rows = _line_rows(lines, layout) if one_line_rows else _quoted_rows(path, lines, layout)
    last_named = max(index for index, heading in enumerate(header) if heading or heading in columns)
    for line_number, row, written, fault in rows:
        if fault:
            on_fault(fault, written)
            continue
        cells = [cell.strip() for cell in row]
        if not any(cells) or _repeats_header(cells, header, columns):
            continue
        if any(cells[len(header) :]) or (one_line_rows and len(cells) <= last_named):
            advice = (
                "a TSV row is one line; --input-format csv reads quoted line breaks"
                if one_line_rows
                else f"quote any text that contains {layout.separator!r}"
            )
            problem = f"expected {len(header)} fields but found {len(cells)} ({advice})"
            on_fault(error_at(path, line_number, problem), written)
        else:
            yield Record(dict(zip(header, cells, strict=False)), path, line_number, written)


def _repeats_header(cells: list[str], header: list[str], columns: Columns) -> bool:
    """Whether this is the header of another file that was joined on."""
    return len(header) > 1 and _headings(cells, columns) == header


def _line_rows(lines: Iterable[JudgedLine], layout: _Layout) -> Iterator[_Row]:
    for line_number, line, fault in lines:
        cells = line.removesuffix("\n").split(layout.separator)
        unquoted = [c[1:-1].replace('""', '"') if _QUOTED.fullmatch(c) else c for c in cells]
        yield _Row(line_number, unquoted, line, fault)


def _quoted_rows(path: StrPath, lines: Iterator[JudgedLine], layout: _Layout) -> Iterator[_Row]:
    taken: list[JudgedLine] = []
    again: deque[JudgedLine] = deque()
    retried_until = 0

    def next_line() -> str:
        taken.append(again.popleft() if again else next(lines))
        return taken[-1][1]

    while True:
        # A reader that has met the end of the file stays there, so each fault gets a new one.
        reader = csv.reader(
            iter(next_line, None), delimiter=layout.separator, skipinitialspace=True, strict=True
        )
        try:
            for cells in reader:
                yield _joined(taken, cells, None)
            return
        except csv.Error as error:
            problem = f"a quoted field is too long or does not close where it should ({error})"
            fault = error_at(path, taken[0][0], problem)
        if taken[0][0] > retried_until:  # A stray quotation mark swallows the good rows after it.
            retried_until = taken[-1][0]
            again += taken[1:]
            del taken[1:]
        yield _joined(taken, [], fault)


def _joined(taken: list[JudgedLine], cells: list[str], fault: LineError | None) -> _Row:
    """The row that these lines make. It empties the list for the next one."""
    numbers, lines, faults = zip(*taken, strict=True)
    taken.clear()
    return _Row(numbers[0], cells, "".join(lines), next(filter(None, faults), fault))
