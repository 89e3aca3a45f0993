"""Counting the concepts of a large corpus, a shard at a time."""

import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add
from pathlib import Path
from typing import IO

from polyseme.analysis.analyser import Progress
from polyseme.analysis.syntax import Parser, check_parser
from polyseme.classify.statistics import concept_statistics
from polyseme.corpora.files import StrPath
from polyseme.corpora.inputs import InputOptions
from polyseme.corpora.storage import Storage
from polyseme.knowledge.statistics import FILE_NAME, ConceptStatistics
from polyseme.methods import Method
from polyseme.tagger import Tagger
from polyseme.tagger.shards import CorpusReport, Workers
from polyseme.tagger.shards.jobs import ShardJob
from polyseme.tagger.shards.run import run_corpus
from polyseme.text.passage import Passage


def corpus_statistics(
    inputs: StrPath | Iterable[StrPath],
    folder: StrPath,
    *,
    method: str | Path | Method = "neural",
    model: str | Path = "default",
    parser: Parser = "word-order",
    options: InputOptions | None = None,
    shard_size: int | None = None,
    workers: Workers | None = None,
    progress: Progress | None = None,
) -> tuple[ConceptStatistics, CorpusReport]:
    """As `concept_statistics`, for files. Each shard's counts stay in `folder`, for resuming."""
    check_parser(parser)
    job, storage = _Counting(Tagger(method, model), parser), Storage(folder)
    nothing = job.count([])
    report = run_corpus(job, inputs, storage, options, shard_size, workers, progress)
    # Adding only sums of like size keeps the time near linear.
    sums: list[ConceptStatistics] = []
    for count, name in enumerate(report.shards, 1):
        with storage.reader(name) as file:
            sums.append(_from_bytes(file.read()))
        for _ in range((count & -count).bit_length() - 1):
            sums.append(sums.pop() + sums.pop())
    return reduce(add, reversed(sums), nothing), report


def statistics_bytes(statistics: ConceptStatistics) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        statistics.save(folder)
        return Path(folder, FILE_NAME).read_bytes()


def _from_bytes(content: bytes) -> ConceptStatistics:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, FILE_NAME).write_bytes(content)
        return ConceptStatistics.load(folder)


@dataclass(frozen=True)
class _Counting(ShardJob):
    parser: Parser

    def options(self) -> dict[str, object]:
        return {"command": "statistics", "format": "npz", "parser": self.parser}

    def count(self, passages: Sequence[Passage]) -> ConceptStatistics:
        tagger = self.tagger
        return concept_statistics(
            passages,
            method=tagger.method,
            model=tagger.model,
            parser=self.parser,
            threads=tagger.threads,
        )

    def write(self, passages: Sequence[Passage], stream: IO[bytes]) -> int:
        counted = self.count(passages)
        stream.write(statistics_bytes(counted))
        return int(counted.uses.sum())
