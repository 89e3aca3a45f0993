"""Inducing a word's senses from raw text."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from polyseme.induction.descriptions import InducedSense
    from polyseme.induction.inducer import SenseInducer
    from polyseme.induction.uses import Use, find_uses

__all__ = ["InducedSense", "SenseInducer", "Use", "find_uses"]

_MODULES = {
    "InducedSense": "descriptions",
    "SenseInducer": "inducer",
    "Use": "uses",
    "find_uses": "uses",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that commands can list the methods without loading them."""
    if name in _MODULES:
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
