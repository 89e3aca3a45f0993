"""Metonymy, metaphor and simile in raw text."""
