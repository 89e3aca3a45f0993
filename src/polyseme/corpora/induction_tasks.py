"""The files of SemEval's sense induction tasks: 2007's Task 2 and 2010's Task 14."""

import re
import tarfile
import zlib
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from polyseme.corpora.markup import unescape
from polyseme.errors import InputError
from polyseme.text.detokenise import detokenise

WeightedKey = dict[str, dict[str, dict[str, float]]]
"""By word and then by instance id, each label's weight."""

_INSTANCE = re.compile(
    r"<(?P<id>(?P<item>[\w-]+\.[nv])\.\d+)>(?P<before>[^<]*)<TargetSentence>(?P<sentence>[^<]*)"
    r"</TargetSentence>(?P<after>[^<]*)</(?P=id)>"
)


class UnmarkedInstance(NamedTuple):
    """The word is somewhere in `sentence`, perhaps inflected."""

    id: str
    item: str
    before: str
    sentence: str
    after: str


def read_semeval2010(archive: Path) -> Iterator[UnmarkedInstance]:
    """Each instance in the archive of test data."""
    for _, text in _members(archive, "*.xml"):
        for found in _INSTANCE.finditer(text):
            parts = (unescape(part).split() for part in found.group("before", "sentence", "after"))
            texts = (detokenise(tokens)[0] for tokens in parts)
            yield UnmarkedInstance(found["id"], found["item"], *texts)


def read_archived_keys(archive: Path, pattern: str) -> dict[str, WeightedKey]:
    """The gold keys or answers whose paths in the archive match a pattern, by path."""
    return {name: _parse_key(name, text) for name, text in _members(archive, pattern)}


def _parse_key(name: str, text: str) -> WeightedKey:
    """Lines of ``word id label/weight...``, where a weight is 1 if it is left out."""
    key: WeightedKey = {}
    try:
        for item, id, *labels in filter(None, map(str.split, text.splitlines())):
            weighted = (label.partition("/") for label in labels)
            own = {label: float(weight or 1) for label, _, weight in weighted}
            key.setdefault(item, {})[id] = own
    except ValueError as error:
        raise InputError(f"{name} is not a key file: {error}") from error
    return key


def _members(archive: Path, pattern: str) -> list[tuple[str, str]]:
    try:
        with tarfile.open(archive) as files:
            found = [
                (member.name, file.read().decode(errors="replace"))
                for member in files
                if fnmatch(member.name, pattern) and (file := files.extractfile(member))
            ]
    except (OSError, EOFError, tarfile.TarError, zlib.error) as error:
        raise InputError(f"cannot read {archive} as a tar archive: {error}") from error
    if not found:
        raise InputError(f"{archive} has no {pattern}")
    return sorted(found)
