"""Training, fine-tuning and export. The only part of Polyseme that needs PyTorch."""

from importlib.util import find_spec

from polyseme.errors import MissingExtraError

if find_spec("torch") is None:
    raise MissingExtraError("train")

from polyseme.training.recipes import RECIPES, Recipe
from polyseme.training.runs import fine_tune, train

__all__ = ["RECIPES", "Recipe", "fine_tune", "train"]
