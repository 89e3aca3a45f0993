"""Writing a trained network as a model folder."""

import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.numpy import save

from polyseme.encoder.base import Shape, Weights
from polyseme.encoder.folder import ADAPTER, GRAPH, HEADS, SENSES, TOKENIZER, Settings
from polyseme.encoder.graph import Ranges, quantise, write_graph
from polyseme.encoder.session import Codes
from polyseme.training.network import Network
from polyseme.training.transformer import Linear


@torch.no_grad()
def export(
    network: Network, settings: Settings, tokenizer: Path, folder: Path, samples: Sequence[Codes]
) -> None:
    """Write into an existing folder: an adapter if the network has one, else the whole encoder."""
    network.eval()
    senses = network.senses.quantised()
    if settings.senses_of is None:
        np.save(folder / SENSES, senses.packed)
    heads: dict[str, Any] = {
        n: w.detach().half().numpy() for n, w in network.senses.definition_weights().items()
    }
    np.savez(folder / HEADS, step=senses.step, lowest=senses.lowest, **heads)

    trained = {
        name.removeprefix("encoder."): value.numpy()
        for name, value in network.state_dict().items()
        if not name.startswith(("senses.", "prior"))
    }
    if any(name.endswith(".up") for name in trained):
        del trained["words"]
        (folder / ADAPTER).write_bytes(save(_adapter(trained)))
    else:
        frozen = {
            name: value.numpy() for name, value in network.encoder.named_buffers(recurse=False)
        }
        if not frozen["distance_bias"].any():
            del frozen["distance_bias"]
        shape = Shape(settings.layers, settings.heads, settings.epsilon)
        write_graph(shape, frozen | trained, folder / GRAPH, _ranges(network, samples))
        shutil.copyfile(tokenizer, folder / TOKENIZER)
    settings.write(folder)


def _ranges(network: Network, samples: Sequence[Codes]) -> Ranges:
    """What reaches each matrix while the network reads these windows."""
    ranges: dict[str, tuple[float, float]] = {}

    def widen(name: str, _: torch.nn.Module, inputs: tuple[torch.Tensor]) -> None:
        lowest, highest = ranges.get(name, (0.0, 0.0))
        ranges[name] = min(lowest, inputs[0].min().item()), max(highest, inputs[0].max().item())

    maps = {n: m for n, m in network.encoder.named_modules() if isinstance(m, Linear)}
    with ExitStack() as hooks:
        for name, module in (*maps.items(), ("output", network.output)):
            hooks.enter_context(module.register_forward_pre_hook(partial(widen, name)))
        for codes in samples:
            row = torch.tensor(codes).long()[None]
            network.outputs(network.encoder(row, torch.arange(len(codes))[None]))
    return ranges


def _adapter(trained: Weights) -> dict[str, NDArray[np.generic]]:
    """The low-rank factors in eight bits, each with a row for each rank."""
    stored: dict[str, NDArray[np.generic]] = dict(trained)
    for name, value in trained.items():
        if name.endswith((".up", ".down")):
            rows = np.ascontiguousarray(value.T if name.endswith(".up") else value)
            stored[name], stored[f"{name}.scale"] = quantise(rows, 127)
    return stored
