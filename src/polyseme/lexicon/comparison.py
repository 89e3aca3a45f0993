"""Similarity of words, senses and synsets: for a pair, or for every pair of two lists."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.errors import InputError
from polyseme.lexicon.arrays import Arrays
from polyseme.lexicon.inventory import Lexicon, wordnet
from polyseme.lexicon.measures import Formula, formula_of
from polyseme.lexicon.senses import Sense, Synset
from polyseme.lexicon.tables import gather, spans

# A string is a word, a sense key or a synset id.
Term = str | Sense | Synset


class Match(NamedTuple):
    """The most similar readings of two terms."""

    score: float
    first: Synset
    second: Synset


def similarity(
    first: Term,
    second: Term,
    measure: str = "path",
    *,
    pos: str | None = None,
    lexicon: Lexicon | None = None,
) -> float:
    """How alike two terms are; 0 if they share no ancestor.

    A word counts as its most similar sense, among those with part of speech `pos` if given.
    Strings are looked up in `lexicon`, which defaults to that of the other terms, or to WordNet.
    """
    return best_match(first, second, measure, pos=pos, lexicon=lexicon).score


def best_match(
    first: Term,
    second: Term,
    measure: str = "path",
    *,
    pos: str | None = None,
    lexicon: Lexicon | None = None,
) -> Match:
    """As `similarity`, with the two synsets that give the score. Earlier senses win ties."""
    formula = formula_of(measure)
    lexicon, (firsts, seconds) = _resolve([first, second], pos, lexicon)
    if len(firsts) == len(seconds) == 1:
        row = column = 0
        score = _score_pair(lexicon.arrays, formula, firsts[0], seconds[0])
    else:
        scores = _score_all(lexicon.arrays, formula, [[a] for a in firsts], [[b] for b in seconds])
        row, column = divmod(int(scores.argmax()), len(seconds))
        score = scores.item(row, column)
    return Match(score, Synset(lexicon, firsts[row]), Synset(lexicon, seconds[column]))


def similarity_matrix(
    rows: Iterable[Term],
    columns: Iterable[Term] | None = None,
    measure: str = "path",
    *,
    pos: str | None = None,
    lexicon: Lexicon | None = None,
) -> NDArray[np.float64]:
    """The `similarity` of each of `rows` to each of `columns`, which default to `rows`."""
    if isinstance(rows, str) or isinstance(columns, str):
        raise InputError("rows and columns are lists of terms, not single strings")
    formula = formula_of(measure)
    terms = list(rows)
    height = len(terms)
    lexicon, synsets = _resolve([*terms, *(() if columns is None else columns)], pos, lexicon)
    across = synsets if columns is None else synsets[height:]
    return _score_all(lexicon.arrays, formula, synsets[:height], across)


def _resolve(
    terms: list[Term], pos: str | None, lexicon: Lexicon | None
) -> tuple[Lexicon, list[list[int]]]:
    """The lexicon that the terms belong to, and the synsets that each stands for."""
    lexicons = {term.lexicon for term in terms if not isinstance(term, str)}
    if lexicon is not None:
        lexicons.add(lexicon)
    if len(lexicons) > 1:
        raise InputError("senses from different lexicons cannot be compared")
    lexicon = lexicons.pop() if lexicons else wordnet()
    synsets = []
    for term in terms:
        if isinstance(term, Synset):
            synsets.append([term.index])
        else:
            senses = lexicon.find(term, pos) if isinstance(term, str) else [term]
            synsets.append(list(dict.fromkeys(sense.synset.index for sense in senses)))
    return lexicon, synsets


def _score_pair(arrays: Arrays, formula: Formula, first: int, second: int) -> float:
    """What `_score_all` gives for one pair, without the cost of setting up arrays."""
    above_first, above_second = _distances_up(arrays, first), _distances_up(arrays, second)
    scores = [
        formula(arrays, first, second, shared, above_first[shared] + above_second[shared])
        for shared in above_first.keys() & above_second.keys()
    ]
    return float(max([0.0, *scores]))


def _distances_up(arrays: Arrays, synset: int) -> dict[int, int]:
    row = slice(arrays.ancestor_start.item(synset), arrays.ancestor_start.item(synset + 1))
    ancestors, distances = arrays.ancestor[row].tolist(), arrays.ancestor_distance[row].tolist()
    return dict(zip(ancestors, distances, strict=True))


def _score_all(
    arrays: Arrays, formula: Formula, rows: list[list[int]], columns: list[list[int]]
) -> NDArray[np.float64]:
    """The best score between each row's synsets and each column's."""
    synsets = np.array([synset for column in columns for synset in column], np.intp)
    column_of = np.repeat(np.arange(len(columns)), [len(column) for column in columns])
    # Sorted by ancestor, everything in the columns that lies under one is a single run.
    places, owners = gather(arrays.ancestor_start, synsets)
    order = np.argsort(arrays.ancestor[places])
    places, owners = places[order], owners[order]
    ancestors, distances = arrays.ancestor[places], arrays.ancestor_distance[places].astype(np.intp)
    synsets, column_of = synsets[owners], column_of[owners]

    scores = np.zeros((len(rows), len(columns)))
    for best, row in zip(scores, rows, strict=True):
        for synset in row:
            own = slice(arrays.ancestor_start[synset], arrays.ancestor_start[synset + 1])
            shared = arrays.ancestor[own]
            runs, run_of = spans(ancestors.searchsorted(shared), ancestors.searchsorted(shared + 1))
            steps = distances[runs] + arrays.ancestor_distance[own][run_of]
            through = formula(arrays, synset, synsets[runs], shared[run_of], steps)
            np.maximum.at(best, column_of[runs], through)
    return scores
