"""Test data: texts, and the targets in them with their gold senses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from polyseme.corpora.files import StrPath, suffix_of
from polyseme.corpora.records import JSON_LINES_SUFFIXES, read_json_lines
from polyseme.corpora.unified import key_file_beside, read_keys, read_unified
from polyseme.errors import InputError
from polyseme.resources.catalog import locate
from polyseme.text.passage import Passage

_SET_IN_ID = re.compile(r"(.+?)\.d\d+\.")


class Target(NamedTuple):
    start: int
    end: int
    keys: tuple[str, ...]
    """Any one is right. None at all means that the word must get no sense."""
    subset: str | None
    """The test set within ALL, or a case's kind."""


class Example(NamedTuple):
    passage: Passage
    targets: list[Target]


@dataclass(frozen=True)
class Benchmark:
    path: Path
    gold: Path | None
    """None for JSON Lines cases, which hold their own keys."""
    examples: list[Example]
    instances_without_keys: int = 0
    keys_without_instances: int = 0


def load_benchmark(
    data: StrPath, gold: StrPath | None = None, encoding: str | None = None
) -> Benchmark:
    """Read a named test set, unified-framework XML with its keys, or JSON Lines cases."""
    path = locate(data)
    if suffix_of(path) in JSON_LINES_SUFFIXES:
        if gold is not None:
            raise InputError("--gold is for XML; JSON Lines cases hold their own keys")
        benchmark = Benchmark(path, None, list(_cases(path, encoding)))
    elif suffix_of(path) == "xml":
        benchmark = _unified(path, key_file_beside(path) if gold is None else Path(gold), encoding)
    else:
        raise InputError(f"{data} is not a test set: expected a .xml or .jsonl file")
    if not any(example.targets for example in benchmark.examples):
        detail = f": none of its instance ids is in {benchmark.gold}" if benchmark.gold else ""
        raise InputError(f"{path} has nothing to score{detail}")
    return benchmark


def _cases(path: Path, encoding: str | None) -> Iterator[Example]:
    for record in read_json_lines(path, encoding):
        text, keys, kind = record.string("text"), record.strings("keys"), record.identifier("kind")
        if not all("%" in key for key in keys):
            raise record.error("'keys' must list sense keys, such as bank%1:17:01::")
        target = Target(*record.span(text), keys, None if kind is None else str(kind))
        yield Example(Passage(text), [target])


def _unified(path: Path, gold: Path, encoding: str | None) -> Benchmark:
    keys = read_keys(gold, encoding)
    examples = []
    seen: set[str] = set()
    for passage in read_unified(path, encoding):
        targets = []
        for token in passage.tokens or ():
            if token.id is None:
                continue
            if token.id in seen:
                raise InputError(f"{path} has several instances with the id {token.id}")
            seen.add(token.id)
            if token.id in keys:
                subset = _SET_IN_ID.match(token.id)
                targets.append(
                    Target(token.start, token.end, keys[token.id], subset[1] if subset else None)
                )
        examples.append(Example(passage, targets))
    return Benchmark(path, gold, examples, len(seen - keys.keys()), len(keys.keys() - seen))
