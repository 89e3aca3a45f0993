"""The table that `selectional` uses by default."""

from pathlib import Path

from polyseme.lexicon import wordnet
from polyseme.methods.selectional import Selectional
from polyseme.tables.texts import definitions, openings


def build_preferences(path: str | Path, model: str | Path = "default") -> None:
    """Write what `Selectional.fit` learns from Wikipedia's openings and WordNet's definitions."""
    preferences = Selectional().fit(openings() + definitions(wordnet()), model).preferences
    assert preferences is not None
    preferences.write(Path(path))
