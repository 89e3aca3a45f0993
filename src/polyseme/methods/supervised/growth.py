"""Spreading a few uses' labels to the rest, a round at a time."""

from dataclasses import replace
from math import ceil

import numpy as np
from numpy.typing import NDArray

from polyseme.methods.supervised.linear import gaussian
from polyseme.methods.supervised.table import Floats, Table

# These were fitted on development data.
_SMOOTHING = 0.3
_EVIDENCE = 0.5
_FINAL_SHARE = 0.9
"""The least certain tenth of each sense's uses stays unlabelled."""
_SETTLING = 1.3
"""That share is reached early, and the last rounds only revise."""
_DISCOURSE_WEIGHT = 1.5


def grow(
    table: Table,
    seeded: NDArray[np.bool_],
    discourses: NDArray[np.intp],
    rounds: int,
    by_rule: bool,
) -> NDArray[np.bool_]:
    """A row a use, true for its sense if it gets one. Only the seeds' labels are never revised."""
    answers, is_seed = seeded, seeded.any(1)
    for done in range(1, rounds + 1):
        scores = agreed(_left_out_scores(table, answers, by_rule), discourses)
        senses = np.where(is_seed, seeded.argmax(1), scores.argmax(1))
        leads = np.diff(np.sort(scores)[:, -2:])[:, 0]
        surest = np.argsort(-np.where(is_seed, np.inf, leads), kind="stable")
        share = _FINAL_SHARE * min(1, _SETTLING * done / rounds)
        answers = seeded.copy()
        # Each sense grows at the same rate, or the first to lead would take everything.
        for sense in range(seeded.shape[1]):
            own = surest[senses[surest] == sense]
            chosen = own[: ceil(share * len(own))]
            answers[chosen[leads[chosen] > 0], sense] = True
    return answers


def agreed(scores: Floats, discourses: NDArray[np.intp]) -> Floats:
    """Log-odds that lean to the senses of the other uses in the same discourse."""
    shares = np.exp(scores - scores.max(1, keepdims=True))
    shares /= shares.sum(1, keepdims=True)
    _, groups = np.unique(discourses, return_inverse=True)
    totals = np.zeros(shares.shape)
    np.add.at(totals, groups, shares)
    leaning: Floats = scores + _DISCOURSE_WEIGHT * np.log1p(2 * (totals[groups] - shares).clip(0))
    return leaning


def _left_out_scores(table: Table, answers: NDArray[np.bool_], by_rule: bool) -> Floats:
    """Each use's log-odds by the others' labels. Its own would only confirm itself."""
    matrix = table.matrix
    votes = answers * (answers.sum(0).mean() / answers.sum(0))  # Each sense weighs the same.
    counts = matrix.T @ votes
    starts, sizes = matrix.indptr[:-1], np.diff(matrix.indptr)
    owners = np.arange(len(answers)).repeat(sizes)
    others = (counts[matrix.indices] - matrix.data[:, None] * votes[owners]).clip(0)
    scores = np.zeros(answers.shape)
    if by_rule:
        odds = np.log(others + _SMOOTHING)
        odds -= odds.mean(1, keepdims=True)
        scores[sizes > 0] = odds[np.lexsort((-odds.max(1), owners))[starts[sizes > 0]]]
    else:
        odds = np.log(others * (counts.sum(0).mean() / counts.sum(0).clip(1e-9)) + _SMOOTHING)
        odds = _EVIDENCE * matrix.data[:, None] * odds
        scores[sizes > 0] = np.add.reduceat(odds, starts[sizes > 0])
    weights, bias = gaussian(replace(table, answers=answers.astype(np.float32)))
    total: Floats = scores + np.einsum("ij,jk->ik", table.vectors, weights) + bias
    return total
