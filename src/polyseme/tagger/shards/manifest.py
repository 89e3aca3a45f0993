"""The file that says what a folder of shards holds."""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from polyseme.errors import ResourceError

MANIFEST = "_manifest.json"
"""Parquet readers pass over a name that starts with an underscore."""
_VERSION_FIELD, _VERSION = "polyseme_shards", 1


class Entry(NamedTuple):
    number: int
    name: str
    key: str
    source: str
    documents: int
    words: int
    bytes: int
    sha256: str


@dataclass
class Manifest:
    settings: dict[str, object]
    complete: bool = False
    set_aside: int = 0
    shards: dict[int, Entry] = field(default_factory=dict)
    earlier: dict[str, Entry] = field(default_factory=dict)
    """By key, the shards of earlier runs that this one has not yet reused or outlived."""

    @property
    def entries(self) -> list[Entry]:
        return sorted(self.shards.values())

    def to_bytes(self) -> bytes:
        fields = {
            _VERSION_FIELD: _VERSION,
            "complete": self.complete,
            "settings": self.settings,
            "documents": sum(entry.documents for entry in self.shards.values()),
            "words": sum(entry.words for entry in self.shards.values()),
            "set_aside": self.set_aside,
            "shards": [entry._asdict() for entry in self.entries],
            "earlier": [entry._asdict() for entry in self.earlier.values()],
        }
        return json.dumps(fields, indent=1).encode() + b"\n"

    @classmethod
    def from_bytes(cls, content: bytes, folder: str) -> "Manifest":
        try:
            fields = json.loads(content)
            if (version := fields[_VERSION_FIELD]) != _VERSION:
                raise ResourceError(f"{folder} is in shard format {version}; upgrade Polyseme")
            return cls(
                dict(fields["settings"]),
                fields["complete"],
                fields["set_aside"],
                {entry.number: entry for entry in map(_entry, fields["shards"])},
                {entry.key: entry for entry in map(_entry, fields["earlier"])},
            )
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise ResourceError(
                f"{folder} has a {MANIFEST} that is damaged or not Polyseme's; use another folder"
            ) from error


def _entry(fields: dict[str, Any]) -> Entry:
    entry = Entry(**fields)
    if not all(map(isinstance, entry, Entry.__annotations__.values())):
        raise TypeError(entry)
    return entry
