"""The fixed list of topics that `about` compares a text with, each within a broad domain."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from polyseme.classify.about_concepts import ConceptBag, Floats, concept_vectors, unit
from polyseme.classify.reader import Reader
from polyseme.encoder.model import Model, Vectors
from polyseme.lexicon import Sense

TABLE = Path(__file__).with_suffix(".tsv")

# All were set on development texts; see benchmarks/about.py.
_CONCEPTS_SHARE = 0.3
_OWN_CONCEPT_WEIGHT = 0.5
_TEMPERATURE = 0.06
_NO_TOPIC = 0.25


@dataclass(frozen=True)
class Topics:
    senses: list[Sense]
    domains: list[str]
    """Each topic's. A domain's first topic is its own concept."""
    embeddings: Vectors
    """Of each topic's typical sentence."""
    centres: Vectors
    """Of that sentence's concepts and the topic's own."""

    def probabilities(self, bag: ConceptBag) -> Floats:
        """Each topic's. What they leave of 1 is the probability that none fits."""
        by_text = np.einsum("ij,j->i", self.embeddings, bag.reading.vector)
        by_concepts = np.einsum("ij,j->i", self.centres, bag.centre)
        fit = (1 - _CONCEPTS_SHARE) * by_text + _CONCEPTS_SHARE * by_concepts
        odds: Floats = np.exp((fit - fit.mean() - _NO_TOPIC) / _TEMPERATURE, dtype=np.float64)
        return odds / (1 + float(odds.sum()))

    def theme(self, probabilities: Floats) -> Vectors:
        """Where a mix of topics lies among the concepts."""
        return unit(np.einsum("i,ij->j", probabilities, self.centres))


@lru_cache(4)
def load_topics(name: str | Path, model: Model) -> Topics:
    """The table as the model called `name` reads it, which is cached on disk."""
    lines = TABLE.read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    domains, keys, sentences = zip(*rows, strict=True)
    senses = [model.lexicon.sense(key) for key in keys]
    readings = Reader(model=name).read(sentences)
    own = concept_vectors(model, np.array([sense.synset.index for sense in senses]))
    centres = _OWN_CONCEPT_WEIGHT * own + [ConceptBag(each, model).centre for each in readings]
    embeddings = np.array([each.vector for each in readings])
    return Topics(senses, list(domains), embeddings, unit(centres - centres.mean(0)))
