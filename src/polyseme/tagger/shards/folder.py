"""A folder of shards, which stays sound whenever a run stops.

A shard is written under a hidden name, then listed in the manifest, and only then given its own
name. So every visible shard is whole, and any file that the manifest does not list is not ours.
"""

import hashlib
import json
import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import BufferedReader
from typing import cast

from polyseme.corpora.storage import Storage
from polyseme.corpora.tolerant import Rejected
from polyseme.errors import ResourceError
from polyseme.tagger.shards.cutting import Shard
from polyseme.tagger.shards.manifest import MANIFEST, Entry, Manifest

REJECTED = "_rejected.ndjson"
"""Not ``.jsonl``, so that ``*.jsonl`` means the shards alone."""

_DRAFT = ".polyseme-"
_SHARD = re.compile(rf"(?:part-\d+-|{re.escape(_DRAFT)})([0-9a-f]{{16}})(?:\.\w+)?")
_MOST_TIME_ON_THE_MANIFEST = 0.05


def is_ours(name: str) -> bool:
    return name in (MANIFEST, REJECTED) or _SHARD.fullmatch(name) is not None


class ShardFolder:
    """One run's changes to a folder. Earlier runs' shards stay until `finish`."""

    def __init__(
        self, storage: Storage, settings: dict[str, object], check_claim: Callable[[], None]
    ) -> None:
        self._storage, self._check_claim = storage, check_claim
        self._sizes = storage.sizes()
        self._stored = self._stored_manifest(settings)
        before = self._stored.settings
        self.changed = [
            name for name in before | settings if before.get(name) != settings.get(name)
        ]
        """The settings that differ from the last run's."""
        known = {entry.key: entry for entry in self._stored.entries} | self._stored.earlier
        self._file_of = self._find_files(known)
        self.manifest = Manifest(settings, earlier={key: known[key] for key in self._file_of})
        self.first_rejected: Rejected | None = None
        self._unpublished = False
        self._next_publishing = 0.0
        self._open_files = ExitStack()
        self._write_rejected: Callable[[bytes], None] | None = None

    @classmethod
    @contextmanager
    def opened(cls, storage: Storage, settings: dict[str, object]) -> Iterator["ShardFolder"]:
        with storage.claimed() as check_claim:
            folder = cls(storage, settings, check_claim)
            try:
                with folder._open_files:
                    yield folder
            except BaseException:
                with suppress(ResourceError):
                    if folder._unpublished:
                        folder._publish()
                raise

    def reuse(self, shard: Shard) -> bool:
        """Take the shard from an earlier run, if one made it and its file is undamaged."""
        entry = self.manifest.earlier.get(shard.key)
        if entry is None or not self._is_intact(entry):
            return False
        del self.manifest.earlier[shard.key]
        moved = entry._replace(number=shard.number, name=self._name(shard), source=shard.source)
        self.manifest.shards[shard.number] = moved
        return True

    def add(self, shard: Shard, words: int, content: Iterable[bytes]) -> None:
        self._check_claim()
        if damaged := self._file_of.pop(shard.key, None):
            self._storage.remove(damaged)
            del self.manifest.earlier[shard.key]
        digest, size = hashlib.sha256(), 0
        with self._storage.writer(_DRAFT + shard.key) as write:
            for chunk in content:
                write(chunk)
                digest.update(chunk)
                size += len(chunk)
        self._file_of[shard.key] = _DRAFT + shard.key
        counts = len(shard.passages), words, size, digest.hexdigest()
        entry = Entry(shard.number, self._name(shard), shard.key, shard.source, *counts)
        self.manifest.shards[shard.number] = entry
        self._unpublished = True
        if (began := time.monotonic()) >= self._next_publishing:
            self._publish()
            self._next_publishing = began + (time.monotonic() - began) / _MOST_TIME_ON_THE_MANIFEST

    def set_aside(self, rejected: Rejected) -> None:
        if self._write_rejected is None:
            self.first_rejected = rejected
            writer = self._storage.writer(_DRAFT + REJECTED)
            self._write_rejected = self._open_files.enter_context(writer)
        self.manifest.set_aside += 1
        # Bytes that did not decode are spelt out, since JSON readers refuse lone surrogates.
        line = json.dumps(rejected._asdict(), ensure_ascii=False) + "\n"
        self._write_rejected(re.sub("[\ud800-\udfff]", _spelt_out, line).encode())

    def finish(self) -> None:
        """Drop what this run had no use for, and mark the folder complete."""
        manifest, storage = self.manifest, self._storage
        self._open_files.close()
        self._check_claim()
        if manifest.earlier or any(self._file_of[e.key] != e.name for e in manifest.entries):
            self._publish()
        while manifest.earlier:
            storage.remove(self._file_of.pop(manifest.earlier.popitem()[0]))
        if manifest.set_aside:
            storage.rename(_DRAFT + REJECTED, REJECTED)
        elif REJECTED in self._sizes:
            storage.remove(REJECTED)
        manifest.complete = True
        if manifest != self._stored:
            storage.put(MANIFEST, manifest.to_bytes())

    def _publish(self) -> None:
        """Save the manifest, hide the shards that are superseded, and show the new ones."""
        manifest = self.manifest
        self._check_claim()
        self._storage.put(MANIFEST, manifest.to_bytes())
        self._stored.complete = self._unpublished = False
        for entry in manifest.earlier.values():
            if self.changed or entry.number in manifest.shards:
                self._move(entry.key, _DRAFT + entry.key)
        for entry in manifest.entries:
            self._move(entry.key, entry.name)

    def _move(self, key: str, name: str) -> None:
        if self._file_of[key] != name:
            self._storage.rename(self._file_of[key], name)
            self._sizes[name] = self._sizes.pop(self._file_of[key], -1)
            self._file_of[key] = name

    def _name(self, shard: Shard) -> str:
        return f"part-{shard.number:06d}-{shard.key}.{self.manifest.settings['format']}"

    def _is_intact(self, entry: Entry) -> bool:
        name = self._file_of[entry.key]
        if self._sizes[name] != entry.bytes or not self._storage.is_local:
            return self._sizes[name] == entry.bytes
        with self._storage.reader(name) as file:
            digest = hashlib.file_digest(cast(BufferedReader, file), "sha256")
        return digest.hexdigest() == entry.sha256

    def _stored_manifest(self, settings: dict[str, object]) -> Manifest:
        folder = self._storage.name
        if MANIFEST not in self._sizes:
            if taken := [n for n in self._sizes if is_ours(n) and not n.startswith(_DRAFT)]:
                raise ResourceError(
                    f"{folder} has {min(taken)} but no {MANIFEST}; use another folder"
                )
            return Manifest(settings)
        with self._storage.reader(MANIFEST) as file:
            content = file.read()
        stored = Manifest.from_bytes(content, folder)
        if (command := stored.settings.get("command")) != settings["command"]:
            raise ResourceError(f"{folder} holds the shards of {command}; use another folder")
        return stored

    def _find_files(self, known: dict[str, Entry]) -> dict[str, str]:
        """Each known shard's file. Drafts that a killed run left behind are removed."""
        files: dict[str, str] = {}
        for name in sorted(self._sizes, reverse=True):
            key = found[1] if (found := _SHARD.fullmatch(name)) else None
            if key in known and key not in files:
                files[key] = name
            elif name == _DRAFT + REJECTED or (key and (key in known or name.startswith(_DRAFT))):
                self._storage.remove(name)
        return files


def _spelt_out(surrogate: re.Match[str]) -> str:
    return rf"\\x{ord(surrogate[0]) & 0xFF:02x}"
