"""Plain-text tables that print as their rows arrive."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

_ROWS_PER_CHUNK = 200
_WIDEST_PADDING = 36
_NARROWEST_WRAP = 24
_GAP = "  "
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey rather than show."""
    return _CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def one_line(text: str) -> str:
    """Return `text` as printable characters on a single line."""
    return text if text.isprintable() else printable(" ".join(text.split()))


def aligned(
    header: Sequence[str], rows: Iterable[Sequence[str]], width: int | None = None
) -> Iterator[str]:
    """Yield a table in chunks. Columns widen when they must, and the last wraps to `width`."""
    remaining = ([one_line(cell) for cell in row] for row in chain([header], rows))
    widths = [0] * (len(header) - 1)
    while chunk := list(islice(remaining, _ROWS_PER_CHUNK)):
        widths = [
            min(max(old, *map(len, column)), _WIDEST_PADDING)
            for old, column in zip(widths, zip(*chunk, strict=True), strict=False)
        ]
        yield "".join(_row(cells, widths, width) for cells in chunk)


def _row(cells: list[str], widths: list[int], width: int | None) -> str:
    start = "".join(cell.ljust(size) + _GAP for cell, size in zip(cells, widths, strict=False))
    last = cells[-1]
    if width and len(last) > (room := width - len(start)) >= _NARROWEST_WRAP:
        last = ("\n" + " " * len(start)).join(textwrap.wrap(last, room))
    return (start + last).rstrip() + "\n"
