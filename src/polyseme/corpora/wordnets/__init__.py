"""Wordnets by name, path or language: found, read, compiled once and cached."""

from polyseme.corpora.wordnets.cache import WordnetName, named_or_of_language, wordnet

__all__ = ["WordnetName", "named_or_of_language", "wordnet"]
