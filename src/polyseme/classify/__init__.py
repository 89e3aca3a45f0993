"""Classifying documents by their concepts, saying what they are about, and expanding queries."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from polyseme.classify.about import About, about_text, about_texts
    from polyseme.classify.default import ConceptClassifier
    from polyseme.classify.expand import Expansion, expand_queries, expand_query
    from polyseme.classify.explanations import Reason
    from polyseme.classify.generative import GenerativeClassifier
    from polyseme.classify.saved import load_classifier
    from polyseme.classify.statistics import concept_statistics
    from polyseme.classify.tree import Level, accuracy_by_level, hierarchical_f1
    from polyseme.classify.vectorizer import ConceptVectorizer, LinearClassifier

__all__ = [
    "About",
    "ConceptClassifier",
    "ConceptVectorizer",
    "Expansion",
    "GenerativeClassifier",
    "Level",
    "LinearClassifier",
    "Reason",
    "about_text",
    "about_texts",
    "accuracy_by_level",
    "concept_statistics",
    "expand_queries",
    "expand_query",
    "hierarchical_f1",
    "load_classifier",
]

# Those that need scikit-learn come last, so that the others' users never wait for it.
_MODULES = (
    "tree", "expand", "about", "statistics",
    "explanations", "vectorizer", "generative", "default", "saved",
)  # fmt: skip


def __getattr__(name: str) -> Any:
    if name in __all__:
        modules = (import_module(f"{__name__}.{module}") for module in _MODULES)
        return next(getattr(module, name) for module in modules if hasattr(module, name))
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
