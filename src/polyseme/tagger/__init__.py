"""Tagging text with senses."""

from polyseme.tagger.choose import Choice
from polyseme.tagger.tagger import Tagger, tag

__all__ = ["Choice", "Tagger", "tag"]
