"""The loose SGML of older corpora, which an XML parser would refuse, in files or archives."""

import html
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path, PurePosixPath

from polyseme.corpora.files import MAX_DOCUMENT_CHARACTERS, StrPath, read_lines
from polyseme.errors import InputError

_ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]++)\s*+=\s*+(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_DECLARED = re.compile(r"""<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")
_ENTITY = re.compile(r"&#?\w{1,32};")
_BNC_ENTITIES = {"&bquo;": "“", "&equo;": "”", "&rehy;": "-", "&ft;": "′", "&ins;": "″"}


def attributes(tag: str) -> dict[str, str]:
    """A tag's attributes, quoted or not."""
    return {name.lower(): unescape("".join(value)) for name, *value in _ATTRIBUTE.findall(tag)}


def unescape(text: str) -> str:
    """Replace known entities. A bare ampersand stays as it is."""
    if "&" not in text:
        return text
    return _ENTITY.sub(lambda found: _BNC_ENTITIES.get(found[0]) or html.unescape(found[0]), text)


def markup_lines(path: StrPath, encoding: str | None = None) -> Iterator[tuple[int, str]]:
    """`read_lines`, but at bytes that do not decode it turns to the encoding that XML declares.

    The declaration is not believed sooner, since editors convert files and leave it as it was.
    """
    declared, done = None, 0
    try:
        for done, line in read_lines(path, encoding):
            declared = _DECLARED.match(line) if done == 1 else declared
            yield done, line
    except InputError:
        if encoding or not declared or not Path(path).is_file():
            raise
        yield from islice(read_lines(path, declared[1]), done, None)


def is_archive(path: StrPath) -> bool:
    return Path(path).suffix.lower() == ".zip"


def archive_texts(
    archive: StrPath, wanted: Callable[[PurePosixPath], bool], encoding: str | None = None
) -> Iterator[tuple[PurePosixPath, str]]:
    """The name and text of each wanted file in a zip archive, in the order of their names."""
    try:
        with zipfile.ZipFile(archive) as files:
            for member in sorted(files.infolist(), key=lambda member: member.filename):
                name = PurePosixPath(member.filename)
                if member.is_dir() or name.name.startswith(".") or not wanted(name):
                    continue
                if member.file_size > MAX_DOCUMENT_CHARACTERS:
                    limit = f"{MAX_DOCUMENT_CHARACTERS:,} bytes"
                    raise InputError(f"{archive}: {name} is over the limit of {limit}")
                yield name, _decode(files.read(member), encoding)
    except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"cannot read {archive} as a zip archive: {error}") from error
    except (UnicodeError, LookupError) as error:
        raise InputError(f"cannot decode {archive}: {error}") from error


def _decode(stored: bytes, encoding: str | None) -> str:
    try:
        return stored.decode(encoding or "utf-8-sig")
    except UnicodeDecodeError:
        if encoding:
            raise
        return stored.decode("latin-1")
