"""Topic signatures: the words that go with each sense, learned from any corpus."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from polyseme.knowledge.signatures import SenseSignature, Signatures
    from polyseme.signatures.building import build
    from polyseme.signatures.comparison import cluster, similarity
    from polyseme.signatures.index import Index
    from polyseme.signatures.placing import Placed, Placement, place, place_many
    from polyseme.signatures.settings import Settings

__all__ = [
    "Index",
    "Placed",
    "Placement",
    "SenseSignature",
    "Settings",
    "Signatures",
    "build",
    "cluster",
    "place",
    "place_many",
    "similarity",
]

_MODULES = (
    "signatures.settings",
    "knowledge.signatures",
    "signatures.comparison",
    "signatures.placing",
    "signatures.building",
)


def __getattr__(name: str) -> Any:
    """Import on first use, so that the command's help loads no SciPy."""
    if name in __all__:
        modules = (import_module(f"polyseme.{module}") for module in _MODULES)
        return next(getattr(module, name) for module in modules if hasattr(module, name))
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
