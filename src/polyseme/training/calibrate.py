"""Fitting the temperature that makes confidence match accuracy."""

from collections.abc import Sequence

import numpy as np
import torch

from polyseme.lexicon import Lexicon
from polyseme.training.batches import ROWS, collate, fill_rows, pack
from polyseme.training.examples import Example
from polyseme.training.network import IMPOSSIBLE, Network

_TEMPERATURES = np.arange(0.7, 2.0, 0.02).round(2).tolist()


@torch.no_grad()
def fit_temperature(network: Network, lexicon: Lexicon, examples: Sequence[Example]) -> float:
    """The one at which mean confidence equals accuracy, given each word's lemma."""
    network.eval()
    entry_of = torch.tensor(lexicon.arrays.sense_entry).long()
    gaps = torch.zeros(len(_TEMPERATURES))
    rows = [[examples[i] for i in row] for row in fill_rows(len(e.pieces.codes) for e in examples)]
    for at in range(0, len(rows), ROWS):
        chosen = rows[at : at + ROWS]
        packed = pack([[example.pieces.codes for example in row] for row in chosen])
        batch = collate(list(zip((e for row in chosen for e in row), packed.starts, strict=True)))
        entries = torch.full(batch.targets.shape, -1)
        entries[batch.cells] = entry_of[batch.senses]
        gold = entries.gather(1, batch.targets.argmax(1, keepdim=True))
        table, _ = network(network.encoder(packed.codes, packed.positions), batch)
        table = table.masked_fill(entries != gold, IMPOSSIBLE)[gold[:, 0] >= 0]
        right = batch.targets[gold[:, 0] >= 0].gather(1, table.argmax(1, keepdim=True)).sum()
        gaps += torch.stack([(table / t).softmax(1).amax(1).sum() - right for t in _TEMPERATURES])
    return float(_TEMPERATURES[int(gaps.abs().argmin())])
