"""Files that put fine senses into coarse groups."""

import csv

from polyseme.corpora.files import StrPath, display_name, error_at, read_lines
from polyseme.errors import InputError

_SEPARATORS = "\t,;|"
_EXPECTED = "expected a sense and its group, or Senseval's 'sense group-size parent'"


def read_sense_map(path: StrPath, encoding: str | None = None) -> dict[str, str]:
    """Return each sense's group. A sense that is not listed is a group of its own.

    A line has a sense alone, a sense and its group's name, or, as in Senseval, a sense, the size
    of its group and its parent. Senses that parents connect are one group.
    """
    groups: dict[str, str] = {}
    parents: dict[str, str] = {}
    for line_number, line in read_lines(path, encoding):
        match _fields(line):
            case [] | [_]:
                pass
            case [sense, group]:
                if groups.setdefault(sense, group) != group:
                    raise error_at(path, line_number, f"{sense} is in {groups[sense]} already")
            case [sense, *above] if len(above) % 2 == 0 and all(map(str.isdigit, above[::2])):
                for parent in above[1::2]:
                    parents[_top(parents, sense)] = _top(parents, parent)
            case _:
                raise error_at(path, line_number, _EXPECTED)
    if not groups and not parents:
        raise InputError(f"{display_name(path)} groups no senses: {_EXPECTED}")
    return {sense: _top(parents, sense) for sense in list(parents)} | groups


def _fields(line: str) -> list[str]:
    if line.lstrip().startswith("#"):
        return []
    separator = next((mark for mark in _SEPARATORS if mark in line.strip()), None)
    if separator is None or len(line) > csv.field_size_limit():
        return line.split()
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in cells if cell.strip()]


def _top(parents: dict[str, str], sense: str) -> str:
    while (parent := parents.setdefault(sense, sense)) != sense:
        parents[sense] = parents.setdefault(parent, parent)  # Keeps long chains short.
        sense = parent
    return sense
