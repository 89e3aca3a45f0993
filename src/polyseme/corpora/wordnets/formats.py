"""Telling which format a wordnet is in, and compiling it."""

import gc
import logging
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from polyseme.corpora.files import suffix_of
from polyseme.corpora.markup import is_archive, markup_lines
from polyseme.corpora.wordnets.borrowing import completed
from polyseme.corpora.wordnets.cfilt import is_database_file, read_cfilt
from polyseme.corpora.wordnets.lmf import read_lmf
from polyseme.corpora.wordnets.omw import read_omw
from polyseme.corpora.wordnets.sources import files_in, xml_beside
from polyseme.errors import InputError
from polyseme.lexicon.compiler import compile_inventory
from polyseme.lexicon.princeton import read_princeton
from polyseme.lexicon.records import InventoryRecord

_log = logging.getLogger("polyseme")
_NAMES = {"wordnet31": "wordnet-3.1", "wordnet2021": "oewn-2021"}
_MOST_UNPACKED_BYTES = 1 << 30


def compile_source(source: Path, language: str | None, folder: Path, stamp: str) -> None:
    """Nothing is written until the whole of `source` has been read and found sound."""
    _log.info("Compiling %s for its first use", source)
    with _collector_paused():
        with _unpacked(source) as files:
            inventory = _read(source, files, language)
        if not any(synset.words for synset in inventory.synsets):
            raise InputError(f"{source} has no noun, verb, adjective or adverb")
        compile_inventory(completed(inventory), folder, stamp)


def _read(source: Path, files: list[Path], language: str | None) -> InventoryRecord:
    stem = source.name.removesuffix(".zip")
    if index := next((path for path in files if path.name in ("index.sense", "lexnames")), None):
        return read_princeton(index.parent, _NAMES.get(stem, stem))
    if any(map(is_database_file, files)):
        return read_cfilt(files, stem, language)
    suffixes = [suffix_of(path) for path in files] if files != [source] else [_by_content(source)]
    for suffix in "tab", "xml":
        if chosen := [path for path, own in zip(files, suffixes, strict=True) if own == suffix]:
            if suffix == "tab":
                return read_omw(chosen, source, language)
            return read_lmf(chosen, xml_beside(source), language)
    raise InputError(
        f"{source} holds no wordnet: expected Princeton's or IIT Bombay's database files,"
        " WN-LMF .xml or Open Multilingual Wordnet .tab"
    )


def _by_content(path: Path) -> str:
    filled = (line for _, line in islice(markup_lines(path), 30) if line.strip())
    return "xml" if next(filled, "").lstrip().startswith("<") else "tab"


@contextmanager
def _unpacked(source: Path) -> Iterator[list[Path]]:
    if not (is_archive(source) and source.is_file()):
        yield files_in(source)
        return
    with tempfile.TemporaryDirectory(prefix="polyseme-") as scratch:
        folder = Path(scratch, source.name)
        try:
            with zipfile.ZipFile(source) as archive:
                if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED_BYTES:
                    raise InputError(f"{source} unpacks to over 1 GiB; unpack the wordnet yourself")
                folder.mkdir()
                archive.extractall(folder)
        except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            raise InputError(f"cannot read {source} as a zip archive: {error}") from error
        try:
            yield files_in(folder)
        except InputError as error:
            raise InputError(str(error).replace(str(folder), str(source))) from error


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Millions of records without cycles would be scanned again and again, doubling the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
