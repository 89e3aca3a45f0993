"""ConceptNet's assertions, from its official dump or from a table of triples."""

import json
import math
import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from polyseme.corpora.files import LineError, StrPath, error_at, read_lines
from polyseme.corpora.records import Record
from polyseme.corpora.tables import Columns, read_table
from polyseme.errors import InputError

_TRIPLE = {
    "relation": ("rel", "predicate"),
    "start": ("head", "subject"),
    "end": ("tail", "object"),
}
_WEIGHTED = _TRIPLE | {"weight": ("score", "confidence")}
_OPENING_LINES = 30
_DUMP_LINE = re.compile('^"?/a/|\t"?/r/')
_DUMP_FIELDS = 5
_RELATION = re.compile(r"(?:/r/)?([A-Za-z][\w/]*?)/?")
_SEPARATORS = re.compile("[\\-\u2010-\u2013]|\\.(?!\\w)")
_ARTICLES = frozenset(["a", "an", "the"])
_DROPPED = _ARTICLES | {"to"}


class Assertion(NamedTuple):
    """That `start` has a relation, such as "UsedFor", to `end`. Both are in `term_of`'s form."""

    relation: str
    start: str
    end: str
    weight: float
    start_language: str = "en"
    end_language: str = "en"
    start_sense: str = ""
    """What the term's URI adds, if anything: a part of speech ("n"), or more ("n/wn/act")."""
    end_sense: str = ""


def term_of(text: str, language: str = "en") -> str:
    """The text as ConceptNet names it, but with spaces: "The Ice-Cream" is "ice cream"."""
    text = text.casefold()
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("’", "'")
    if text.isalnum():
        return text
    spaced = text.replace("_", " ")
    words = (spaced if text.replace("_", "").isalnum() else _SEPARATORS.sub(" ", spaced)).split()
    if language == "en" and not _DROPPED.isdisjoint(words):
        content = [word for word in words if word not in _ARTICLES]
        words = content[content[:1] == ["to"] :] or words
    return " ".join(words) or text.strip()


def read_assertions(
    path: StrPath, languages: Collection[str] | None = None, encoding: str | None = None
) -> Iterator[Assertion | None]:
    """Yield an assertion for each row, or None if it does not join two terms in `languages`.

    A table's plain terms are taken to be in the first of them, or else in English.
    """
    # A pipe cannot be read twice, so it has to be the dump.
    opening = islice(read_lines(path, encoding), _OPENING_LINES)
    if not Path(path).is_file() or any(_DUMP_LINE.search(line) for _, line in opening):
        return _dump(path, languages, encoding)
    return _table(path, languages, encoding)


def _dump(
    path: StrPath, languages: Collection[str] | None, encoding: str | None
) -> Iterator[Assertion | None]:
    wanted = tuple(f"/c/{language}/" for language in languages) if languages else "/c/"
    for number, line in read_lines(path, encoding):
        fields = line.rstrip().split("\t")
        try:
            if len(fields) != _DUMP_FIELDS:
                if line.isspace() or not line:
                    continue
                raise ValueError(
                    f"expected {_DUMP_FIELDS} fields with tabs between them (edge, relation, "
                    f"start, end and details) but found {len(fields)}"
                )
            if fields[-1][0] == '"':  # As a spreadsheet or a data frame saves it.
                fields = [field.strip('"').replace('""', '"') for field in fields]
            _, relation, start, end, details = fields
            if relation[:3] != "/r/":
                raise ValueError(f"{relation[:80]!r} is not a relation, such as /r/IsA")
            if start.startswith(wanted) and end.startswith(wanted):
                ends = _term_at(start), _term_at(end)
                yield _assertion(relation[3:].rstrip(), *ends, _weight_in(details))
                continue
            # Most lines are left out, so they get only these quick checks.
            if not start[:3] == end[:3] == "/c/" and relation != "/r/ExternalURL":
                _term_at(end if start[:3] == "/c/" else start)
            if details[:1] != "{" or details[-1] != "}":
                _weight_in(details)
            yield None
        except ValueError as error:
            raise error_at(path, number, error) from error


def _table(
    path: StrPath, languages: Collection[str] | None, encoding: str | None
) -> Iterator[Assertion | None]:
    language = next(iter(languages or ["en"]))
    for record in _records(path, encoding):
        written, *terms = map(record.string, _TRIPLE)
        weight = record.string("weight") if "weight" in record.fields else 1
        try:
            if not (relation := _RELATION.fullmatch(written)):
                raise ValueError(f"{written[:80]!r} is not a relation, such as IsA")
            if not all(terms):
                raise ValueError("an assertion needs both a start and an end")
            start, end = (
                _term_at(term) if term[:3] == "/c/" else (term_of(term, language), language, "")
                for term in terms
            )
            assertion = _assertion(relation[1], start, end, _number(weight))
        except ValueError as error:
            raise record.error(str(error)) from error
        yield assertion if not languages or {start[1], end[1]} <= {*languages} else None


def _records(path: StrPath, encoding: str | None) -> Iterator[Record]:
    """The rows of a table of four columns, or else of one that has no weights."""

    def started(columns: Columns) -> Iterator[Record]:
        records = read_table(path, columns, encoding, tsv=True, header_optional=True)
        return chain(list(islice(records, 1)), records)

    try:
        return started(_WEIGHTED)
    except LineError:
        raise
    except InputError:
        return started(_TRIPLE)


def _assertion(
    relation: str, start: tuple[str, str, str], end: tuple[str, str, str], weight: float
) -> Assertion | None:
    # A weight that is not positive marks a statement as false.
    if weight <= 0:
        return None
    return Assertion(relation, start[0], end[0], weight, start[1], end[1], start[2], end[2])


def _term_at(uri: str) -> tuple[str, str, str]:
    """The term, language and sense of a URI such as /c/en/test/n."""
    parts = uri.split("/", 4)
    if len(parts) < 4 or uri[:3] != "/c/":
        raise ValueError(f"{uri[:80]!r} is not a term, such as /c/en/dog")
    return term_of(parts[3], parts[2]), parts[2], parts[4] if len(parts) > 4 else ""


@lru_cache(maxsize=8)  # Lines from one source have the same details.
def _weight_in(details: str) -> float:
    try:
        fields = json.loads(details)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"the details are not JSON ({error})") from None
    if not isinstance(fields, dict):
        raise ValueError("the details are not a JSON object")
    return _number(fields.get("weight", 1))


def _number(written: str | float) -> float:
    try:
        if math.isfinite(weight := float(written)):
            return weight
    except (ValueError, TypeError, OverflowError):
        pass
    raise ValueError(f"the weight {str(written)[:80]!r} is not a number, such as 1.5")
