"""Which optimiser moves which weights, and how fast."""

import torch
from torch.optim import Optimizer

from polyseme.training.network import Network
from polyseme.training.recipes import Recipe

_DECAY = 0.01
# A few times a piece's usual squared gradient, so that one sighting moves it only a little.
_FIRST_ACCUMULATOR = 1e-6


def optimisers(network: Network, recipe: Recipe) -> list[Optimizer]:
    """Each at its peak learning rate."""
    named = dict(network.named_parameters())
    words = named.pop("encoder.words").requires_grad_(recipe.word_learning_rate > 0)
    quick = [named.pop("prior"), named.pop("mix")]
    heads = [named.pop(name) for name in list(named) if not name.startswith("encoder.")]
    heads.append(named.pop("encoder.cases"))
    chosen: list[Optimizer] = []
    if rate := recipe.muon_learning_rate:
        matrices = [named.pop(name) for name in list(named) if named[name].ndim == 2]
        chosen.append(torch.optim.Muon(matrices, rate, _DECAY, 0.9, adjust_lr_fn="match_rms_adamw"))
    if rate := recipe.word_learning_rate:
        chosen.append(
            torch.optim.Adagrad([words], rate, initial_accumulator_value=_FIRST_ACCUMULATOR)
        )
    groups = [
        {"params": list(named.values()), "lr": recipe.learning_rate},
        {"params": heads, "lr": recipe.head_learning_rate},
        {"params": quick, "lr": 10 * recipe.head_learning_rate},
    ]
    return [torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=_DECAY, fused=True), *chosen]
