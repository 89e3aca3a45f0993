"""The shipped grouping of each word's senses into the meanings that readers tell apart."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from polyseme.errors import InputError
from polyseme.knowledge.table_file import opened_table, write_table
from polyseme.lexicon import Lexicon, Sense, wordnet

FORMAT = 1
TABLE = Path(__file__).with_name("coarse_table") / "groups.npz"

Groups = NDArray[np.int32]
"""For each sense, its group, as the index of the group's first and so most frequent sense."""


@cache
def coarse_groups(lexicon: Lexicon) -> Groups:
    """Each sense's group in the shipped table. A group never spans two entries."""
    groups = read_groups(TABLE, lexicon) if lexicon.is_wordnet else _through_keys(lexicon)
    groups.flags.writeable = False
    return groups


def _through_keys(lexicon: Lexicon) -> Groups:
    """WordNet 3.0's groups, for the senses that have its keys. A new sense stands alone."""
    base, own = wordnet(), np.arange(lexicon.sense_count)
    found = (base.sense_index(lexicon.sense_keys[sense]) for sense in range(len(own)))
    senses = np.array([-1 if sense is None else sense for sense in found])
    if (senses < 0).all():
        raise InputError(f"coarse senses need English sense keys, and {lexicon.name} has none")
    groups = np.where(senses < 0, base.sense_count + own, coarse_groups(base)[senses])
    return named_by_first(lexicon.arrays.sense_entry.astype(np.int64) << 32 | groups)


def coarse_group(sense: Sense) -> tuple[Sense, ...]:
    """The senses that are grouped with this one, itself included, in WordNet's order."""
    lexicon, groups = sense.lexicon, coarse_groups(sense.lexicon)
    entry = lexicon.arrays.sense_entry[sense.index]
    rivals = range(*lexicon.arrays.entry_start[entry : entry + 2])
    return tuple(Sense(lexicon, rival) for rival in rivals if groups[rival] == groups[sense.index])


def shuffled_groups(lexicon: Lexicon, groups: Groups, seed: int = 0) -> Groups:
    """A control: each word keeps its groups' sizes, and its senses are dealt out at random."""
    draws = np.random.default_rng(seed).random(len(groups))
    dealt = groups[np.lexsort((draws, lexicon.arrays.sense_entry))]
    return named_by_first(dealt)


def named_by_first(labels: NDArray[np.integer]) -> Groups:
    """The same grouping, with each label replaced by the first position that has it."""
    _, firsts, label = np.unique(labels, return_index=True, return_inverse=True)
    return firsts[label].astype(np.int32)


def write_groups(path: Path, lexicon: Lexicon, groups: Groups) -> None:
    """Store how far back each group begins, which is mostly zero and so compresses well."""
    back = (np.arange(len(groups)) - groups).astype(np.uint16)
    write_table(path, FORMAT, lexicon, {"back": back})


def read_groups(path: Path, lexicon: Lexicon) -> Groups:
    with opened_table(path, FORMAT, lexicon) as arrays:
        groups: Groups = np.arange(lexicon.sense_count, dtype=np.int32) - arrays["back"]
        return groups
