"""The schema.org type of a noun or a name."""

import tomllib
from functools import cache, lru_cache
from pathlib import Path

from polyseme.lexicon.inventory import wordnet
from polyseme.lexicon.senses import Sense, Synset

NAME_TYPES = {"person": "Person", "group": "Organization", "location": "Place"}
"""The type of each kind of `Name`."""


def schema_type(meaning: Sense | Synset) -> str | None:
    """For a noun, the type of its nearest hypernym that has one, or else "Thing".

    In another wordnet, the nearest synset that has a counterpart in WordNet 3.0 decides.
    """
    synset = meaning.synset if isinstance(meaning, Sense) else meaning
    return _noun_type(synset) if synset.pos == "n" else None


@lru_cache(1 << 15)
def _noun_type(synset: Synset) -> str:
    types, lineage = _types(), (synset, *synset.closure("broader"))
    if not synset.lexicon.is_wordnet:
        linked = (english for each in lineage for english in each.counterparts(wordnet()))
        return next(map(_noun_type, linked), "Thing")
    return next((types[each] for each in lineage if each in types), "Thing")


@cache
def _types() -> dict[Synset, str]:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {wordnet().sense(key).synset: name for name, keys in table.items() for key in keys}
