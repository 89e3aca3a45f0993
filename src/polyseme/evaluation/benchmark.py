"""Test data: texts, and the targets in them with their gold senses."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from polyseme.corpora.annotated import annotated_format
from polyseme.corpora.files import StrPath, suffix_of
from polyseme.corpora.lexical_sample import read_lexical_sample
from polyseme.corpora.records import JSON_LINES_SUFFIXES, read_json_lines
from polyseme.corpora.sample_keys import key_of, read_sample_keys, sample_keys_beside
from polyseme.corpora.semcor import read_semcor_documents
from polyseme.corpora.unified import is_sense_label, key_file_beside, read_keys, read_unified
from polyseme.errors import InputError
from polyseme.resources.catalog import locate
from polyseme.text.passage import Passage

_SET_IN_ID = re.compile(r"(.+?)(?:\.d\d+\.|/br-)")


class Target(NamedTuple):
    start: int
    end: int
    keys: tuple[str, ...]
    """Any one is right. None at all means that the word must get no sense."""
    subset: str | None
    """The test set within ALL, the part of SemCor, or a case's kind."""
    lemma: str | None = None
    pos: str | None = None

    @property
    def item(self) -> str:
        return ".".join(filter(None, (self.lemma, self.pos)))


class Example(NamedTuple):
    passage: Passage
    targets: list[Target]


@dataclass(frozen=True)
class Benchmark:
    path: Path
    gold: Path | None
    """None where the data holds its own keys."""
    examples: list[Example]
    instances_without_keys: int = 0
    keys_without_instances: int = 0
    kind: Literal["all-words", "lexical-sample", "cases"] = "all-words"

    @property
    def targets(self) -> list[Target]:
        return [target for example in self.examples for target in example.targets]


def load_benchmark(
    data: StrPath, gold: StrPath | None = None, encoding: str | None = None
) -> Benchmark:
    """Read a named corpus, unified-framework XML, SemCor, a lexical sample or JSON Lines cases."""
    path = locate(data)
    keys = None if gold is None else Path(gold)
    suffix = suffix_of(path)
    match "cases" if suffix in JSON_LINES_SUFFIXES else annotated_format(path, encoding):
        case "cases" | "semcor" if keys:
            raise InputError("--gold is for XML; JSON Lines cases and SemCor hold their own keys")
        case "cases":
            benchmark = Benchmark(path, None, list(_cases(path, encoding)), kind="cases")
        case "semcor":
            documents = read_semcor_documents(path, encoding=encoding)
            examples = [_keyed(document.passage, document.keys) for document in documents]
            benchmark = Benchmark(path, None, examples)
        case "senseval":
            benchmark = _lexical_sample(path, keys or sample_keys_beside(path), encoding)
        case found if found or suffix == "xml":
            benchmark = _unified(path, keys or key_file_beside(path), encoding)
        case _:
            formats = "the unified framework's, Senseval's or SemCor's format, or a .jsonl file"
            raise InputError(f"{data} is not a test set: expected {formats}")
    if not any(example.targets for example in benchmark.examples):
        detail = f": none of its instance ids is in {benchmark.gold}" if benchmark.gold else ""
        if benchmark.kind == "lexical-sample" and not detail:
            detail = ": it has no answers, and no NAME.key is beside it; use --gold"
        raise InputError(f"{path} has nothing to score{detail}")
    return benchmark


def _cases(path: Path, encoding: str | None) -> Iterator[Example]:
    for record in read_json_lines(path, encoding):
        text, keys, kind = record.string("text"), record.strings("keys"), record.identifier("kind")
        if not all(map(is_sense_label, keys)):
            raise record.error("'keys' must list sense keys, such as bank%1:17:01::")
        target = Target(*record.span(text), keys, None if kind is None else str(kind))
        yield Example(Passage(text), [target])


def _unified(path: Path, gold: Path, encoding: str | None) -> Benchmark:
    keys = read_keys(gold, encoding)
    examples = [_keyed(passage, keys) for passage in read_unified(path, encoding)]
    seen: set[str] = set()
    for id in (token.id for each in examples for token in each.passage.tokens or () if token.id):
        if id in seen:
            raise InputError(f"{path} has several instances with the id {id}")
        seen.add(id)
    return Benchmark(path, gold, examples, len(seen - keys.keys()), len(keys.keys() - seen))


def _keyed(passage: Passage, keys: Mapping[str, tuple[str, ...]]) -> Example:
    targets = []
    for token in passage.tokens or ():
        if token.id and token.id in keys:
            found = _SET_IN_ID.match(token.id)
            subset = found[1] if found else None
            targets.append(
                Target(token.start, token.end, keys[token.id], subset, token.lemma, token.pos)
            )
    return Example(passage, targets)


def _lexical_sample(path: Path, gold: Path | None, encoding: str | None) -> Benchmark:
    keys = read_sample_keys(gold, encoding) if gold else {}
    examples = []
    seen: set[tuple[str, str]] = set()
    for id, item, passage, labels in read_lexical_sample(path, encoding=encoding):
        key = key_of(item, id)
        if gold and key in seen:
            raise InputError(f"{path} has several instances with the id {id}")
        seen.add(key)
        if labels := keys.get(key, ()) if gold else labels:
            examples.append(_keyed(passage, {id: labels}))
    unkeyed = max(0, len(seen) - len(examples))
    return Benchmark(path, gold, examples, unkeyed, len(keys.keys() - seen), "lexical-sample")
