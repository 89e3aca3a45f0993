"""Scoring induced senses against gold ones, as SemEval-2007 Task 2 and SemEval-2010 Task 14 do."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.metrics import v_measure_score
from sklearn.metrics.cluster import contingency_matrix

Mask = NDArray[np.bool_]

_HELD_OUT = 0.14
_ROUNDS = 7
_SHARPNESSES = (1.0, 2.0, 4.0, 16.0)


class Split(NamedTuple):
    """Which of a word's uses map clusters to senses, and which are then scored."""

    mapping: Mask
    scored: Mask


@dataclass(frozen=True)
class Answers:
    """One word's uses, a row each."""

    gold: Sequence[Sequence[str]]
    """Any label is right in the supervised score. The other scores take the first."""
    weights: csr_array
    """A column for each induced sense."""

    @classmethod
    def named(
        cls, gold: Sequence[Sequence[str]], clusters: Iterable[Mapping[str, float]]
    ) -> "Answers":
        """From each use's weights by the name of the cluster, as a key file gives them."""
        columns: dict[str, int] = {}
        cells = [
            (weight / sum(own.values()), row, columns.setdefault(name, len(columns)))
            for row, own in enumerate(clusters)
            for name, weight in own.items()
            if weight > 0
        ]
        weights, *places = zip(*cells, strict=True)
        return cls(gold, csr_array((weights, places), shape=(len(gold), len(columns))))

    @cached_property
    def clusters(self) -> NDArray[np.intp]:
        return np.asarray(self.weights.argmax(axis=1)).ravel()

    @cached_property
    def senses(self) -> NDArray[np.intp]:
        return np.array([self._numbers[labels[0]] for labels in self.gold])

    def sense_counts(self, among: Mask | slice = slice(None)) -> tuple[int, int]:
        """How many induced senses and how many gold ones these uses have."""
        return len(np.unique(self.clusters[among])), len(np.unique(self.senses[among]))

    def right(self, split: Split, sharpness: float = 1.0) -> int:
        """How many scored uses get a gold sense. One whose clusters were never mapped is wrong."""
        weights = self.weights.power(sharpness)
        shares = weights.multiply(1 / weights.sum(axis=1).clip(1e-300)[:, None]).tocsr()
        senses = np.eye(len(self._numbers))[self.senses]
        mapping = shares.T @ (senses * split.mapping[:, None])
        votes = shares @ (mapping / mapping.sum(1, keepdims=True).clip(1e-300))
        right = self._is_gold[np.arange(len(votes)), votes.argmax(1)] & votes.any(1)
        return int(right[split.scored].sum())

    @cached_property
    def _numbers(self) -> dict[str, int]:
        labels = sorted({label for own in self.gold for label in own})
        return {label: number for number, label in enumerate(labels)}

    @cached_property
    def _is_gold(self) -> Mask:
        return np.array([[label in own for label in self._numbers] for own in self.gold])


class ClusterScores(NamedTuple):
    """From 0 to 100."""

    v_measure: float
    paired_f: float
    b_cubed: float


def cluster_scores(words: Sequence[Answers]) -> ClusterScores:
    """The mean over words, each weighted by its number of uses."""
    scores = [_scores(word.senses, word.clusters) for word in words]
    means = np.average(scores, axis=0, weights=[len(word.gold) for word in words])
    return ClusterScores(*(100 * means).tolist())


def supervised_recall(
    words: Sequence[Answers], splits: Sequence[Sequence[Split]], sharpness: float = 1.0
) -> float:
    """The percentage right over each word's splits. Weights are raised to `sharpness` first."""
    pairs = [(word, split) for word, own in zip(words, splits, strict=True) for split in own]
    right = sum(word.right(split, sharpness) for word, split in pairs)
    return 100 * right / max(1, sum(int(split.scored.sum()) for _, split in pairs))


def supervised_score(words: Sequence[Answers], seed: int = 0) -> float:
    """Map on 72% of the uses, tune the sharpness on 14% and test on 14%, seven times over."""
    rounds = [_rounds(np.ones(len(word.gold), np.bool_), seed) for word in words]
    scores = []
    for number in range(_ROUNDS):
        tuning, test = ([[own[number][part]] for own in rounds] for part in (0, 1))
        scores.append(supervised_recall(words, test, _best_sharpness(words, tuning)))
    return float(np.mean(scores))


def official_score(
    words: Sequence[Answers], splits: Sequence[Sequence[Split]], seed: int = 0
) -> float:
    """Recall on a task's own splits, with the sharpness tuned within the uses that map."""
    scores = []
    for official in zip(*splits, strict=True):
        tuning = [[part for part, _ in _rounds(split.mapping, seed)] for split in official]
        sharpness = _best_sharpness(words, tuning)
        scores.append(supervised_recall(words, [[split] for split in official], sharpness))
    return float(np.mean(scores))


def _best_sharpness(words: Sequence[Answers], splits: Sequence[Sequence[Split]]) -> float:
    if all((word.weights.data == 1).all() for word in words):
        return 1.0
    return max(_SHARPNESSES, key=lambda sharpness: supervised_recall(words, splits, sharpness))


def _rounds(allowed: Mask, seed: int) -> list[tuple[Split, Split]]:
    """Each round's split for tuning and for testing. No use is tested twice."""
    place = np.full(len(allowed), np.nan)
    place[allowed] = (np.random.default_rng(seed).permutation(allowed.sum()) + 0.5) / allowed.sum()
    parts = [place // _HELD_OUT == number for number in range(_ROUNDS)]
    return [
        (Split(mapping := allowed & ~tuning & ~test, tuning), Split(mapping, test))
        for tuning, test in zip(parts[1:] + parts[:1], parts, strict=True)
    ]


def _scores(senses: NDArray[np.intp], clusters: NDArray[np.intp]) -> tuple[float, float, float]:
    table = contingency_matrix(senses, clusters).astype(np.float64)
    of_sense, of_cluster = table.sum(1, keepdims=True), table.sum(0, keepdims=True)
    both, gold, induced = ((sizes * (sizes - 1)).sum() for sizes in (table, of_sense, of_cluster))
    paired_f = 2 * both / (gold + induced) if gold + induced else 1.0
    precision, recall = ((table**2 / sizes).sum() / len(senses) for sizes in (of_cluster, of_sense))
    b_cubed = 2 * precision * recall / (precision + recall)
    return v_measure_score(senses, clusters), paired_f, b_cubed
