"""The one place where a user's file becomes text."""

import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final, TextIO

from polyseme.corpora.urls import RemoteFile, is_url, without_password
from polyseme.errors import InputError

StrPath = str | os.PathLike[str]

STDIN: Final = "-"
MAX_DOCUMENT_CHARACTERS: Final = 50_000_000

_SAMPLE_BYTES = 1 << 20
_CHUNK_CHARACTERS = 1 << 16
_BYTE_ORDER_MARK = "\ufeff"
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_NOT_ASCII = bytes(range(128, 256))
_GZIP_MAGIC = b"\x1f\x8b"
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")  # Bytes that do not decode arrive as surrogates.
_HAS_NUL = "a NUL byte, as in a binary file; for UTF-16 with no byte-order mark, use --encoding"
_ADVICE = "save it as UTF-8 or name its encoding with --encoding"


class LineError(InputError):
    """A fault on one line of a file."""

    def __init__(self, file: str, line_number: int, problem: str) -> None:
        super().__init__(file, line_number, problem)
        self.file, self.line_number, self.problem = file, line_number, problem

    def __str__(self) -> str:
        return f"{self.file}, line {self.line_number}: {self.problem}"


OnFault = Callable[[LineError, str], None]
"""Gets a bad record's fault and its text. If it returns, reading goes on with the next record."""
JudgedLine = tuple[int, str, LineError | None]


def refuse(error: LineError, record: str) -> None:
    raise error


def display_name(path: StrPath) -> str:
    """Return what messages call the file."""
    if is_url(path):
        return without_password(str(path))
    return "standard input" if os.fspath(path) == STDIN else os.fspath(path)


def suffix_of(path: StrPath) -> str:
    """Return the file's extension in lower case, without its dot and looking through ``.gz``."""
    if is_url(path):
        path = str(path).partition("::")[0]  # The rest says which archive it is in.
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix.removeprefix(".")


def error_at(path: StrPath, line_number: int, problem: object) -> LineError:
    """Return the error for a fault on one line of a file."""
    return LineError(display_name(path), line_number, str(problem))


def check_readable(path: StrPath) -> None:
    """Raise now what reading a missing or forbidden file would raise later."""
    with reading(path):
        # Opening a pipe to try it would use it up.
        if os.fspath(path) != STDIN and (Path(path).is_file() or not Path(path).exists()):
            _unbuffered(path).close()


def read_text(path: StrPath, encoding: str | None = None) -> str:
    """Return the whole of a file that is one document, with ``\\n`` for every line end."""
    chunks = []
    line_number, characters = 1, 0
    with _open(path, encoding) as stream:
        # Decoding it all at once would hold several copies, each as wide as its widest character.
        while chunk := stream.read(_CHUNK_CHARACTERS):
            _check_is_text(chunk, path, line_number, stream.encoding)
            chunks.append(chunk)
            line_number += chunk.count("\n")
            characters += len(chunk)
            check_size(characters, path, line_number)
    return "".join(chunks).removeprefix(_BYTE_ORDER_MARK)


def read_lines(
    path: StrPath, encoding: str | None = None, on_fault: OnFault = refuse
) -> Iterator[tuple[int, str]]:
    """Yield each line's number, from 1, and the line with its ``\\n``."""
    return sound_lines(judged_lines(path, encoding), on_fault)


def sound_lines(
    lines: Iterable[JudgedLine], on_fault: OnFault = refuse
) -> Iterator[tuple[int, str]]:
    for number, line, fault in lines:
        if fault is None:
            yield number, line
        else:
            on_fault(fault, line)


def judged_lines(path: StrPath, encoding: str | None = None) -> Iterator[JudgedLine]:
    """Yield each line's number, the line, and what is wrong with it. One too long comes blank."""
    with _open(path, encoding) as stream:
        lines = iter(lambda: stream.readline(MAX_DOCUMENT_CHARACTERS + 1), "")
        for number, line in enumerate(lines, 1):
            try:
                _check_is_text(line, path, number, stream.encoding)
                check_size(len(line), path, number)
            except LineError as fault:
                yield number, line if len(line) <= MAX_DOCUMENT_CHARACTERS else "\n", fault
                while line and not line.endswith("\n"):
                    line = stream.readline(_CHUNK_CHARACTERS)
            else:
                # Files joined with `cat` have a mark at each join.
                yield number, line.removeprefix(_BYTE_ORDER_MARK), None


def check_size(characters: int, path: StrPath, line_number: int) -> None:
    """Refuse a document that is too long to hold in memory."""
    if characters > MAX_DOCUMENT_CHARACTERS:
        problem = (
            f"a document is limited to {MAX_DOCUMENT_CHARACTERS:,} characters; "
            "split it (--lines makes each line of a text file a document)"
        )
        raise error_at(path, line_number, problem)


def _check_is_text(text: str, path: StrPath, first_line: int, encoding: str) -> None:
    if fault := _NOT_TEXT.search(text):
        problem = _HAS_NUL if "\0" in text else f"not valid {encoding}; if it is text, {_ADVICE}"
        raise error_at(path, first_line + text.count("\n", 0, fault.start()), problem)


@contextmanager
def reading(path: StrPath) -> Iterator[None]:
    """Report the system's failure to read `path` as an `InputError`."""
    name = display_name(path)
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{name} is a damaged or incomplete gzip file: {error}") from error
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror or error}") from error


@contextmanager
def _open(path: StrPath, encoding: str | None) -> Iterator[TextIO]:
    with reading(path), io.BufferedReader(_unbuffered(path), _SAMPLE_BYTES) as stored:
        binary: io.BufferedReader[Any] = stored
        if stored.peek().startswith(_GZIP_MAGIC):
            binary = io.BufferedReader(gzip.GzipFile(fileobj=stored), _SAMPLE_BYTES)
        encoding = encoding or _encoding_of(binary.peek())
        try:
            stream = io.TextIOWrapper(binary, encoding, errors="surrogateescape")
        except LookupError as error:
            raise InputError(f"{encoding!r} is not a text encoding") from error
        try:
            yield stream
        except UnicodeError as error:
            raise InputError(f"{display_name(path)} is not valid {encoding}; {_ADVICE}") from error
        finally:
            stream.close()


def _unbuffered(path: StrPath) -> Any:
    if os.fspath(path) != STDIN:
        return RemoteFile(str(path)) if is_url(path) else io.FileIO(path)
    if sys.stdin is None:
        raise InputError("standard input is closed")
    return _StandardInput()


class _StandardInput(io.RawIOBase):
    """Hands over what has arrived without waiting for more, and leaves the real stream open."""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        stream: Any = sys.stdin.buffer
        return int(stream.readinto1(buffer))


def _encoding_of(sample: bytes) -> str:
    # ASCII says nothing about what follows it, and nor does a character that may be cut short.
    if sample.rstrip(_NOT_ASCII).isascii():
        return "utf-8"
    # Mostly UTF-8 means UTF-8 with a fault, which is reported; another guess would garble it all.
    decoded = sample.decode(errors="replace")
    if len(decoded) - len(sample.translate(None, _NOT_ASCII)) >= 2 * decoded.count("\ufffd"):
        return "utf-8"
    import chardet

    guess = chardet.detect(sample, max_bytes=len(sample), include_encodings=_ENCODINGS)
    return guess["encoding"] or "utf-8"
