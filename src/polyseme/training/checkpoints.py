"""A run's weights, optimisers' state and step in one safetensors file."""

from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch.optim import Optimizer


def save_checkpoint(
    path: Path, network: torch.nn.Module, optimisers: Sequence[Optimizer], step: int
) -> None:
    tensors = {f"network/{name}": value for name, value in _moving(network).items()}
    for number, optimiser in enumerate(optimisers):
        for index, state in optimiser.state_dict()["state"].items():
            tensors |= {f"optimiser{number}/{index}/{name}": value for name, value in state.items()}
    save_file({**tensors, "step": torch.tensor(step)}, path)


def load_checkpoint(path: Path, network: torch.nn.Module, optimisers: Sequence[Optimizer]) -> int:
    """Restore them all, and return the number of steps already taken."""
    tensors = load_file(path)
    moving = {name: tensors[f"network/{name}"] for name in _moving(network)}
    network.load_state_dict(moving, strict=False)
    for number, optimiser in enumerate(optimisers):
        state: dict[int, dict[str, torch.Tensor]] = {}
        for key, value in tensors.items():
            if key.startswith(f"optimiser{number}/"):
                _, index, name = key.split("/")
                state.setdefault(int(index), {})[name] = value
        optimiser.load_state_dict({**optimiser.state_dict(), "state": state})
    return int(tensors["step"])


def _moving(network: torch.nn.Module) -> dict[str, torch.Tensor]:
    return {name: value.data for name, value in network.named_parameters() if value.requires_grad}
