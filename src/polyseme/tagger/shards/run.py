"""The map over a corpus's shards."""

import json
import logging
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from polyseme.analysis.analyser import Progress
from polyseme.corpora.files import StrPath, check_readable
from polyseme.corpora.inputs import InputOptions
from polyseme.corpora.patterns import expand
from polyseme.corpora.storage import Storage
from polyseme.corpora.tolerant import Rejected, read_tolerantly
from polyseme.errors import InputError
from polyseme.tagger.shards.cutting import Shard, cut
from polyseme.tagger.shards.folder import ShardFolder, is_ours
from polyseme.tagger.shards.jobs import ShardFunction, ShardJob
from polyseme.tagger.shards.workers import LocalWorkers, Workers

SHARD_SIZES = range(1_000, 20_000_001)

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class CorpusReport:
    shards: tuple[str, ...]
    """The files' names, in the input's order."""
    reused: int
    """How many of them an earlier run had made."""
    removed: int
    """How many of earlier runs' shards no longer fitted the input or the settings."""
    documents: int
    words: int
    set_aside: int
    first_rejected: Rejected | None
    changed: tuple[str, ...]
    """The settings that differ from the last run's."""


def corpus_files(
    inputs: StrPath | Iterable[StrPath], options: InputOptions, storage: Storage
) -> list[str]:
    """The files to read. A pattern that takes in the output folder leaves out its shards."""
    named = [inputs] if isinstance(inputs, str | Path) else list(inputs)  # type: ignore[arg-type]
    if not named:
        raise InputError("there are no input files")
    files = expand(named, options, lambda path: is_ours(Path(path).name) and storage.holds(path))
    for path in set(files).intersection(map(str, named)):
        check_readable(path)  # A slip in the command is no bad record.
    return files


def run_corpus(
    job: ShardJob,
    inputs: StrPath | Iterable[StrPath],
    storage: Storage,
    options: InputOptions | None = None,
    shard_size: int | None = None,
    workers: Workers | None = None,
    progress: Progress | None = None,
) -> CorpusReport:
    """Bring the folder up to date with the corpus, making only the shards that it lacks.

    Only this process reads and writes, so workers need no shared storage, and one that outlives
    its run can do no harm.
    """
    if shard_size is not None and shard_size not in SHARD_SIZES:
        raise InputError(f"a shard has from {SHARD_SIZES[0]:,} to {SHARD_SIZES[-1]:,} characters")
    options, advance = options or InputOptions(), progress or (lambda _: None)
    files, function = corpus_files(inputs, options, storage), ShardFunction(job)
    with ShardFolder.opened(storage, function.settings) as folder:
        if folder.changed:
            _log.info("changed since the last run: %s", ", ".join(folder.changed))

        def missing() -> Iterator[Shard]:
            read = read_tolerantly(files, options, folder.set_aside)
            for shard in cut(read, json.dumps(function.settings, sort_keys=True), shard_size):
                if folder.reuse(shard):
                    advance(shard.characters)
                else:
                    yield shard

        made = 0
        with closing((workers or LocalWorkers()).map(function, missing())) as products:
            for shard, product in products:
                folder.add(shard, product.words, product.chunks())
                advance(shard.characters)
                made += 1
        entries = folder.manifest.entries
        if folder.first_rejected and not entries:
            raise InputError(f"no document could be read: {folder.first_rejected}")
        removed = len(folder.manifest.earlier)
        folder.finish()
    return CorpusReport(
        tuple(entry.name for entry in entries),
        len(entries) - made,
        removed,
        sum(entry.documents for entry in entries),
        sum(entry.words for entry in entries),
        folder.manifest.set_aside,
        folder.first_rejected,
        tuple(folder.changed),
    )
