"""Rebuilding the tables in `knowledge/` that come from tagging text."""
