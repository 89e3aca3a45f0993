"""Rebuilding the coarse groups that `polyseme.knowledge.coarse` ships."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from polyseme.knowledge.coarse import Groups, named_by_first
from polyseme.lexicon import Lexicon
from polyseme.signatures.coarse_features import Floats, Pairs, never_merged

WEIGHTS = {
    "constant": -3.37,
    "cosine": 3.32,
    "cosine with relatives": 4.23,
    "cosine with other senses": -5.44,
    "verb": 0.28,
    "verb group": 0.44,
    "shared frames": 0.56,
    "same Oxford sense": 0.5,
}
"""Log-odds that two senses belong together, for a unit of each feature, from `fit_weights`."""

FREQUENCY_WEIGHT = 0.25
"""For the logarithm of the rarer sense's tag count: two common senses get confused more often.

It was set on the tagger's development documents, and costs nothing on OntoNotes.
"""

THRESHOLD = 0.3
"""Two groups merge if their pairs' mean probability is above this."""

# So far below any probability that no mean with it reaches the threshold.
_NEVER = -1e6


def fit_weights(
    pairs: Pairs, features: Mapping[str, Floats], gold: Mapping[int, str]
) -> dict[str, float]:
    """Logistic regression on the pairs whose senses both have a `gold` group."""
    known, together = judged_pairs(pairs, gold)
    scaler = StandardScaler()
    table = scaler.fit_transform(np.stack([column[known] for column in features.values()], 1))
    fitted = LogisticRegression().fit(table, together)
    weights = fitted.coef_[0] / scaler.scale_
    constant = fitted.intercept_[0] - weights @ scaler.mean_
    values = np.round([constant, *weights], 2).tolist()
    return dict(zip(["constant", *features], values, strict=True))


def judged_pairs(
    pairs: Pairs, gold: Mapping[int, str]
) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """The places of the pairs whose senses both have a `gold` group, and whether it is the same."""
    known = np.flatnonzero(np.isin(pairs, list(gold)).all(0))
    senses = np.take(pairs, known, axis=1).T.tolist()
    return known, np.array([gold[first] == gold[second] for first, second in senses], np.bool_)


def merge_probabilities(
    lexicon: Lexicon,
    pairs: Pairs,
    features: Mapping[str, Floats],
    weights: Mapping[str, float] = WEIGHTS,
) -> Floats:
    log_odds = weights["constant"] + sum(weights[n] * column for n, column in features.items())
    log_odds += FREQUENCY_WEIGHT * np.log1p(np.take(lexicon.arrays.sense_count, pairs).min(0))
    return np.where(never_merged(lexicon, pairs), _NEVER, expit(log_odds))


def build_groups(
    lexicon: Lexicon, pairs: Pairs, probabilities: Floats, threshold: float = THRESHOLD
) -> Groups:
    """Cluster the senses of each entry that `pairs` covers. Any other sense stays alone."""
    arrays = lexicon.arrays
    labels = np.arange(lexicon.sense_count)
    _, starts = np.unique(arrays.sense_entry[pairs.first], return_index=True)
    for start, end in pairwise([*starts.tolist(), len(probabilities)]):
        if probabilities[start:end].max() >= threshold:
            first, last = pairs.first[start], pairs.second[end - 1]
            tree = linkage(1 - probabilities[start:end], "average")
            labels[first : last + 1] = first + fcluster(tree, 1 - threshold, "distance") - 1
    return named_by_first(labels)
