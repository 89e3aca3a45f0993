"""Features of the lattice's steps and states, hashed to places in one array of weights."""

from collections.abc import Iterator
from typing import Final

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.context import Context
from polyseme.analysis.words import Analysis
from polyseme.lexicon import Lexicon
from polyseme.methods.extended_lesk import ExtendedLesk
from polyseme.methods.supersense.lattice import LABELS, NOUN, VERB, Lattice
from polyseme.methods.supersense.perceptron import Chain
from polyseme.methods.supersense.tokens import COLUMNS, Tokens
from polyseme.text.ragged import softmax

_BITS = 23
WEIGHTS: Final = (1 << _BITS) + LABELS
FREQUENCY_FEATURES: Final = 4
"""A state's features after this many are about glosses."""

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_BAG_REACH = 12
_ARGUMENT_REACH = 6

_ALONE = """
    bias lemma first shape suffix prefix word shape+opens kind supersense
    word@-1 word@1 word@-2 word@2 tag@-1 tag@1 tag@-2 tag@2 shape@-1 shape@1 shape@-2 shape@2
    tag@-1+tag@1 shape@-1+shape+shape@1 word@-1+word@-2 word@1+word@2 word@1+tag@2 tag+tag@1
    supersense@-1 supersense@1 first+tag@1 first+word@1 first+word@-1 first+shape+opens
    lemma@object supersense@object kind@object lemma@subject supersense@subject
    lemma@governor lemma@governor+word@preposition lemma@next-verb first+supersense@object
    word@preposition word@next-preposition
"""
_WITH_THE_LEMMA = """
    word shape+opens word@-1 word@1 word@-2 word@2 tag@-1 tag@1 tag@-2 tag@2 lemma@-1 lemma@1
    word@-1+word@1 word@-1+word@-2 word@1+word@2 tag@1+tag@2 tag@-1+tag@-2 tag@-1+tag@1
    word@1+tag@2 tag@1+tag@2+tag@3 supersense@-1 supersense@1 tag+tag@-1 word@particle
    lemma@object supersense@object kind@object tag@object lemma@subject supersense@subject
    kind@subject lemma@governor supersense@governor word@preposition word@next-preposition
    word@next-preposition+supersense@object lemma@next-verb tag@next-verb
"""
TEMPLATES: Final = [*_ALONE.split(), *(f"lemma+{one}" for one in _WITH_THE_LEMMA.split())]
"""``a+b`` joins two values. ``column@2`` is of the token two after the step, and so on."""


def chain_of(
    context: Context, tokens: Tokens, lattice: Lattice, counts: NDArray[np.integer]
) -> Chain:
    """The lattice with its features. `counts` has how often each candidate sense was tagged."""
    of_steps = _step_features(context.lexicon, context.words, tokens, lattice)
    of_states = _state_features(context, lattice, counts)
    features = (np.ascontiguousarray(each, np.int32) for each in (of_steps, of_states))
    return Chain(lattice.gaps, lattice.bounds, lattice.labels, *features)


def _step_features(
    lexicon: Lexicon, words: Analysis, tokens: Tokens, lattice: Lattice
) -> NDArray[np.int32]:
    """A row a step. A label's weight is at the feature plus the label. Zero is no feature."""
    arrays = lexicon.arrays
    is_word = lattice.words >= 0
    first_senses = words.senses[words.starts[lattice.words[is_word]]]
    synsets = arrays.sense_synset[first_senses]
    pos, first = (lattice.pos + 1).astype(np.uint64), np.zeros(len(is_word), np.uint64)
    first[is_word] = 1 + arrays.synset_supersense[synsets]

    # The last row stands for a token that is not there.
    codes = np.pad(tokens.codes, ((0, 1), (0, 0))).astype(np.uint64)
    codes[lattice.last[is_word], COLUMNS.index("lemma")] = 1 + arrays.sense_entry[first_senses]
    places = dict(token_places(tokens, lattice))
    values = {"bias": pos, "first": first, "opens": (places["-1"] < 0).astype(np.uint64)}

    def value(name: str) -> NDArray[np.uint64]:
        if name not in values:
            column, _, place = name.partition("@")
            values[name] = codes[places[place], COLUMNS.index(column)]
        return values[name]

    features = [
        _hashed(number, pos, *map(value, template.split("+")))
        for number, template in enumerate(TEMPLATES)
    ]
    reach = np.arange(1, _BAG_REACH + 1)
    around = np.hstack([lattice.first[:, None] - reach, lattice.last[:, None] + reach])
    bag = codes[around.clip(-1, len(tokens.spans)), COLUMNS.index("content")]
    topical = _hashed(len(TEMPLATES), value("lemma")[:, None], bag) * (bag > 0)
    general = _hashed(len(TEMPLATES) + 1, pos[:, None], bag) * (bag > 0)
    return np.hstack([np.transpose(features), topical, general])


def _state_features(
    context: Context, lattice: Lattice, counts: NDArray[np.integer]
) -> NDArray[np.int32]:
    """A row a state: how common its supersense is for its word, and how well its glosses fit."""
    words = context.words
    (own,) = (lattice.states >= 0).nonzero()
    states, steps, size = lattice.states[own], lattice.steps, len(lattice.labels)
    count, senses = np.bincount(states, counts[own], size), np.bincount(states, minlength=size)
    total, all_senses = (np.bincount(steps, each)[steps] for each in (count, senses))
    rank = np.zeros(size, np.intp)
    rank[states[::-1]] = (own - words.starts[words.owners[own]])[::-1]
    share = np.round(-1.5 * np.log2((count + 0.3) / (total + 0.3)))
    known = np.log2(total + 1).clip(0, 6) // 2 + (total > 0)
    spread = np.round(-2 * np.log2((senses + 0.1) / (all_senses + 0.1)))
    overlaps = ExtendedLesk(prior=False).score(context).scores
    best = lattice.best(overlaps)
    lag = np.round(3 * (np.maximum.reduceat(best, lattice.bounds[:-1])[steps] - best)).clip(0, 8)
    fit = np.bincount(states, softmax(overlaps, words.sizes)[own], size)
    templates = [
        (share, known),
        (share, count == 0),
        (spread, known),
        (rank.clip(0, 2), known),
        (lag,),
        (np.round(-2 * np.log2(fit + 0.001)),),
    ]
    features = [_hashed(-1 - n, lattice.pos[steps], *parts) for n, parts in enumerate(templates)]
    return np.transpose(features) * (senses > 0)[:, None]


def token_places(tokens: Tokens, lattice: Lattice) -> Iterator[tuple[str, NDArray[np.intp]]]:
    """For each place that templates name, each step's token there, or -1."""
    first, last, count = lattice.first, lattice.last, len(tokens.spans)
    sentences = np.append(tokens.sentences, -1)

    def in_sentence(found: NDArray[np.intp]) -> NDArray[np.intp]:
        found = found.clip(-1, count)
        return np.where(sentences[found] == sentences[first], found, -1)

    def nearest(wanted: NDArray[np.bool_], side: int) -> NDArray[np.intp]:
        marked = np.concatenate([[-1], wanted.nonzero()[0], [count]])
        edge = last if side > 0 else first
        found = marked[marked.searchsorted(edge, "right" if side > 0 else "left") - (side < 0)]
        return in_sentence(np.where(abs(found - edge) <= _ARGUMENT_REACH, found, -1))

    nouns, verbs = tokens.among("tag", "NNP PRP PRO"), np.zeros(count, np.bool_)
    nouns[last[lattice.pos == NOUN]] = verbs[last[lattice.pos == VERB]] = True
    heads = nouns & ~np.append(nouns[1:] & ~tokens.among("tag", "PRP PRO")[:-1], False)
    prepositions = tokens.among("tag", "IN TO RP")
    yield "", last
    for offset in (1, 2, 3):
        yield f"-{offset}", in_sentence(first - offset)
        yield f"{offset}", in_sentence(last + offset)
    yield "subject", nearest(nouns, -1)
    yield "object", nearest(heads, 1)
    yield "governor", nearest(verbs, -1)
    yield "next-verb", nearest(verbs, 1)
    yield "preposition", nearest(prepositions, -1)
    yield "next-preposition", nearest(prepositions, 1)
    yield "particle", nearest(tokens.among("tag", "RP"), 1)


def _hashed(template: int, *parts: NDArray[np.generic]) -> NDArray[np.int32]:
    mixed = np.array([template]).astype(np.uint64) * _MIXER
    for part in parts:
        mixed = (mixed ^ (mixed >> np.uint64(29)) ^ part.astype(np.uint64)) * _MIXER
    return (mixed >> np.uint64(64 - _BITS)).astype(np.int32)
