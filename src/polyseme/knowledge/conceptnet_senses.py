"""Which senses ConceptNet's assertions are about, since it relates words and not senses."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from polyseme.corpora.conceptnet import Assertion
from polyseme.knowledge.gloss_words import gloss_words
from polyseme.knowledge.matrices import followed, links, mapped, rows_of, scaled, sparse
from polyseme.lexicon import POS, Lexicon
from polyseme.text.function_words import NEVER_A_SENSE, PARTICLES

# The usual parts of speech at each end. In a phrase, "v" is the first word's. "?" is any.
_ENDS = {
    "IsA": "nn", "InstanceOf": "nn", "DefinedAs": "nn", "PartOf": "nn", "HasA": "nn",
    "MadeOf": "nn", "AtLocation": "nn", "LocatedNear": "nn", "SymbolOf": "nn", "CreatedBy": "n?",
    "HasProperty": "na", "UsedFor": "nv", "CapableOf": "nv", "ReceivesAction": "nv",
    "Desires": "n?", "CausesDesire": "?v", "Causes": "??", "MotivatedByGoal": "v?",
    "HasPrerequisite": "v?", "HasSubevent": "vv", "HasFirstSubevent": "vv", "HasLastSubevent": "vv",
    "RelatedTo": "??",
}  # fmt: skip
_RELATIVES = ("broader", "narrower", "meronym", "holonym", "similar_to", "attribute", "derivation")
_STOP_WORDS = NEVER_A_SENSE | PARTICLES | {"be", "have", "do", "as", "it", "one", "not", "no"}
_CACHED_TERMS = 1 << 16
_NEGLIGIBLE = 0.04
_FAINT = 0.02
_SHARPNESS = 2.0
_POOLING = 2.0
_PRIOR_WEIGHT = 0.5
_USUAL_POS_LOG_ODDS = 3.0
_STATED_POS_LOG_ODDS = 20.0


class Guess(NamedTuple):
    """The sense of one word, in each assertion that has it."""

    word: str
    assertions: NDArray[np.intp]
    synsets: NDArray[np.intp]
    probabilities: NDArray[np.float64]


def is_common_sense(assertion: Assertion) -> bool:
    """Whether it is about things rather than words, and is not copied from WordNet."""
    from_wordnet = "/wn" in (assertion.start_sense[1:4], assertion.end_sense[1:4])
    return assertion.relation.removeprefix("Not") in _ENDS and not from_wordnet


def guess_senses(
    lexicon: Lexicon, assertions: Iterable[Assertion], only: Collection[str] | None = None
) -> Iterator[Guess]:
    """Prefer the sense whose gloss fits the assertion's other words, and the word's other uses.

    The assertions must pass `is_common_sense`. `only` names the words that are wanted.
    """
    words, (owners, word_of, usual, stated) = _mentions(lexicon, assertions)
    if not words:
        return
    senses = [lexicon.senses(word) for word in words]
    bounds = np.cumsum([0, *map(len, senses)])
    indices = np.array([sense.index for own in senses for sense in own])
    synsets, entries = lexicon.arrays.sense_synset[indices], lexicon.arrays.sense_entry[indices]
    parts = lexicon.arrays.synset_pos[synsets]
    ranks = indices - lexicon.arrays.entry_start[entries] + 1
    priors = _PRIOR_WEIGHT * np.log((lexicon.arrays.sense_count[indices] + 1) / ranks)
    by_sense, by_word = _described(lexicon, synsets, entries, priors, bounds)
    members = sparse(owners, word_of, 1, (owners[-1] + 1, len(words)))

    order = np.argsort(word_of, kind="stable")
    for word, uses in enumerate(np.split(order, np.bincount(word_of).cumsum()[:-1])):
        if only is not None and words[word] not in only:
            continue
        own = slice(*bounds[word : word + 2])
        scores = priors[own] + _USUAL_POS_LOG_ODDS * (usual[uses, None] == parts[own])
        scores += _STATED_POS_LOG_ODDS * (stated[uses, None] == parts[own])
        if len(senses[word]) > 1:
            others = members[owners[uses]]
            others.data[others.indices == word] = 0
            fits = (others @ by_word @ by_sense[own].T).toarray()
            evidence = _SHARPNESS * np.log1p(fits / _FAINT)
            scores += evidence + _POOLING * evidence.mean(0)
        odds = np.exp(scores - scores.max(1, keepdims=True))
        yield Guess(words[word], owners[uses], synsets[own][scores.argmax(1)], 1 / odds.sum(1))


def _mentions(
    lexicon: Lexicon, assertions: Iterable[Assertion]
) -> tuple[list[str], NDArray[np.int32]]:
    """The words, and for each use: its assertion, word, and usual and stated part of speech."""
    words: dict[str, int] = {}
    words_of = lru_cache(_CACHED_TERMS)(partial(_words_of, lexicon))
    code = {pos: at for at, pos in enumerate(POS)}

    def uses() -> Iterator[tuple[int, int, int, int]]:
        for number, each in enumerate(assertions):
            ends = (each.start, each.start_sense), (each.end, each.end_sense)
            parts = _ENDS[each.relation.removeprefix("Not")]
            for (term, sense), pos in zip(ends, parts, strict=True):
                for word in words_of(term):
                    usual = "n" if pos == "v" and not term.startswith(word) else pos
                    stated = sense[:1] if word == term else ""
                    word_number = words.setdefault(word, len(words))
                    yield number, word_number, code.get(usual, -1), code.get(stated, -1)

    table = np.fromiter(chain.from_iterable(uses()), np.int32)
    return list(words), table.reshape(-1, 4).T


def _words_of(lexicon: Lexicon, term: str) -> list[str]:
    """The term if the lexicon has it, and otherwise those of its words that it has."""
    pieces = [term] if lexicon.senses(term) else dict.fromkeys(term.split())
    return [piece for piece in pieces if piece not in _STOP_WORDS and lexicon.senses(piece)]


def _described(
    lexicon: Lexicon,
    synsets: NDArray[np.int32],
    entries: NDArray[np.int32],
    priors: NDArray[np.float64],
    bounds: NDArray[np.intp],
) -> tuple[csr_array, csr_array]:
    """Rows of gloss terms: for each sense, and for each word, over its senses and its spelling."""
    table = gloss_words(lexicon)
    width = len(table.rarity)
    terms = table.gloss_term
    glosses = csr_array(
        (table.weights(terms), terms, table.gloss_start), (lexicon.synset_count, width)
    )
    relatives = links(lexicon, synsets, followed(_RELATIVES))
    by_sense = scaled(2 * glosses[synsets] + relatives @ glosses, 1)
    word_of = np.arange(len(bounds) - 1).repeat(np.diff(bounds))
    mixing = sparse(
        word_of, np.arange(len(synsets)), np.exp(priors), (len(bounds) - 1, len(synsets))
    )
    by_word = scaled(mixing @ by_sense, 1)
    by_word = mapped(by_word, lambda values: values * (values >= _NEGLIGIBLE))
    by_word += scaled(mixing @ rows_of(table.entry_start, table.entry_term, entries, width), 1)
    return by_sense, by_word
