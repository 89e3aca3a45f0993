"""Tagging a corpus into a folder of shards."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import IO, Literal, get_args

from polyseme.analysis.analyser import Progress
from polyseme.corpora.files import StrPath
from polyseme.corpora.inputs import InputOptions
from polyseme.corpora.storage import Storage
from polyseme.corpora.writers import render
from polyseme.corpora.writers.parquet import parquet_schema, write_parquet
from polyseme.errors import InputError
from polyseme.tagger.shards.jobs import ShardJob
from polyseme.tagger.shards.run import CorpusReport, run_corpus
from polyseme.tagger.shards.workers import LocalWorkers, Workers
from polyseme.tagger.tagger import Tagger
from polyseme.text.document import Document
from polyseme.text.passage import Passage

ShardFormat = Literal["jsonl", "parquet"]


def tag_corpus(
    inputs: StrPath | Iterable[StrPath],
    folder: StrPath,
    tagger: Tagger | None = None,
    *,
    format: ShardFormat = "jsonl",
    options: InputOptions | None = None,
    shard_size: int | None = None,
    workers: Workers | None = None,
    progress: Progress | None = None,
) -> CorpusReport:
    """Tag files, patterns or folders into `folder`, resuming any earlier run there.

    Paths may be fsspec URLs. `shard_size` and `progress` count characters. By default the work
    goes to as many local processes as the tagger has threads.
    """
    if format not in get_args(ShardFormat):
        raise InputError(f"shards are {' or '.join(get_args(ShardFormat))}, not {format}")
    if format == "parquet":
        parquet_schema()  # A missing extra fails before the folder is made.
    tagger = tagger or Tagger()
    job, workers = _Tagging(tagger, format), workers or LocalWorkers(tagger.threads)
    return run_corpus(job, inputs, Storage(folder), options, shard_size, workers, progress)


@dataclass(frozen=True)
class _Tagging(ShardJob):
    format: ShardFormat

    def options(self) -> dict[str, object]:
        return {"command": "tag", "format": self.format}

    def write(self, passages: Sequence[Passage], stream: IO[bytes]) -> int:
        words = 0

        def documents() -> Iterator[Document]:
            nonlocal words
            for document in self.tagger.pipe(passages):
                words += len(document.words)
                yield document

        if self.format == "parquet":
            write_parquet(documents(), stream)
        else:
            stream.writelines(map(str.encode, render(documents(), "jsonl")))
        return words
