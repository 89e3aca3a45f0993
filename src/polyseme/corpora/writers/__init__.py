"""Writers of results. Each yields text in chunks, so no output is ever whole in memory."""

from polyseme.corpora.writers.formats import OutputFormat, render

__all__ = ["OutputFormat", "render"]
