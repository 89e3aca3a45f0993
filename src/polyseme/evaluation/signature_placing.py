"""Hiding nouns from WordNet, and seeing whether their signatures put them back."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from polyseme.knowledge.signatures import Signatures
from polyseme.lexicon import Sense, Synset
from polyseme.signatures import counting
from polyseme.signatures.building import find_examples, senses_of
from polyseme.signatures.corpus import Corpus
from polyseme.signatures.placing import place_many
from polyseme.signatures.settings import Settings

FEWEST_USES = 10
TOP = 10


class Outcome(NamedTuple):
    sense: Sense
    placed: bool
    """Whether a true parent or grandparent is among the top synsets."""
    guessed: bool
    """The same for a control: the synsets that are right for most of the hidden nouns."""


def choose_hidden(corpus: Corpus, count: int, *, development: bool = False) -> list[Sense]:
    """Random nouns with one sense, no hyponyms and enough uses, each of another synset.

    Half of all synsets, those with odd indices, are for development and are never scored.
    """
    lexicon = corpus.lexicon
    nouns = senses_of(lexicon, None)
    nouns = nouns[lexicon.arrays.sense_synset[nouns] % 2 == development]
    chosen: dict[Synset, Sense] = {}
    for index in np.random.default_rng(0).permutation(nouns).tolist():
        sense = Sense(lexicon, index)
        if corpus.ambiguity(sense.lemma) == 1 and not sense.synset.related("narrower"):
            (uses,) = corpus.uses([corpus.forms(lexicon.arrays.sense_entry.item(index))])
            if len(uses) >= FEWEST_USES:
                chosen.setdefault(sense.synset, sense)
                if len(chosen) == count:
                    break
    return list(chosen.values())


def signatures_without(corpus: Corpus, hidden: Collection[Sense]) -> Signatures:
    """Every noun's signature from relatives, as if the hidden senses' synsets did not exist."""
    senses, synsets = senses_of(corpus.lexicon, None), [sense.synset.index for sense in hidden]
    settings = Settings(source="relatives")  # The tagger has seen the hidden nouns.
    examples = find_examples(corpus, senses, settings, hidden=synsets)
    return counting.Counter(corpus, senses, examples).signatures(settings)


def place_hidden(corpus: Corpus, signatures: Signatures, hidden: Sequence[Sense]) -> list[Outcome]:
    truths = [_above(sense.synset) for sense in hidden]
    commonest = Counter(synset for truth in truths for synset in truth).most_common(TOP)
    answers = place_many(signatures, [sense.lemma for sense in hidden], TOP, corpus.index)
    return [
        Outcome(
            sense,
            any(placement.synset in truth for placement in answer.placements),
            any(synset in truth for synset, _ in commonest),
        )
        for sense, truth, answer in zip(hidden, truths, answers, strict=True)
    ]


def _above(synset: Synset) -> tuple[Synset, ...]:
    parents = synset.related("broader")
    return tuple(dict.fromkeys([*parents, *(g for p in parents for g in p.related("broader"))]))
