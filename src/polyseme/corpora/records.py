"""Records with named fields, and JSON Lines as a source of them."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from polyseme.corpora.files import LineError, OnFault, StrPath, error_at, read_lines, refuse

JSON_LINES_SUFFIXES = ("jsonl", "ndjson", "json")

_SURROGATE = re.compile("[\ud800-\udfff]")


def field_name(written: str) -> str:
    """Return a field's name without the case, spacing and underscores that people vary."""
    return " ".join(written.replace("_", " ").casefold().split())


@dataclass(frozen=True, slots=True)
class Record:
    """A JSON object or table row. Its accessors raise errors that name the file and line."""

    fields: dict[str, object]
    path: StrPath
    line_number: int
    written: str = ""

    def error(self, problem: str) -> LineError:
        return error_at(self.path, self.line_number, problem)

    def string(self, name: str) -> str:
        return self._checked_string(name, self._required(name), "a string")

    def strings(self, name: str) -> tuple[str, ...]:
        values = self._required(name)
        if not isinstance(values, list):
            raise self.error(f"{name!r} must be a list of strings")
        return tuple(self._checked_string(name, value, "a list of strings") for value in values)

    def has(self, name: str) -> bool:
        return self._optional(name) is not None

    def records(self, name: str) -> list["Record"]:
        values = self._required(name)
        if not isinstance(values, list) or not all(isinstance(value, dict) for value in values):
            raise self.error(f"{name!r} must be a list of objects")
        return [Record(value, self.path, self.line_number) for value in values]

    def span(self, text: str) -> tuple[int, int]:
        """Return the ``start`` and ``end`` fields, which must mark something in `text`."""
        start, end = self._integer("start"), self._integer("end")
        if not 0 <= start < end <= len(text) or text[start:end].isspace():
            raise self.error(f"{start}:{end} marks no word in a text of {len(text)} characters")
        return start, end

    def identifier(self, name: str) -> str | int | None:
        """Return an optional field that only names things, whatever its type."""
        value = self._optional(name)
        if value is None or type(value) is int:
            return value
        return self.string(name) if isinstance(value, str) else json.dumps(value)

    def _integer(self, name: str) -> int:
        value = self._required(name)
        if isinstance(value, float) and value.is_integer():  # As data frames write them.
            return int(value)
        if type(value) is not int:
            raise self.error(f"{name!r} must be a whole number")
        return value

    def _optional(self, name: str) -> object:
        if name in self.fields:
            return self.fields[name]
        wanted = field_name(name)
        return next((v for key, v in self.fields.items() if field_name(key) == wanted), None)

    def _required(self, name: str) -> object:
        value = self._optional(name)
        if value is None:
            present = [key for key, other in self.fields.items() if other is not None]
            raise self.error(f"no value for {name!r}; the fields are {present[:10]}")
        return value

    def _checked_string(self, name: str, value: object, expected: str) -> str:
        if not isinstance(value, str):
            raise self.error(f"{name!r} must be {expected}")
        if _SURROGATE.search(value):
            raise self.error(f"{name!r} holds half of a surrogate pair, which is not text")
        return value


def read_json_lines(
    path: StrPath, encoding: str | None = None, on_fault: OnFault = refuse
) -> Iterator[Record]:
    """Yield a record for each line that is not blank."""
    for line_number, line in read_lines(path, encoding, on_fault):
        if not line.strip():
            continue
        problem = "expected one JSON object a line"
        try:
            fields = json.loads(line, strict=False)
        except json.JSONDecodeError as error:
            cause = error.msg.removesuffix(" at").removesuffix(" starting")
            fields, problem = None, f"{problem} ({cause}, column {error.pos + 1})"
        except (RecursionError, ValueError):
            fields, problem = None, "the JSON is nested too deeply or has too long a number"
        if isinstance(fields, dict):
            yield Record(fields, path, line_number, line)
        else:
            on_fault(error_at(path, line_number, problem), line)
