"""What a text is about, with no training: its domains and its salient concepts."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import tee
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from polyseme.analysis.analyser import Analyser, Progress
from polyseme.classify.about_concepts import ConceptBag, Floats
from polyseme.classify.about_topics import Topics, load_topics
from polyseme.classify.readings import read_with_each
from polyseme.errors import InputError
from polyseme.lexicon import POS, Sense, Synset
from polyseme.methods.neural import Neural
from polyseme.tagger.targets import Text, passage_of, several
from polyseme.text.passage import Passage

_MOST_DOMAINS = 3
_LEAST_DOMAIN, _LEAST_TOPIC = 0.15, 0.35
# As a share of the strongest, for concepts and for words given as evidence.
_LEAST_SHARE = 0.15
_MOST_WORDS = 5
# The cosine above which a concept counts as evidence of a topic.
_RELATED = 0.2


class Subject(NamedTuple):
    """A domain or a concept."""

    name: str
    synset: Synset
    score: float
    """From 0 to 1: a domain's probability, or a concept's salience beside the text's greatest."""
    named: bool
    """Whether the text itself has a word for it."""
    words: tuple[str, ...]
    """A few of the text's words: those that name a concept, or else those that point to it."""


@dataclass(frozen=True)
class About:
    passage: Passage
    domains: tuple[Subject, ...]
    """Up to three, likeliest first. A text that fits no domain has none."""
    concepts: tuple[Subject, ...]
    """The most salient first."""


def about_text(text: Text, *, top: int = 10, model: str | Path = "default") -> About:
    """The domains of one text, and up to `top` concepts."""
    (found,) = about_texts([text], top=top, model=model)
    return found


def about_texts(
    texts: Iterable[Text],
    *,
    top: int = 10,
    model: str | Path = "default",
    threads: int | None = None,
    progress: Progress | None = None,
) -> Iterator[About]:
    """`about_text` for many, lazily and in order. `progress` gets counts of characters."""
    if not isinstance(top, int) or top < 0:
        raise InputError(f"top must be a whole number from 0, not {top!r}")
    passages, to_read = tee(map(passage_of, several(texts)))
    analyser = Analyser.of(model)
    loaded = analyser.load_model()
    topics = load_topics(model, loaded)
    readings = read_with_each((p.text for p in to_read), [Neural()], analyser, threads, progress)
    return (
        _about(passage, ConceptBag(reading, loaded), topics, top)
        for passage, (reading,) in zip(passages, readings, strict=True)
    )


def _about(passage: Passage, bag: ConceptBag, topics: Topics, top: int) -> About:
    if not len(bag.synsets):
        return About(passage, (), ())
    probabilities = topics.probabilities(bag)
    domains = tuple(_domains(bag, topics, probabilities))
    saliences = bag.saliences(topics.theme(probabilities))
    saliences /= saliences.max()
    found = [
        *_named(bag, saliences, top),
        *_likely_topics(bag, topics, probabilities),
        *_implied(bag, saliences, top),
    ]
    concepts: dict[Synset, Subject] = {}
    for concept in sorted(found, key=attrgetter("score"), reverse=True):
        if concept.named or concept.synset not in (domain.synset for domain in domains):
            concepts.setdefault(concept.synset, concept)
    return About(passage, domains, tuple(concepts.values())[:top])


def _domains(bag: ConceptBag, topics: Topics, probabilities: Floats) -> Iterator[Subject]:
    totals: Counter[str] = Counter()
    for domain, probability in zip(topics.domains, probabilities.tolist(), strict=True):
        totals[domain] += probability
    for domain, total in totals.most_common(_MOST_DOMAINS):
        if total >= _LEAST_DOMAIN:
            own = np.array(topics.domains) == domain
            synset = topics.senses[own.argmax()].synset
            words = _evidence(bag, topics.theme(probabilities * own))
            yield Subject(domain, synset, total, synset.index in bag.synsets, words)


def _likely_topics(bag: ConceptBag, topics: Topics, probabilities: Floats) -> Iterator[Subject]:
    for topic in np.flatnonzero(probabilities >= _LEAST_TOPIC).tolist():
        sense, score = topics.senses[topic], float(probabilities[topic])
        naming = np.flatnonzero(bag.synsets == sense.synset.index).tolist()
        words = _words(bag, naming) or _evidence(bag, topics.centres[topic])
        yield Subject(_name(sense), sense.synset, score, len(naming) > 0, words)


def _named(bag: ConceptBag, saliences: Floats, top: int) -> Iterator[Subject]:
    lexicon = bag.model.lexicon
    is_thing_or_action = lexicon.arrays.synset_pos[bag.synsets] <= POS.index("v")
    for place in _best(saliences * is_thing_or_action, top, _LEAST_SHARE):
        sense, words = Sense(lexicon, bag.first_use(place)), _words(bag, [place])
        yield Subject(_name(sense), sense.synset, float(saliences[place]), True, words)


def _implied(bag: ConceptBag, saliences: Floats, top: int) -> Iterator[Subject]:
    synsets, scores, (targets, sources) = bag.implied(saliences)
    explained: set[int] = set()
    # Of a chain such as "fruit", "produce" and "food", only the strongest is worth listing.
    for place in _best(scores, top, _LEAST_SHARE):
        pointing = set(sources[targets == place].tolist())
        if len(pointing - explained) > 1:
            explained |= pointing
            synset = Synset(bag.model.lexicon, int(synsets[place]))
            words = _words(bag, sorted(pointing, key=saliences.item, reverse=True))
            yield Subject(
                _name(synset.senses[0]), synset, min(1.0, scores.item(place)), False, words
            )


def _evidence(bag: ConceptBag, theme: Floats) -> tuple[str, ...]:
    support = bag.weights * (np.einsum("ij,j->i", bag.vectors, theme) - _RELATED).clip(0)
    return _words(bag, _best(support, _MOST_WORDS, _LEAST_SHARE * support.max()))


def _best(scores: Floats, most: int, above: float) -> list[int]:
    order = np.argsort(-scores, kind="stable")[:most]
    places: list[int] = order[scores[order] > above].tolist()
    return places


def _words(bag: ConceptBag, places: list[int]) -> tuple[str, ...]:
    return tuple(bag.words(places[:_MOST_WORDS])[:_MOST_WORDS])


def _name(sense: Sense) -> str:
    return sense.form.replace("_", " ")
