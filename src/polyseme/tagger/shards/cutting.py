"""Cutting a corpus into shards, at places that depend on nothing but its text."""

import hashlib
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from polyseme.corpora.files import display_name
from polyseme.text.passage import Passage

SMALLEST, LARGEST = 1 << 15, 1 << 21
"""Shards grow between these sizes, so a small corpus still spreads and a large one has few."""

_SHARDS_BEFORE_GROWING = 16
_DOCUMENT_OVERHEAD = 16  # Even an empty document takes memory and time.
_KEY_BYTES = 8


class Shard(NamedTuple):
    number: int
    key: str
    """A hash of its documents and of the settings, and so of what will be made from them."""
    source: str
    """The file that it starts in."""
    passages: list[Passage]

    @property
    def characters(self) -> int:
        return sum(len(passage.text) for passage in self.passages)


def cut(
    files: Iterable[tuple[str, Iterable[Passage]]], settings: str, size: int | None = None
) -> Iterator[Shard]:
    """Runs of whole documents, in order, of about `size` characters."""
    keys: set[str] = set()
    for number, (source, passages) in enumerate(_runs(files, size)):
        digest = hashlib.blake2b(settings.encode(), digest_size=_KEY_BYTES)
        for passage in passages:
            facts = passage.id, len(passage.text), passage.tokens, passage.parse
            digest.update(f"{facts!r}{passage.text}".encode(errors="surrogatepass"))
        while digest.hexdigest() in keys:  # The same documents again are another shard.
            digest.update(b"again")
        keys.add(digest.hexdigest())
        yield Shard(number, digest.hexdigest(), source, passages)


def _runs(
    files: Iterable[tuple[str, Iterable[Passage]]], size: int | None
) -> Iterator[tuple[str, list[Passage]]]:
    """A document's own hash says whether to cut after it, so an edit moves only nearby cuts."""
    run: list[Passage] = []
    source, filled, total, half = "", 0, 0, 0
    for path, passages in files:
        opening = total
        for passage in passages:
            if not run:
                source, filled, half = display_name(path), 0, (size or _size_after(total)) // 2
            run.append(passage)
            weight = len(passage.text) + _DOCUMENT_OVERHEAD
            filled, total = filled + weight, total + weight
            if filled >= 4 * half or (filled >= half and _draw(passage) * half < weight):
                yield source, run
                run = []
        if run and total - opening >= half:
            yield source, run
            run = []
    if run:
        yield source, run


def _size_after(characters: int) -> int:
    return min(
        LARGEST, max(SMALLEST, (1 << characters.bit_length()) // 2 // _SHARDS_BEFORE_GROWING)
    )


def _draw(passage: Passage) -> float:
    return zlib.crc32(passage.text.encode(errors="surrogatepass")) / (1 << 32)
