"""From how often each term occurs with each sense, to how strongly it marks that sense."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from polyseme.knowledge.matrices import mapped
from polyseme.signatures.settings import Against, Weighting

Floats = NDArray[np.floating]

# Mutual information and augmented tf-idf tie many terms. The commoner of two then comes first.
_TIE_BREAK = 1e-5
_ROUNDING_ERROR = 1e-5


def weigh(
    counts: csr_array,
    words: NDArray[np.intp],
    frequencies: Floats,
    sentences: int,
    weighting: Weighting,
    against: Against = "senses",
) -> csr_array:
    """The weight of each count, or 0 if the term is no commoner with that sense than expected.

    `words` numbers each row's word, from 0. The corpus has this many `sentences`, and each term
    is in `frequencies` of them. A word's only sense with any counts is weighed against the corpus.
    """
    sizes, observed, terms = np.diff(counts.indptr), counts.data, counts.indices
    totals = counts.sum(1)
    rivals = np.bincount(words, totals > 0)[words].astype(np.float32)
    contrasted = ((rivals > 1) & (against == "senses")).repeat(sizes)
    if weighting in ("tf-idf", "augmented-tf-idf"):
        largest = np.maximum.reduceat(observed, counts.indptr[:-1][sizes > 0])
        share = observed / largest.repeat(sizes[sizes > 0])
        holders = _word_totals(counts, words, np.ones_like(observed))
        rarity = np.where(
            contrasted, rivals.repeat(sizes) / holders, sentences / frequencies[terms]
        )
        weights = (share if weighting == "tf-idf" else 0.5 + 0.5 * share) * np.log(rarity)
    else:
        rates = frequencies[terms] / frequencies.sum()
        if contrasted.any():
            word_totals = np.bincount(words, totals)[words].astype(np.float32).repeat(sizes)
            rates = np.where(contrasted, _word_totals(counts, words, observed) / word_totals, rates)
        weights = _association(observed, totals.repeat(sizes) * rates, weighting)
    return mapped(counts, lambda _: weights.clip(0))


def strongest(weights: csr_array, counts: csr_array, most: int) -> csr_array:
    """Each row's `most` largest weights above zero, in order. `counts` has the same cells."""
    keys = weights.data * (1 + _TIE_BREAK * counts.data / (1 + counts.data.astype(np.float64)))
    kept, starts = [np.empty(0, np.intp)], [0]
    for start, end in pairwise(weights.indptr.tolist()):
        cells = start + (weights.data[start:end] > 0).nonzero()[0]
        if len(cells) > most:
            cells = cells[keys[cells].argpartition(-most)[-most:]]
        kept.append(cells[(-keys[cells]).argsort()])
        starts.append(starts[-1] + len(cells))
    cells = np.concatenate(kept)
    rows = weights.data[cells], weights.indices[cells], np.array(starts, np.int32)
    return csr_array(rows, weights.shape)


def _association(observed: Floats, expected: Floats, weighting: Weighting) -> Floats:
    excess = observed - expected
    excess[excess < _ROUNDING_ERROR * observed] = 0
    match weighting:
        case "chi-squared":
            return excess**2 / expected
        case "mi":
            return np.log1p(excess / expected)
        case _:
            return excess / observed**0.5


def _word_totals(counts: csr_array, words: NDArray[np.intp], values: Floats) -> Floats:
    """For each cell, the sum of `values` over the cells of the same term and word."""
    totals, by_term = np.empty_like(values), np.zeros(counts.shape[1], np.float32)
    bounds = counts.indptr[np.flatnonzero(np.diff(words, prepend=-1, append=-1))]
    for start, end in pairwise(bounds.tolist()):
        terms = counts.indices[start:end]
        np.add.at(by_term, terms, values[start:end])
        totals[start:end] = by_term[terms]
        by_term[terms] = 0
    return totals
