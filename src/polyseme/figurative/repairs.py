"""What a metonymy stands for: a word that is related to the noun and suits its predicate."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.figurative.clashes import senses_of, usual_noun
from polyseme.figurative.classes import Class, classes_in
from polyseme.figurative.grounds import definition_words
from polyseme.figurative.patterns import PATTERNS, Pattern
from polyseme.knowledge.conceptnet import ConceptNet
from polyseme.knowledge.preferences import shipped_preferences
from polyseme.lexicon import Lexicon, Sense

_INHERITED_LEVELS = 3
_MOST_ASSERTIONS = 12
_VAGUE = frozenset(
    """
    beverage food liquid drink meal dinner person people someone group thing part device writing
    work organization member sensation body
    """.split()  # noqa: SIM905
)
_USUAL_SHARE = 0.2
# The predicate alone can say what is boiled or parked, but not who is in a room.
_FROM_PREDICATE = "container-for-contents", "possessor-for-possessed", "producer-for-product"


class Repair(NamedTuple):
    meant: str
    evidence: str
    """Where the word came from."""


@lru_cache(16_384)
def repair(
    name: str, noun: Sense | None, verb: Sense | None, net: ConceptNet | None
) -> Repair | None:
    """The best word for the named pattern. `noun` is in its literal sense."""
    pattern = PATTERNS[name]
    linked: dict[str, Counter[str]] = {}
    if noun:
        linked["WordNet's relations"] = Counter(_related(noun, pattern))
        if name != "part-for-whole":  # A part's gloss names its own parts too.
            linked["WordNet's glosses"] = Counter(_glossed(noun, pattern))
        if net:
            linked["ConceptNet"] = Counter(_asserted(noun, pattern, net))
    preferred = Counter(_preferred(verb, pattern) if verb else ())
    usual = _USUAL_SHARE * preferred.total() if name in _FROM_PREDICATE else math.inf
    words = {word for words in linked.values() for word in words}
    suits = Counter({word: n for word, n in preferred.items() if word in words or n >= usual})
    found = linked | {"the predicate's preferences": suits}
    scores = defaultdict[str, float](float)
    for counts in found.values():
        for word, count in counts.items():
            # A thing has many parts, and only the predicate can choose one.
            if word not in _VAGUE and (name != "whole-for-part" or word in suits):
                scores[word] += math.log2(1 + count)
    scores.pop(noun.lemma if noun else "", None)
    if not scores:
        return None
    best = max(scores, key=scores.__getitem__)
    evidence = " and ".join(source for source, counts in found.items() if best in counts)
    return Repair(best.replace("_", " "), evidence)


def _related(noun: Sense, pattern: Pattern) -> Iterator[str]:
    """A thing has its hypernyms' parts and wholes too."""
    classes = classes_in(noun.lexicon).of_sense
    for relation in pattern.relations:
        others = list(noun.related(relation)) if relation == "derivation" else []
        if relation != "derivation":
            kinds = noun.synset, *noun.synset.closure("broader")[:_INHERITED_LEVELS]
            others = [other.senses[0] for kind in kinds for other in kind.closure(relation)]
        fitting = (other for other in others if classes[other.index] in pattern.stands_for)
        yield from (other.lemma.rpartition("_")[2] for other in fitting)


def _glossed(noun: Sense, pattern: Pattern) -> Iterator[str]:
    """From its definition, and from its kinds' names or, for a name, its classes' definitions."""
    words = definition_words(noun)
    for kind in noun.synset.instance_hypernyms:
        words += definition_words(kind.senses[0])
    if Class.LIQUID in pattern.stands_for:
        words += (kind.lemmas[0].partition("_")[0] for kind in noun.synset.hyponyms)
    return _fitting(noun.lexicon, words, pattern)


def _asserted(noun: Sense, pattern: Pattern, net: ConceptNet) -> Iterator[str]:
    for relation in pattern.assertions:
        terms = net.related(noun.lemma, relation.lstrip("~"), inverse=relation[0] == "~")
        yield from _fitting(noun.lexicon, list(terms)[:_MOST_ASSERTIONS], pattern)


def _preferred(verb: Sense, pattern: Pattern) -> Iterator[str]:
    """The nouns that were seen with the verb in any sense, and those of its own gloss."""
    lexicon = verb.lexicon
    verbs, nouns = _uses(lexicon)
    own = senses_of(lexicon, int(lexicon.arrays.sense_entry[verb.index]))
    seen = nouns[slice(*verbs.searchsorted([own[0].index, own[-1].index + 1]))]
    fitting = seen[np.isin(classes_in(lexicon).of_sense[seen], list(pattern.stands_for))]
    yield from (Sense(lexicon, sense).lemma for sense in fitting.tolist())
    words = [word for sense in own for word in definition_words(sense)]
    words += " ".join(verb.examples).lower().split()
    yield from _fitting(lexicon, words, pattern)


def _fitting(lexicon: Lexicon, words: list[str], pattern: Pattern) -> Iterator[str]:
    """The lemma of each word that is usually a noun of a class that the pattern stands for."""
    classes = classes_in(lexicon).of_sense
    for word in words:
        if (usual := usual_noun(lexicon, word)) and classes[usual.index] in pattern.stands_for:
            yield usual.lemma


@cache
def _uses(lexicon: Lexicon) -> tuple[NDArray[np.integer], NDArray[np.integer]]:
    """Verbs' senses in order, and the noun's sense in each use."""
    uses = shipped_preferences(lexicon).uses
    verbs, _, nouns = np.ascontiguousarray(uses[uses[:, 0].argsort(kind="stable")].T)
    return verbs, nouns
