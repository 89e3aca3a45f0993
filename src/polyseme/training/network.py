"""The whole model in PyTorch, and its losses."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from polyseme.encoder.scoring import (
    MEANING,
    MIXED_LAYERS,
    NULLS,
    PRIORS,
    QUERY,
    candidate_scores,
    span_vectors,
)
from polyseme.training.batches import ROWS, Batch, fill_rows, pack
from polyseme.training.examples import NATURAL, SOFTENING, STYLES
from polyseme.training.senses import FixedSenses, GlossSenses
from polyseme.training.transformer import Transformer

IMPOSSIBLE = -1e4


class Network(nn.Module):
    def __init__(
        self, encoder: Transformer, senses: GlossSenses | FixedSenses, meanings: bool = False
    ) -> None:
        super().__init__()
        width = encoder.cases.shape[1]
        self.encoder = encoder
        self.senses = senses
        self.mix = nn.Parameter(torch.linspace(0, 1, MIXED_LAYERS) ** 2 + 0.1)
        self.output = nn.Linear(width, MEANING.stop if meanings else MEANING.start)
        self.prior = nn.Parameter(torch.zeros(len(STYLES), PRIORS))
        with torch.no_grad():
            self.prior[NATURAL, 0] = 0.6
            if isinstance(senses, GlossSenses):
                # Both sides start in one space, so definitions match contexts from the first step.
                self.output.weight[:QUERY] = senses.axes
            if meanings:
                direct = senses.definition_weights()["weight"][:QUERY]
                self.output.weight[MEANING] = direct / direct.norm(dim=1).mean()

    def outputs(self, layers: list[Tensor]) -> Tensor:
        """Each piece's query and head."""
        mixed = sum(w * states for w, states in zip(self.mix, layers[-MIXED_LAYERS:], strict=True))
        normal = functional.layer_norm(torch.as_tensor(mixed), layers[0].shape[1:])
        if (mask := self.encoder.dropout.mask(normal)) is not None:
            normal = normal * mask
        outputs: Tensor = self.output(normal.float())
        return outputs

    def forward(self, layers: list[Tensor], batch: Batch) -> tuple[Tensor, Tensor]:
        """Scores in a table shaped like `batch.targets`, and the labelled tokens' vectors."""
        tokens = span_vectors(self.outputs(layers), batch.first_piece, batch.last_piece)
        readings = span_vectors(tokens, batch.first_token, batch.last_token)
        queries = readings[:, :QUERY].index_select(0, batch.rows[0])
        vectors = self.senses(batch.synsets).index_select(0, batch.synset_of)
        prior = (batch.priors * self.prior.index_select(0, batch.styles)).sum(1)
        table = torch.full_like(batch.targets, IMPOSSIBLE)
        labelled = tokens.index_select(0, batch.labelled)
        table[:, :NULLS] = labelled[:, QUERY : QUERY + NULLS]
        table[batch.cells] = candidate_scores(
            (queries * vectors).sum(1), readings, batch.rows, prior
        )
        return table, labelled


def tagging_loss(table: Tensor, batch: Batch) -> Tensor:
    """Summed over tokens: any right answer counts, or cross-entropy against a teacher."""
    logs = (table / torch.where(batch.soft, SOFTENING, 1.0)[:, None]).log_softmax(1)
    hard = logs.masked_fill(batch.targets == 0, IMPOSSIBLE).logsumexp(1)
    soft = (logs * batch.targets).sum(1) * SOFTENING
    return -torch.where(batch.soft, soft, hard).sum()


def imitation_loss(queries: Tensor, batch: Batch) -> Tensor:
    """Summed over tokens: how far each query is from the teacher's, in squared log-odds.

    Sense vectors have unit length, so this is the error that an average one would see.
    """
    has_senses = torch.bincount(batch.cells[0], minlength=len(queries))[batch.soft] > 0
    return ((queries[batch.soft] - batch.queries).square().mean(1) * has_senses).sum()


def meaning_loss(meanings: Tensor, synsets: Tensor, batch: Batch) -> Tensor:
    """Summed over tokens: cross-entropy against the teacher, among all the batch's synsets."""
    rows, _ = batch.cells
    wanted = batch.soft & (batch.targets[:, NULLS:].sum(1) > 0.5)
    kept = wanted[rows]
    logs = (meanings[wanted] @ synsets.T).log_softmax(1)
    own = logs[(wanted.cumsum(0) - 1)[rows[kept]], batch.synset_of[kept]]
    return -(own * batch.targets[batch.cells][kept]).sum()


def sentence_vectors(states: Tensor, starts: Sequence[int], lengths: Sequence[int]) -> Tensor:
    """Each window's mean state, at unit length."""
    begin = torch.tensor(starts)[:, None]
    index = torch.arange(len(states))
    within = (index >= begin) & (index < begin + torch.tensor(lengths)[:, None])
    return functional.normalize((within.to(states.dtype) @ states).float(), dim=1)


@torch.no_grad()
def embed(encoder: Transformer, windows: Sequence[NDArray[np.int32]]) -> Tensor:
    """The sentence vector of each window."""
    encoder.eval()
    vectors = torch.zeros(len(windows), encoder.cases.shape[1])
    rows = list(fill_rows(map(len, windows)))
    for at in range(0, len(rows), ROWS):
        chosen = rows[at : at + ROWS]
        packed = pack([[windows[index] for index in row] for row in chosen])
        order = [index for row in chosen for index in row]
        states = encoder(packed.codes, packed.positions)[-1]
        vectors[order] = sentence_vectors(states, packed.starts, [len(windows[i]) for i in order])
    return vectors
