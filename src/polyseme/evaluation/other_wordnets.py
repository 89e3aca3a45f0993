"""Gold labels in the terms of a wordnet other than WordNet 3.0."""

from contextlib import suppress
from dataclasses import replace

from polyseme.errors import InputError, NotFoundError
from polyseme.evaluation.benchmark import Benchmark, Example
from polyseme.lexicon import Lexicon, Sense, Synset, wordnet


def converted(benchmark: Benchmark, lexicon: Lexicon) -> Benchmark:
    """With the labels that the tagger gives, less the targets whose keys have no counterpart.

    A synset that `lexicon` has no word for stays, and counts as a miss.
    """
    examples = []
    for passage, targets in benchmark.examples:
        labels = ([label for key in t.keys for label in _labels(key, lexicon)] for t in targets)
        pairs = zip(targets, labels, strict=True)
        kept = [target._replace(keys=tuple(own)) for target, own in pairs if own or not target.keys]
        examples.append(Example(passage, kept))
    if not any(example.targets for example in examples):
        raise InputError(f"no key of {benchmark.path} has a counterpart in {lexicon.name}")
    return replace(benchmark, examples=examples)


def senses_of(label: str, lemma: str | None, lexicon: Lexicon) -> list[Sense]:
    """The sense that a key stands for, or the lemma's sense in a synset."""
    if "%" in label:
        index = lexicon.sense_index(label)
        return [] if index is None else [Sense(lexicon, index)]
    return [sense for sense in lexicon.senses(lemma or "") if sense.label == label]


def _labels(key: str, lexicon: Lexicon) -> list[str]:
    if "%" not in key:
        synset = lexicon.synset_index(key)
        senses = () if synset is None else Synset(lexicon, synset).senses
        return list({sense.label: None for sense in senses}) or [key]
    for source in lexicon, wordnet():
        with suppress(NotFoundError):
            return [source.sense(key).convert(lexicon).label]
    return []
