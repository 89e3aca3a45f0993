"""Where a command's results go."""

import gzip
import io
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TypeVar

import typer

from polyseme.corpora.files import suffix_of
from polyseme.corpora.inputs import FORMAT_OF_SUFFIX
from polyseme.corpora.urls import is_url
from polyseme.corpora.writers.columns import printable
from polyseme.errors import InputError, ResourceError
from polyseme.resources.atomic import atomic_path, writing

_FormatT = TypeVar("_FormatT", bound=str)
_CLOSED_PIPE = 141
_STDOUT = (None, "-", "/dev/stdout")


def format_for(output: str | None, formats: Sequence[_FormatT]) -> _FormatT:
    """Return the format that the output file's extension names, or else the first."""
    suffix = suffix_of(output or "")
    named = {**FORMAT_OF_SUFFIX, "htm": "html"}.get(suffix, suffix)
    return next((name for name in formats if name == named), formats[0])


def is_folder(output: str | None, *, by_default: bool = False) -> bool:
    """Whether ``-o`` names a folder. `by_default` decides for a name that is not yet taken."""
    if output is None or output in _STDOUT:
        return False
    if is_url(output) or output.endswith(("/", os.sep)):
        return True
    return Path(output).is_dir() if Path(output).exists() else by_default


def terminal_width(output: str | None = None) -> int | None:
    """Return the width of the terminal that results go to, if they go to one."""
    on_terminal = output in _STDOUT and sys.stdout is not None and sys.stdout.isatty()
    return shutil.get_terminal_size().columns if on_terminal else None


def write_results(
    chunks: Iterable[str],
    output: str | None = None,
    *,
    inputs: Iterable[str] = (),
    before_terminal_output: Callable[[], None] = lambda: None,
) -> None:
    """Write each chunk as it arrives: to standard output, or to a file that is not in `inputs`."""
    on_terminal = terminal_width(output) is not None
    try:
        with _stdout() if output in _STDOUT else _file(str(output), inputs) as write:
            for chunk in chunks:
                if on_terminal:
                    before_terminal_output()
                write(printable(chunk) if on_terminal else chunk)
    except BrokenPipeError:
        raise typer.Exit(_CLOSED_PIPE) from None


@contextmanager
def _stdout() -> Iterator[Callable[[str], object]]:
    stream = sys.stdout
    if not isinstance(stream, io.TextIOWrapper):
        raise ResourceError("standard output is closed")
    stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    with writing("standard output"):
        yield stream.write
        stream.flush()


@contextmanager
def _file(output: str, inputs: Iterable[str]) -> Iterator[Callable[[str], object]]:
    path = Path(output)
    with writing(output):
        if path.is_file():
            if any(Path(each).exists() and path.samefile(each) for each in inputs):
                raise InputError(f"{output} is also an input; write to another file")
            if not os.access(path, os.W_OK):
                raise ResourceError(f"cannot write {output}: it is read-only")
        # A device or named pipe is written to, never replaced. A folder fails to open.
        in_place = output.endswith(os.sep) or (path.exists() and not path.is_file())
        opener = gzip.open if output.lower().endswith(".gz") else open
        with (
            nullcontext(output) if in_place else atomic_path(path) as draft,
            opener(draft, "wt", encoding="utf-8", newline="\n") as stream,
        ):
            yield stream.write
