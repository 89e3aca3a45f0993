"""What two meanings have in common, and what sets them apart."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from polyseme.corpora.conceptnet import term_of
from polyseme.knowledge.conceptnet import ConceptNet
from polyseme.knowledge.conceptnet_senses import guess_senses, is_common_sense
from polyseme.lexicon import Lexicon, Synset, similarity_matrix

# A synset has its hypernyms' features too.
_WORDNET = {
    "part_meronym": "has",
    "member_meronym": "has member",
    "substance_meronym": "made of",
    "part_holonym": "part of",
    "member_holonym": "member of",
    "substance_holonym": "used to make",
    "attribute": "attribute",
    "entailment": "entails",
    "cause": "causes",
    "pertainym": "pertains to",
    "topic_domain": "topic",
}
_CONCEPTNET = {
    "IsA": "is a",
    "InstanceOf": "is a",
    "HasA": "has",
    "NotIsA": "is not a",
    "NotHasA": "has no",
    "HasProperty": "is",
    "NotHasProperty": "is not",
    "NotDesires": "does not desire",
    "AtLocation": "found at",
    "ReceivesAction": "can be",
}
# How much likeness counts against frequency, in choosing the senses of two words.
_LIKENESS_POWER = 12
_LEAST_LIKENESS = 0.05


class Feature(NamedTuple):
    """That something "is a" feline, or "has" a paw."""

    relation: str
    value: str
    synset: Synset | None = None
    """The value's meaning. A feature from ConceptNet has none."""


class Contrast(NamedTuple):
    first: Synset
    second: Synset
    shared: list[Feature]
    only_first: list[Feature]
    only_second: list[Feature]


def contrast(first: Synset, second: Synset, net: ConceptNet | None = None) -> Contrast:
    """The features that both have, and those that are recorded for only one."""
    ones, others = features(first, net), features(second, net)
    in_first, in_second = _implied(first, ones), _implied(second, others)
    shared = [feature for feature in ones if in_second.has(feature)]
    listed = _Holder(shared)
    shared += [feature for feature in others if in_first.has(feature) and not listed.has(feature)]
    only_first = [feature for feature in ones if not in_second.has(feature)]
    only_second = [feature for feature in others if not in_first.has(feature)]
    return Contrast(first, second, shared, only_first, only_second)


def likeliest_pair(
    lexicon: Lexicon, first: str, second: str, pos: str | None = None
) -> tuple[Synset, Synset]:
    """The senses that someone comparing two words would mean: alike, and in common use.

    The most similar pair often is not that. For "cat" and "tiger" it has the "big cat".
    """
    ones, others = lexicon.find(first, pos), lexicon.find(second, pos)
    likeness = similarity_matrix(ones, others, "wu-palmer").clip(_LEAST_LIKENESS)
    likeness *= 1 + np.equal.outer([one.pos for one in ones], [other.pos for other in others])
    counts = np.outer([one.count + 1 for one in ones], [other.count + 1 for other in others])
    row, column = divmod(int((likeness**_LIKENESS_POWER * counts).argmax()), len(others))
    return ones[row].synset, others[column].synset


def features(synset: Synset, net: ConceptNet | None = None) -> list[Feature]:
    """The wordnet's, nearest first, and then what ConceptNet adds, strongest first."""
    # An adjective's head is to it what a hypernym is to a noun.
    kinds = synset.similar_to if synset.is_satellite else synset.closure("broader")
    found = [_feature("is a", kind) for kind in kinds]
    for relation, name in _WORDNET.items():
        values = (value for each in (synset, *kinds) for value in each.related(relation))
        found += [_feature(name, value) for value in values]
    known = _Holder([_feature("is a", synset), *found])
    added = (feature for feature in _asserted(synset, net) if not known.has(feature)) if net else ()
    return list(dict.fromkeys([*found, *added]))


def _feature(relation: str, value: Synset) -> Feature:
    return Feature(relation, value.name.replace("_", " "), value)


def _implied(synset: Synset, stated: list[Feature]) -> "_Holder":
    """A thing is also one of its own kind, and has its parts' parts."""
    parts = (each.synset for each in stated if each.relation == "has" and each.synset)
    inner = (_feature("has", each) for part in parts for each in part.closure("part_meronym"))
    return _Holder([_feature("is a", synset), *stated, *inner])


def _asserted(synset: Synset, net: ConceptNet) -> Iterator[Feature]:
    """What ConceptNet says of the synset's words, where they seem to have this sense."""
    language = synset.lexicon.language
    for term in dict.fromkeys(term_of(lemma, language) for lemma in synset.lemmas):
        about = [
            each
            for each in net.assertions(term, language=language)
            if is_common_sense(each) and each.start_language == each.end_language
        ]
        for guess in guess_senses(synset.lexicon, about, only=[term]):
            for at in guess.assertions[guess.synsets == synset.index]:
                if (each := about[at]).start == term:
                    yield Feature(_CONCEPTNET.get(each.relation, _spaced(each.relation)), each.end)


def _spaced(relation: str) -> str:
    return "".join(f" {letter.lower()}" if letter.isupper() else letter for letter in relation)[1:]


class _Holder:
    """Some features. Two from the wordnet match by synset, and any others by their words."""

    def __init__(self, held: Sequence[Feature]) -> None:
        self._held = set(held)
        self._words = {word for feature in held for word in _words(feature)}

    def has(self, feature: Feature) -> bool:
        if feature.synset is None:
            return feature in self._words
        return feature in self._held or not self._held.isdisjoint(_words(feature))


def _words(feature: Feature) -> list[Feature]:
    if (synset := feature.synset) is None:
        return [feature]
    terms = (term_of(lemma, synset.lexicon.language) for lemma in synset.lemmas)
    return [Feature(feature.relation, term) for term in terms]
