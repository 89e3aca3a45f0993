"""Ways to score a word's candidate senses. Ranking, ties and fallback are the tagger's business."""

from typing import Any

from polyseme.methods.base import Evidence, Method
from polyseme.methods.registry import METHODS, find_method, method_class

__all__ = ["METHODS", "Evidence", "Method", "find_method"]


def __getattr__(name: str) -> Any:
    """Each method's class, imported on first use."""
    for method, place in METHODS.items():
        if place.endswith(f".{name}"):
            return method_class(method)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
