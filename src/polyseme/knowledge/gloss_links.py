"""Links that WordNet's relations lack, found by tagging its glosses and other text."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from polyseme.knowledge.table_file import opened_table, write_table
from polyseme.lexicon import Lexicon, wordnet

FORMAT = 1
TABLE = Path(__file__).with_name("link_table") / "links.npz"

Kind = Literal["gloss", "collocation"]


def gloss_links(lexicon: Lexicon) -> csr_array:
    """A row a synset, with 1 for each synset that a word of its definition means."""
    return _shipped(lexicon)["gloss"]


def collocation_links(lexicon: Lexicon) -> csr_array:
    """1 for each two synsets that go together in text, in the row of one of them."""
    return _shipped(lexicon)["collocation"]


def write_links(path: Path, lexicon: Lexicon, links: Mapping[Kind, csr_array]) -> None:
    """Store the targets in three bytes each, which is enough for sixteen million synsets."""
    arrays = {}
    for kind, matrix in links.items():
        ordered = matrix.sorted_indices()
        arrays[f"{kind}_sizes"] = np.diff(ordered.indptr).astype(np.uint32)
        arrays[f"{kind}_low"] = (ordered.indices & 0xFFFF).astype(np.uint16)
        arrays[f"{kind}_high"] = (ordered.indices >> 16).astype(np.uint8)
    write_table(path, FORMAT, lexicon, arrays)


def read_links(path: Path, lexicon: Lexicon) -> dict[Kind, csr_array]:
    links: dict[Kind, csr_array] = {}
    shape = lexicon.synset_count, lexicon.synset_count
    with opened_table(path, FORMAT, lexicon) as arrays:
        for kind in "gloss", "collocation":
            targets = arrays[f"{kind}_high"].astype(np.int32) << 16 | arrays[f"{kind}_low"]
            starts = np.append(0, arrays[f"{kind}_sizes"].cumsum()).astype(np.int32)
            links[kind] = csr_array((np.ones(len(targets), np.float32), targets, starts), shape)
            links[kind].check_format()
    return links


@cache
def _shipped(lexicon: Lexicon) -> dict[Kind, csr_array]:
    """Another wordnet gets the links between its synsets' counterparts in WordNet 3.0."""
    if lexicon.is_wordnet:
        return read_links(TABLE, lexicon)
    (own,) = (lexicon.to_wordnet >= 0).nonzero()
    shape = lexicon.synset_count, wordnet().synset_count
    same = csr_array((np.ones(len(own), np.float32), (own, lexicon.to_wordnet[own])), shape)
    return {kind: csr_array(same @ links @ same.T) for kind, links in _shipped(wordnet()).items()}
