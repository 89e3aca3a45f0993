"""The encoder in PyTorch, laid out for fast training on a CPU."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from polyseme.encoder.base import MATRICES, Shape, Weights
from polyseme.encoder.pieces import CASES

_MASK_POOL = 1 << 23


class Dropout(nn.Module):
    """Dropout that slices one stored mask: drawing a new one costs as much as a layer."""

    pool: Tensor

    def __init__(self, rate: float, dtype: torch.dtype) -> None:
        super().__init__()
        self.rate = rate
        pool = (torch.rand(_MASK_POOL) >= rate).to(dtype) / (1 - rate)
        self.register_buffer("pool", pool, persistent=False)

    def mask(self, like: Tensor) -> Tensor | None:
        if not (self.training and self.rate):
            return None
        start = int(torch.randint(_MASK_POOL - like.numel(), ()))
        return self.pool[start : start + like.numel()].view_as(like)


class Linear(nn.Module):
    """A pretrained linear map, trained whole or, given a rank, through a low-rank update."""

    weight: Tensor

    def __init__(self, weight: Tensor, bias: Tensor, rank: int, dtype: torch.dtype) -> None:
        super().__init__()
        self.rank = rank
        self.bias = nn.Parameter(bias)
        if rank:
            outputs, inputs = weight.shape
            self.register_buffer("weight", weight.to(dtype), persistent=False)
            self.down = nn.Parameter(torch.randn(rank, inputs) / inputs**0.5)
            self.up = nn.Parameter(torch.zeros(outputs, rank))
        else:
            self.weight = nn.Parameter(weight)

    def forward(self, states: Tensor) -> Tensor:
        dtype = states.dtype
        result = functional.linear(states, self.weight.to(dtype), self.bias.to(dtype))
        if self.rank:
            result = result.addmm_(states @ self.down.to(dtype).T, self.up.to(dtype).T)
        return result


class Norm(nn.Module):
    def __init__(self, weight: Tensor, bias: Tensor, epsilon: float) -> None:
        super().__init__()
        self.weight = nn.Parameter(weight)
        self.bias = nn.Parameter(bias)
        self.epsilon = epsilon

    def forward(self, states: Tensor) -> Tensor:
        return functional.layer_norm(
            states, self.weight.shape, self.weight, self.bias, self.epsilon
        )


class Layer(nn.ModuleDict):
    def forward(self, states: Tensor, bias: Tensor, dropout: Dropout) -> Tensor:
        rows, heads, length, _ = bias.shape
        stacked = self["attend"](states).view(rows, length, 3, heads, -1).permute(2, 0, 3, 1, 4)
        query, key, value = stacked.reshape(3, rows * heads, length, -1).unbind()
        # PyTorch's fused attention has a slow backward pass on a CPU.
        scores = torch.baddbmm(bias.flatten(0, 1), query, key.mT, alpha=key.shape[-1] ** -0.5)
        attended = (scores.softmax(-1) @ value).view(rows, heads, length, -1).transpose(1, 2)
        update = self["merge"](attended.reshape_as(states))
        states = self["merge_norm"](_add(states, update, dropout))
        update = self["reduce"](functional.gelu(self["expand"](states)))
        result: Tensor = self["reduce_norm"](_add(states, update, dropout))
        return result


def _add(states: Tensor, update: Tensor, dropout: Dropout) -> Tensor:
    mask = dropout.mask(update)
    return states + update if mask is None else torch.addcmul(states, update, mask)


class Transformer(nn.Module):
    """Reads rows into which several windows are packed, each blind to the others."""

    positions: Tensor
    distance_bias: Tensor

    def __init__(self, shape: Shape, weights: Weights, rank: int, dropout: float) -> None:
        super().__init__()
        tensors = {name: torch.tensor(value) for name, value in weights.items()}
        has_bf16 = torch.cpu.get_capabilities().get("avx512_bf16", False)
        self.dtype = torch.bfloat16 if has_bf16 else torch.float32
        length = len(tensors["positions"])
        tensors.setdefault("distance_bias", torch.zeros(shape.heads, length, length))
        for name in ("positions", "distance_bias"):
            self.register_buffer(name, tensors[name], persistent=False)
        self.words = nn.Parameter(tensors["words"], requires_grad=False)
        self.cases = nn.Parameter(tensors["cases"])
        self.dropout = Dropout(dropout, self.dtype)

        def pair(name: str) -> tuple[Tensor, Tensor]:
            return tensors[f"{name}.weight"], tensors[f"{name}.bias"]

        def layer(prefix: str) -> Layer:
            norms = ("merge_norm", "reduce_norm")
            return Layer(
                {name: Linear(*pair(prefix + name), rank, self.dtype) for name in MATRICES}
                | {name: Norm(*pair(prefix + name), shape.epsilon) for name in norms}
            )

        self.input_norm = Norm(*pair("input_norm"), shape.epsilon)
        self.layers = nn.ModuleList(layer(f"layers.{index}.") for index in range(shape.layers))

    def freeze(self, layers: int) -> None:
        """Leave the embeddings and this many layers as they are, which spares a backward pass."""
        for part in self.cases, self.input_norm, self.layers[:layers]:
            part.requires_grad_(False)

    def forward(self, codes: Tensor, positions: Tensor) -> list[Tensor]:
        """Each layer's states, one row a piece. Position 0 begins a window."""
        segments = (positions == 0).cumsum(1)
        apart = (segments[:, None, :, None] != segments[:, None, None, :]) * -1e4
        length = codes.shape[1]
        bias = apart.to(self.dtype) + self.distance_bias[:, :length, :length].to(self.dtype)
        codes = codes.flatten()
        cases = functional.one_hot(codes % CASES, CASES).float() @ self.cases
        words = functional.embedding(codes // CASES, self.words, sparse=True)
        embedded = words + self.positions[positions.flatten()] + cases
        states = [self.input_norm(embedded).to(self.dtype)]
        for layer in self.layers:
            states.append(layer(states[-1], bias, self.dropout))
        return states[1:]
