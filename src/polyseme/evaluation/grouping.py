"""How finely senses are told apart: each for itself, or by the groups of a sense map."""

import os
from collections.abc import Callable, Iterable
from functools import cache

from polyseme.corpora.files import StrPath, display_name
from polyseme.corpora.sense_map import read_sense_map
from polyseme.errors import InputError, NotFoundError
from polyseme.knowledge.coarse import coarse_group
from polyseme.lexicon import Sense, wordnet

Grouping = Callable[[str], str]
"""From a label to its group. Two labels agree if their groups do."""

BUILT_IN_MAPS: dict[str, Callable[[Sense], str]] = {
    "supersense": lambda sense: sense.supersense,
    "coarse": lambda sense: coarse_group(sense)[0].key,
}


def find_grouping(
    sense_map: StrPath | None, labels: Iterable[str], encoding: str | None = None
) -> Grouping:
    """A built-in map, a file's, or none. A map must know some of the data's `labels`."""
    if sense_map is None:
        return cache(_standard)
    if isinstance(sense_map, str) and sense_map in BUILT_IN_MAPS:
        if not any(map(sense_of, labels)):
            raise InputError(f"the sense map {sense_map} is for WordNet's keys; the data has none")
        group_of = BUILT_IN_MAPS[sense_map]
        return cache(lambda label: group_of(sense) if (sense := sense_of(label)) else label)
    if not os.path.exists(sense_map):  # noqa: PTH110 (Path.exists raises on an overlong name)
        known = ", ".join(BUILT_IN_MAPS)
        raise NotFoundError(f"{sense_map} is neither a file nor a sense map's name ({known})")
    listed = read_sense_map(sense_map, encoding)
    groups = {_standard(sense): _standard(group) for sense, group in listed.items()}
    if {*groups, *groups.values()}.isdisjoint(map(_standard, labels)):
        raise InputError(f"{display_name(sense_map)} has none of the data's senses")
    return cache(lambda label: groups.get(standard := _standard(label), standard))


def sense_of(label: str) -> Sense | None:
    """WordNet's sense, if the label is a key of one."""
    index = wordnet().sense_index(label) if "%" in label else None
    return None if index is None else Sense(wordnet(), index)


def _standard(label: str) -> str:
    """Corpora spell some keys in several ways."""
    sense = sense_of(label)
    return sense.key if sense else label
