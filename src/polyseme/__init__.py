"""Polyseme says what each word of a text means."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from polyseme.errors import InputError, NotFoundError, PolysemeError, ResourceError

if TYPE_CHECKING:
    from polyseme.corpora.wordnets import wordnet
    from polyseme.lexicon import Lexicon, Sense, Synset
    from polyseme.tagger import Choice, Tagger, tag
    from polyseme.text.document import Document, Name, Word
    from polyseme.text.passage import Passage, Token

__all__ = [
    "Choice",
    "Document",
    "InputError",
    "Lexicon",
    "Name",
    "NotFoundError",
    "Passage",
    "PolysemeError",
    "ResourceError",
    "Sense",
    "Synset",
    "Tagger",
    "Token",
    "Word",
    "tag",
    "wordnet",
]

_MODULES = ("corpora.wordnets", "lexicon", "text.passage", "text.document", "tagger")


def __getattr__(name: str) -> Any:
    """Import on first use, so that importing the package costs nothing."""
    if name == "__version__":
        return import_module("importlib.metadata").version("polyseme")
    if name in __all__:
        modules = (import_module(f"polyseme.{module}") for module in _MODULES)
        globals()[name] = next(getattr(module, name) for module in modules if hasattr(module, name))
        return globals()[name]
    raise AttributeError(f"module 'polyseme' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
