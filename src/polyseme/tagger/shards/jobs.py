"""The shard function, which is the same in this process, in another and on a cluster."""

import gzip
import io
import os
import threading
import uuid
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, NamedTuple, cast

from polyseme.corpora.wordnets import wordnet
from polyseme.encoder.folder import find_model
from polyseme.errors import PolysemeError, ResourceError
from polyseme.methods import find_method
from polyseme.methods.registry import METHODS
from polyseme.tagger.digests import lexicons_of, tagger_settings
from polyseme.tagger.shards.cutting import Shard
from polyseme.tagger.tagger import Tagger
from polyseme.text.passage import Passage

_CHUNK_BYTES = 1 << 20
_MOST_READY = 4


@dataclass(frozen=True)
class ShardJob(ABC):
    """What to make of each shard."""

    tagger: Tagger

    @abstractmethod
    def options(self) -> dict[str, object]:
        """The "command", the files' "format", and any other option that bears on them."""

    @abstractmethod
    def write(self, passages: Sequence[Passage], stream: IO[bytes]) -> int:
        """Write one shard's file, and return how many words got a sense."""

    def settings(self) -> dict[str, object]:
        return self.options() | tagger_settings(self.tagger)


class Product(NamedTuple):
    """A shard's file, compressed for its way from the worker."""

    words: int
    packed: bytes

    def chunks(self) -> Iterator[bytes]:
        with gzip.open(io.BytesIO(self.packed)) as file:
            yield from iter(lambda: file.read(_CHUNK_BYTES), b"")


class ShardFunction:
    """Travels with each shard. A process sets up the job once, however many shards it gets."""

    def __init__(self, job: ShardJob) -> None:
        self._job = replace(job, tagger=_with_absolute_paths(job.tagger))
        self.settings = self._job.settings()
        self._run = uuid.uuid4()

    def __call__(self, shard: Shard, threads: int) -> Product:
        packed = io.BytesIO()
        with gzip.GzipFile(mode="wb", compresslevel=1, fileobj=packed) as stream:
            words = self._ready_job(threads).write(shard.passages, cast(IO[bytes], stream))
        return Product(words, packed.getvalue())

    def _ready_job(self, threads: int) -> ShardJob:
        with _preparing:
            if self._run not in _ready:
                try:
                    job = self._checked_job(threads)
                except PolysemeError as error:
                    raise ResourceError(
                        f"on a worker: {error}. Each worker needs the same Polyseme as this "
                        "machine, and the same files at the same absolute paths"
                    ) from error
                if len(_ready) == _MOST_READY:
                    del _ready[next(iter(_ready))]
                _ready[self._run] = job
            return _ready[self._run]

    def _checked_job(self, threads: int) -> ShardJob:
        tagger = copy(self._job.tagger)
        tagger.threads, tagger.method = threads, find_method(tagger.method)
        job = replace(self._job, tagger=tagger)
        found = job.settings()
        if other := [name for name in found if found[name] != self.settings.get(name)]:
            raise ResourceError(f"it has a different {' and '.join(other)}")
        return job


_ready: dict[uuid.UUID, ShardJob] = {}
_preparing = threading.Lock()


def portable_model(model: str | Path) -> str | Path:
    """A shipped model's name, or else a path that holds in a worker's working folder too."""
    folder = find_model(model)
    return folder if folder == Path(model).absolute() else model


def _with_absolute_paths(original: Tagger) -> Tagger:
    tagger = copy(original)
    tagger.model = portable_model(tagger.model)
    if (folder := _existing(tagger.method)) and tagger.method not in METHODS:
        tagger.method = folder
    for option, lexicon in lexicons_of(original).items():
        if path := _existing(getattr(tagger, option)):
            with suppress(PolysemeError):  # A folder called "es" need not be what "es" names.
                if wordnet(path, tagger.language if option == "wordnet" else None) == lexicon:
                    setattr(tagger, option, path)
    return tagger


def _existing(name: object) -> Path | None:
    exists = isinstance(name, str | Path) and os.path.exists(name)  # noqa: PTH110 (it never raises)
    return Path(str(name)).absolute() if exists else None
