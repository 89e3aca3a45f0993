"""Training, fine-tuning and export. The only part of Polyseme that needs PyTorch."""

from importlib.util import find_spec

from polyseme.errors import MissingExtraError

if find_spec("torch") is None:
    raise MissingExtraError("train")

from polyseme.training.recipes import RECIPES, Recipe
from polyseme.training.runs import FINE_TUNING_EPOCHS, fine_tune, train

__all__ = ["FINE_TUNING_EPOCHS", "RECIPES", "Recipe", "fine_tune", "train"]
