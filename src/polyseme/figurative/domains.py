"""The source and target domains of metaphors, and their image schemas."""

import tomllib
from functools import cache
from pathlib import Path

from polyseme.lexicon import Lexicon, Sense

_SCHEMA_OF_LINK = {
    link: schema
    for schema, links in {
        "container": "in into inside within out",
        "up-down": "up down over under above below beneath",
        "path": "through along across toward towards",
        "force": "against",
    }.items()
    for link in links.split()
}
# What a movement up or down says of each domain.
_BY_DIRECTION = {
    ("quantity", "up"): "more",
    ("quantity", "down"): "less",
    ("money", "up"): "more",
    ("money", "down"): "less",
    ("emotion", "up"): "happiness",
    ("emotion", "down"): "sadness",
}


class Domains:
    """Those of ``domains.toml``."""

    def __init__(self, lexicon: Lexicon) -> None:
        table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
        self._arrays = lexicon.arrays
        self._files: dict[str, str] = table["files"]
        self._schemas = {name: each.get("schema") for name, each in table["source"].items()}
        sources, targets = (_listed(lexicon, table[side]) for side in ("source", "target"))
        self._source_words = {self._entry(sense): name for sense, name in sources.items()}
        self._sources = {sense.synset.index: name for sense, name in sources.items()}
        self._targets = {sense.synset.index: name for sense, name in targets.items()}

    def source(self, sense: Sense) -> str | None:
        return self._source_words.get(self._entry(sense)) or self._nearest(self._sources, sense)

    def lists(self, sense: Sense) -> bool:
        """Whether a source has this very word."""
        return self._entry(sense) in self._source_words

    def target(self, sense: Sense) -> str | None:
        return self._nearest(self._targets, sense)

    def broad(self, sense: Sense) -> str:
        """For a sense that is in no listed domain."""
        return self._files.get(sense.supersense) or sense.supersense.partition(".")[2]

    def schema(self, source: str | None, link: str = "") -> str | None:
        """That of a source domain. A motion takes its schema from a preposition or particle."""
        own: str | None = self._schemas.get(source)
        is_motion = source in (None, "journey", "motion", "holding", "contact")
        return _SCHEMA_OF_LINK.get(link, own) if is_motion else own

    def _entry(self, sense: Sense) -> int:
        return int(self._arrays.sense_entry[sense.index])

    def _nearest(self, names: dict[int, str], sense: Sense) -> str | None:
        own = slice(*self._arrays.ancestor_start[sense.synset.index :][:2])
        above = self._arrays.ancestor_distance[own].tolist(), self._arrays.ancestor[own].tolist()
        named = [(steps, names[at]) for steps, at in zip(*above, strict=True) if at in names]
        return min(named)[1] if named else None


def directed(target: str, source: str) -> str:
    """The target of "prices rose" is "more", and that of "her spirits sank" is "sadness"."""
    return _BY_DIRECTION.get((target, source), target)


@cache
def domains_in(lexicon: Lexicon) -> Domains:
    return Domains(lexicon)


def _listed(lexicon: Lexicon, domains: dict[str, dict[str, str]]) -> dict[Sense, str]:
    listed = {}
    for name, words in domains.items():
        for pos in "nv":
            for lemma, _, rank in (word.partition("#") for word in words.get(pos, "").split()):
                own = [sense for sense in lexicon.senses(lemma, pos) if sense.lemma == lemma]
                listed[own[int(rank or 1) - 1]] = name
    return listed
