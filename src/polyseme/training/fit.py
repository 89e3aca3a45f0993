"""The training loop, with checkpoints."""

import math
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from polyseme.encoder.scoring import MEANING, QUERY
from polyseme.resources.atomic import atomic_path
from polyseme.training.batches import ROWS, collate, fill_rows, pack
from polyseme.training.checkpoints import load_checkpoint, save_checkpoint
from polyseme.training.examples import Example
from polyseme.training.network import (
    Network,
    imitation_loss,
    meaning_loss,
    sentence_vectors,
    tagging_loss,
)
from polyseme.training.optimiser import optimisers
from polyseme.training.recipes import Recipe

Progress = Callable[[str, int, int], None]
"""Called with a stage's name, how much of it is done, and its total."""

_WARM_UP = 0.05
_LABELS_A_STEP = 600
_SECONDS_BETWEEN_CHECKPOINTS = 120


class Anchors(NamedTuple):
    """Windows whose sentence vectors must stay as they were, so the encoder can still embed."""

    windows: Sequence[NDArray[np.int32]]
    vectors: Tensor


def fit(
    network: Network,
    windows: Sequence[Sequence[Example]],
    anchors: Anchors,
    recipe: Recipe,
    checkpoint: Path,
    progress: Progress,
) -> None:
    """One pass over `windows` in their order, from the checkpoint if there is one.

    Each is one or more examples of the same pieces: gold labels, a teacher's, or both.
    """
    rows = list(fill_rows(len(window[0].pieces.codes) for window in windows))
    batches = [rows[at : at + ROWS - 1] for at in range(0, len(rows), ROWS - 1)]
    size = recipe.batches_a_step
    steps = math.ceil(len(batches) / size)
    order = list(range(len(anchors.windows)))
    Random(recipe.seed).shuffle(order)
    anchor_rows = [
        [order[at] for at in row] for row in fill_rows(len(anchors.windows[i]) for i in order)
    ]
    movers = optimisers(network, recipe)
    peak_rates = [group["lr"] for mover in movers for group in mover.param_groups]
    first_step = load_checkpoint(checkpoint, network, movers) if checkpoint.exists() else 0
    groups = [group for mover in movers for group in mover.param_groups]
    dense = [weights for weights in network.parameters() if weights is not network.encoder.words]
    saved_at = time.monotonic()
    network.train()
    for step in range(first_step, steps):
        torch.manual_seed(recipe.seed * steps + step)
        share = min((step + 1) / (_WARM_UP * steps + 1), 1 - step / steps)
        for group, rate in zip(groups, peak_rates, strict=True):
            group["lr"] = rate * share
        for batch in range(step * size, min((step + 1) * size, len(batches))):
            chosen = [[windows[index] for index in row] for row in batches[batch]]
            held = anchor_rows[batch % len(anchor_rows)]
            _loss(network, chosen, anchors, held, recipe).backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(dense, 1.0, foreach=True)
        with torch.sparse.check_sparse_tensor_invariants(False):  # type: ignore[no-untyped-call]
            for mover in movers:
                mover.step()
        network.zero_grad()
        if step + 1 == steps or time.monotonic() - saved_at > _SECONDS_BETWEEN_CHECKPOINTS:
            with atomic_path(checkpoint) as path:
                save_checkpoint(path, network, movers, step + 1)
            saved_at = time.monotonic()
        progress("Training", step + 1, steps)


def _loss(
    network: Network,
    rows: list[list[Sequence[Example]]],
    anchors: Anchors,
    held: list[int],
    recipe: Recipe,
) -> Tensor:
    anchor_windows = [anchors.windows[index] for index in held]
    packed = pack([*([window[0].pieces.codes for window in row] for row in rows), anchor_windows])
    layers = network.encoder(packed.codes, packed.positions)
    placed = zip((window for row in rows for window in row), packed.starts, strict=False)
    batch = collate([(example, start) for window, start in placed for example in window])
    lengths = [len(window) for window in anchor_windows]
    vectors = sentence_vectors(layers[-1], packed.starts[-len(held) :], lengths)
    drift = 1 - (vectors * anchors.vectors[held]).sum(1).mean()
    table, tokens = network(layers, batch)
    loss = tagging_loss(table, batch) + recipe.imitation * imitation_loss(tokens[:, :QUERY], batch)
    if recipe.meaning:
        synsets = network.senses(batch.synsets)
        loss = loss + recipe.meaning * meaning_loss(tokens[:, MEANING], synsets, batch)
    return loss / _LABELS_A_STEP + recipe.anchoring * drift
