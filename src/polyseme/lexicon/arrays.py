"""The numeric arrays of a compiled lexicon.

An *entry* is a lemma with a part of speech. A *member* is one written form in a synset. A *form*
is a spelling that morphology knows. Each `*_start` array has a last item that ends the last row.
"""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from numpy.typing import NDArray

from polyseme.lexicon.tables import Columns


@dataclass(frozen=True, eq=False, repr=False)
class Arrays:
    """Read-only views of the compiled file, for code that works on many senses at once."""

    entry_start: NDArray[np.int32]  # Into the senses, which are in rank order.
    entry_pos: NDArray[np.uint8]

    sense_entry: NDArray[np.int32]
    sense_synset: NDArray[np.int32]
    sense_count: NDArray[np.int32]
    sense_case: NDArray[np.uint8]  # 0 lower case, 1 has a capital, 2 all capitals.
    sense_member: NDArray[np.int32]
    sense_frames: NDArray[np.uint16]

    synset_pos: NDArray[np.uint8]
    synset_offset: NDArray[np.int32]
    synset_supersense: NDArray[np.uint8]
    synset_satellite: NDArray[np.bool_]

    member_start: NDArray[np.int32]  # By synset.
    member_sense: NDArray[np.int32]

    link_start: NDArray[np.int32]  # By synset, and then sorted by relation.
    link_relation: NDArray[np.uint8]
    link_target: NDArray[np.int32]
    link_source_sense: NDArray[np.int32]  # -1 where the link joins whole synsets.
    link_target_sense: NDArray[np.int32]

    # A synset is its own first ancestor. Indices past the last synset are virtual roots, one for
    # each part of speech, which `depth` and `information` also cover.
    ancestor_start: NDArray[np.int32]
    ancestor: NDArray[np.int32]
    ancestor_distance: NDArray[np.uint8]
    depth: NDArray[np.uint8]  # Synsets on the longest path from a root, both ends included.
    information: NDArray[np.float64]
    pos_height: NDArray[np.uint8]  # Links on the longest path from a root; at least 1.

    form_starts_phrase: NDArray[np.bool_]
    form_entry_start: NDArray[np.int32]
    form_entry: NDArray[np.int32]
    form_base_start: NDArray[np.int32]  # Irregular forms only.
    form_base: NDArray[np.int32]
    form_base_pos: NDArray[np.uint8]

    @classmethod
    def from_columns(cls, columns: Columns) -> Self:
        return cls(**{field.name: columns[field.name] for field in fields(cls)})
