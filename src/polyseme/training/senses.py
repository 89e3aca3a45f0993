"""The sense side of the model: a vector for every synset, from its definition and relatives."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from polyseme.encoder.scoring import QUERY
from polyseme.encoder.sense_vectors import SenseVectors
from polyseme.lexicon import Lexicon

_BROADER = ("hypernym", "instance_hypernym", "pertainym", "topic_domain")
_RELATED = (
    "hyponym", "derivation", "similar_to", "also_see", "verb_group", "attribute", "entailment",
    "cause", "part_holonym", "member_holonym", "part_meronym",
)  # fmt: skip
_INNER = 512
_IMITATION_PASSES = 11
_IMITATED_AT_ONCE = 512
_SYNSETS_AT_ONCE = 4096
_LEXICOGRAPHER_FILES = 45
# A user's own definitions come with no relatives, so the network practises without them.
_ALONE_RATE = 0.15


class BareSenses(nn.Module):
    """A small network over the base encoder's frozen embeddings of definitions."""

    centre: Tensor
    own: Tensor

    def __init__(self, embeddings: Tensor, dtype: torch.dtype) -> None:
        super().__init__()
        width = embeddings.shape[1]
        self.register_buffer("centre", embeddings.mean(0), persistent=False)
        own = (embeddings - self.centre) * width**0.5
        self.register_buffer("own", own.to(dtype), persistent=False)
        self.axes = torch.linalg.eigh(own.T @ own).eigenvectors[:, -QUERY:].T.contiguous()
        self.own_map = nn.Linear(width, QUERY + _INNER)
        self.output = nn.Linear(_INNER, QUERY, bias=False)
        with torch.no_grad():
            self.own_map.weight[:QUERY] = self.axes
            self.output.weight.zero_()

    def forward(self, rows: Tensor) -> Tensor:
        dtype = self.own.dtype
        with torch.autocast("cpu", dtype, enabled=dtype != torch.float32):
            direct, inner = self.mapped(rows).split([QUERY, _INNER], 1)  # type: ignore[no-untyped-call]
            vectors = direct + self.output(inner.relu())
        return functional.normalize(vectors.float(), dim=1)

    def mapped(self, rows: Tensor) -> Tensor:
        mapped: Tensor = self.own_map(self.own[rows])
        return mapped

    def imitate(self, senses: SenseVectors, synsets: Sequence[int]) -> "FixedSenses":
        """Adopt another model's vectors, and learn to place these synsets' definitions there."""
        targets = torch.from_numpy(senses[np.array(synsets)])
        steps = len(targets) * _IMITATION_PASSES // _IMITATED_AT_ONCE
        optimiser = torch.optim.Adam(self.parameters(), 2e-3)
        schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, steps)
        for rows in torch.randint(len(targets), (steps, _IMITATED_AT_ONCE)):
            (-(self(rows) * targets[rows]).sum(1).mean()).backward()
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
        return FixedSenses(senses, self.definition_weights())

    def definition_weights(self) -> dict[str, Tensor]:
        """The network for a bare definition's embedding, with the centring folded in."""
        weight = self.own_map.weight * len(self.centre) ** 0.5
        return {
            "weight": weight,
            "bias": self.own_map.bias - weight @ self.centre,
            "output": self.output.weight,
        }


class GlossSenses(BareSenses):
    """The same for every synset of a lexicon, with its relatives' definitions and its file."""

    relatives: Tensor
    supersense: Tensor

    def __init__(self, lexicon: Lexicon, embeddings: Tensor, dtype: torch.dtype) -> None:
        super().__init__(embeddings, dtype)
        own = self.own.float()
        relatives = [_mean_over(lexicon, names, own).to(dtype) for names in (_BROADER, _RELATED)]
        supersense = torch.tensor(lexicon.arrays.synset_supersense).long()
        self.register_buffer("relatives", torch.cat(relatives, 1), persistent=False)
        self.register_buffer("supersense", supersense, persistent=False)
        self.relatives_map = nn.Linear(2 * own.shape[1], QUERY + _INNER, bias=False)
        self.supersense_map = nn.Parameter(torch.zeros(_LEXICOGRAPHER_FILES, QUERY + _INNER))
        with torch.no_grad():
            self.relatives_map.weight[:QUERY] = 0.25 * self.axes.repeat(1, 2)

    def mapped(self, rows: Tensor) -> Tensor:
        files = functional.one_hot(self.supersense[rows], _LEXICOGRAPHER_FILES).to(self.own.dtype)
        context: Tensor = self.relatives_map(self.relatives[rows]) + files @ self.supersense_map
        if self.training:
            context = context * (torch.rand(len(rows), 1) >= _ALONE_RATE)
        return super().mapped(rows) + context

    def quantised(self) -> SenseVectors:
        chunks = torch.arange(len(self.own)).split(_SYNSETS_AT_ONCE)  # type: ignore[no-untyped-call]
        return SenseVectors.quantise(torch.cat([self(chunk) for chunk in chunks]).numpy())


class FixedSenses(nn.Module):
    """A finished model's sense side, which a student or a fine-tuned model keeps as it is."""

    def __init__(self, vectors: SenseVectors, definition_weights: dict[str, Tensor]) -> None:
        super().__init__()
        self._vectors = vectors
        self._table = torch.from_numpy(vectors[np.arange(len(vectors.packed))])
        self._definition_weights = definition_weights

    def forward(self, synsets: Tensor) -> Tensor:
        return self._table.index_select(0, synsets)

    def quantised(self) -> SenseVectors:
        return self._vectors

    def definition_weights(self) -> dict[str, Tensor]:
        return self._definition_weights


def _mean_over(lexicon: Lexicon, relations: tuple[str, ...], vectors: Tensor) -> Tensor:
    edges = np.concatenate([np.stack(lexicon.edges(name)) for name in relations], axis=1)
    source, target = torch.from_numpy(np.unique(edges, axis=1)).long()
    sizes = torch.bincount(source, minlength=len(vectors))
    return functional.embedding_bag(target, vectors, sizes.cumsum(0) - sizes, mode="mean")
