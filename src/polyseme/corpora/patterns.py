"""The files that a pattern or a folder stands for."""

import glob
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from polyseme.corpora.files import STDIN, StrPath, display_name, reading
from polyseme.corpora.folders import files_under, is_clutter
from polyseme.corpora.inputs import InputOptions
from polyseme.corpora.urls import as_os_errors, filesystem_of, is_url
from polyseme.errors import InputError


def names_many(path: StrPath, options: InputOptions) -> bool:
    """Whether this is a pattern or a folder. A file that is really called ``a[1].txt`` is not."""
    name = os.fspath(path)
    if is_url(name):
        with reading(name), as_os_errors():
            filesystem, inner = filesystem_of(name)
            return not filesystem.isfile(inner) and (_is_pattern(inner) or filesystem.isdir(inner))
    if name != STDIN and os.path.isdir(name):  # noqa: PTH112 (it never raises)
        return options.format_of(name) not in ("xml", "senseval")  # SemCor reads its own folder.
    return _is_pattern(name) and not os.path.lexists(name)


def expand(
    paths: Iterable[StrPath],
    options: InputOptions,
    is_output: Callable[[str], bool] = lambda _: False,
) -> list[str]:
    """Put each pattern's or folder's files in its place, sorted, without hidden ones."""
    files: list[str] = []
    for path in (os.fspath(each) for each in paths):
        if not names_many(path, options):
            if is_output(path):
                raise InputError(f"{display_name(path)} is also an output; write to another folder")
            files.append(path)
            continue
        matches = _remote_matches(path) if is_url(path) else _local_matches(path)
        if not (found := sorted(file for file in set(matches) if not is_output(file))):
            raise InputError(f"no input file matches {display_name(path)}")
        files += found
    return files


def _is_pattern(name: str) -> bool:
    return any(mark in name for mark in "*?[")


def _local_matches(pattern: str) -> Iterator[str]:
    # Path.glob would take hidden files, and respell the paths that become ids.
    matches = glob.iglob(os.path.expanduser(pattern), recursive=True)  # noqa: PTH111, PTH207
    for match in [pattern] if os.path.lexists(pattern) else filter(_is_wanted, matches):
        if Path(match).is_dir():
            inside = (file.relative_to(match) for file in files_under(Path(match)))
            yield from (os.path.join(match, file) for file in inside)  # noqa: PTH118
        elif Path(match).is_file() or not Path(match).exists():  # A pipe would wait.
            yield match


def _is_wanted(match: str) -> bool:
    """A hidden name matches only a pattern that spells out its dot."""
    return not any(is_clutter(part) and not part.startswith(".") for part in Path(match).parts)


def _remote_matches(url: str) -> Iterator[str]:
    first, link, chained = url.partition("::")
    with reading(url), as_os_errors():
        filesystem, inner = filesystem_of(url)
        # What a file system calls a file leaves out the protocol and often the host.
        at = first.rfind(inner) if inner else len(first)
        matches = filesystem.glob(inner, detail=True) if _is_pattern(inner) else {inner: {}}
        for match, facts in matches.items():
            for file in [match] if facts.get("type") == "file" else filesystem.find(match):
                if not any(map(is_clutter, file.split("/")[inner.count("/") :])):
                    whole = first[:at] + file if at >= 0 else filesystem.unstrip_protocol(file)
                    yield whole + link + chained
