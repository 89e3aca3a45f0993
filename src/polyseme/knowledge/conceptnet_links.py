"""ConceptNet's assertions as links between a lexicon's synsets."""

import logging
import threading
from contextlib import suppress
from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array

from polyseme.errors import ResourceError
from polyseme.knowledge.conceptnet import ConceptNet
from polyseme.knowledge.conceptnet_senses import guess_senses, is_common_sense
from polyseme.knowledge.matrices import sparse
from polyseme.knowledge.table_file import opened_table, write_table
from polyseme.lexicon import Lexicon
from polyseme.resources.atomic import writing
from polyseme.resources.cache import cache_dir

_FORMAT = 1
_LEAST_PROBABILITY = 0.5
_building = threading.Lock()


def conceptnet_links(lexicon: Lexicon, net: ConceptNet) -> csr_array:
    """For each two synsets, the expected number of assertions that mention both.

    The first use after a load guesses the senses, and caches the result.
    """
    with _building:
        return _links(lexicon, net)


@lru_cache(2)
def _links(lexicon: Lexicon, net: ConceptNet) -> csr_array:
    path = cache_dir() / "conceptnet-links" / f"{lexicon.digest[:16]}.npz"
    shape = lexicon.synset_count, lexicon.synset_count
    with suppress(ResourceError), opened_table(path, _FORMAT, lexicon) as stored:
        if str(stored["conceptnet"]) == net.identity:
            return csr_array((stored["counts"], stored["targets"], stored["starts"]), shape)
    logging.getLogger(__name__).info("Linking ConceptNet to %s; this is done once", lexicon.name)
    links = _build(lexicon, net)
    arrays = {"counts": links.data, "targets": links.indices, "starts": links.indptr}
    with suppress(ResourceError), writing(path):  # Otherwise each process builds its own.
        path.parent.mkdir(parents=True, exist_ok=True)
        write_table(path, _FORMAT, lexicon, {"conceptnet": net.identity, **arrays})
    return links


def _build(lexicon: Lexicon, net: ConceptNet) -> csr_array:
    assertions = filter(is_common_sense, net.within(lexicon.language))
    guesses = guess_senses(lexicon, (each for each in assertions if each.relation[:3] != "Not"))
    cells = [(guess.assertions, guess.synsets, guess.probabilities) for guess in guesses]
    if not cells:
        return csr_array((lexicon.synset_count, lexicon.synset_count), dtype=np.float32)
    rows, synsets, chances = map(np.concatenate, zip(*cells, strict=True))
    sure = chances >= _LEAST_PROBABILITY
    shape = net.size, lexicon.synset_count
    mentions = sparse(rows[sure], synsets[sure], chances[sure], shape)
    pairs = (mentions.T @ mentions).tocoo()
    apart = pairs.row != pairs.col
    return sparse(pairs.row[apart], pairs.col[apart], pairs.data[apart], pairs.shape)
