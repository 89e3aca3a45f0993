"""Metonymy, metaphor and simile in raw text."""

from polyseme.figurative.finder import FigureFinder, count_mappings, find_figures
from polyseme.text.figures import FigurativeDocument, Figure

__all__ = ["FigurativeDocument", "Figure", "FigureFinder", "count_mappings", "find_figures"]
