"""The file of induced senses: a JSON description of each word, and its method's arrays."""

import json
import zipfile
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, NamedTuple

from polyseme.corpora.files import StrPath
from polyseme.encoder.model import Vectors
from polyseme.errors import InputError
from polyseme.induction.clusters import Clusters
from polyseme.induction.descriptions import InducedSense
from polyseme.induction.topics import Topics
from polyseme.induction.uses import Use
from polyseme.knowledge.table_file import opened_table, write_table
from polyseme.lexicon import wordnet
from polyseme.lexicon.tables import Columns

_VERSION = 1
_HEADER = "induced_senses"
_OPTIONS = ("word", "method", "senses", "distance", "min_share", "model", "seed")


class Saved(NamedTuple):
    options: dict[str, Any]
    groups: Clusters | Topics
    senses: list[InducedSense]
    encoder: Vectors | None
    """The fingerprint of the model whose vectors were clustered."""


def check_destination(path: StrPath) -> None:
    """Refuse now a place where saving would fail, or would replace anything but saved senses."""
    if not Path(path).absolute().parent.is_dir():
        raise InputError(f"cannot save to {path}: its folder does not exist")
    if Path(path).exists() and not _is_saved(Path(path)):
        raise InputError(f"{path} exists and is not a file of induced senses; choose another name")


def write_saved(path: StrPath, words: Sequence[Saved]) -> None:
    check_destination(path)
    header, arrays = [], {}
    for number, (options, groups, senses, encoder) in enumerate(words):
        described = [{**vars(s), "nearest": s.nearest and s.nearest.key} for s in senses]
        header.append({"options": {name: options[name] for name in _OPTIONS}, "senses": described})
        own = vars(groups) if encoder is None else {**vars(groups), "encoder": encoder}
        arrays.update({f"{number}.{name}": array for name, array in own.items()})
    arrays[_HEADER] = json.dumps(header, default=_plain).encode()
    write_table(Path(path), _VERSION, wordnet(), arrays)


def read_saved(path: StrPath) -> list[Saved]:
    with opened_table(Path(path), _VERSION, wordnet()) as arrays:
        header = json.loads(arrays[_HEADER].item())
        return [_saved(number, word, arrays) for number, word in enumerate(header)]


def _saved(number: int, word: dict[str, Any], arrays: Columns) -> Saved:
    options = {name: word["options"][name] for name in _OPTIONS}
    kind = Clusters if options["method"] == "contextual" else Topics
    groups = kind(*(arrays[f"{number}.{field.name}"] for field in fields(kind)))
    senses = [_sense(**sense) for sense in word["senses"]]
    if groups.check() != len(senses):
        raise ValueError("its arrays and its descriptions differ in their number of senses")
    return Saved(options, groups, senses, arrays[f"{number}.encoder"] if kind is Clusters else None)


def _sense(words: list[str], examples: list[Any], nearest: str | None, **rest: Any) -> InducedSense:
    return InducedSense(
        words=tuple(words),
        examples=tuple(Use(*example) for example in examples),
        nearest=wordnet().sense(nearest) if nearest else None,
        **rest,
    )


def _plain(value: Any) -> object:
    """A model's folder, or a NumPy number, as JSON can hold it."""
    return str(value.absolute()) if isinstance(value, Path) else value.item()


def _is_saved(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with zipfile.ZipFile(path) as archive:
            return f"{_HEADER}.npy" in archive.namelist()
    except zipfile.BadZipFile:
        return False
