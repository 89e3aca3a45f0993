"""Learning curves: how a classifier's accuracy grows with the labelled documents a class."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean, pstdev
from typing import Any, NamedTuple

import numpy as np
from sklearn.base import clone

from polyseme.classify.tree import hierarchical_f1
from polyseme.corpora.files import StrPath
from polyseme.extras import require
from polyseme.resources.atomic import atomic_path


class Labelled(NamedTuple):
    documents: Sequence[Any]
    labels: Sequence[str]


class Point(NamedTuple):
    """Means over the draws, as percentages."""

    size: int | None
    """How many documents of each class had labels, or None for all."""
    accuracy: float
    deviation: float
    """The standard deviation of the draws' accuracies."""
    hierarchical_f1: float


def learning_curve(
    estimator: Any,
    training: Labelled,
    test: Labelled,
    sizes: Sequence[int | None],
    *,
    draws: int = 5,
    unlabelled: bool = False,
) -> Iterator[Point]:
    """Fit on seeded draws, the same for every estimator. A class with too few gives all it has.

    With `unlabelled`, the training documents that were not drawn take part without their labels.
    """
    for size in sizes:
        accuracies, tree_scores = [], []
        for seed in range(draws if size else 1):
            drawn = draw(training.labels, size, seed)
            used = range(len(training.labels)) if unlabelled else sorted(drawn)
            labels = [training.labels[row] if row in drawn else None for row in used]
            fitted = clone(estimator).fit([training.documents[row] for row in used], labels)
            predicted = fitted.predict(test.documents)
            accuracies.append(100 * fmean(predicted == np.array(test.labels)))
            tree_scores.append(100 * hierarchical_f1(test.labels, predicted))
        yield Point(size, fmean(accuracies), pstdev(accuracies), fmean(tree_scores))


def draw(labels: Sequence[str], size: int | None, seed: int) -> set[int]:
    """The places of `size` random documents of each class."""
    by_class: dict[str, list[int]] = {}
    for row in np.random.default_rng(seed).permutation(len(labels)).tolist():
        by_class.setdefault(labels[row], []).append(row)
    return {row for rows in by_class.values() for row in rows[:size]}


def plot_curves(panels: Mapping[str, Mapping[str, Sequence[Point]]], path: StrPath) -> None:
    """Draw a panel for each data set, with a line for each classifier."""
    figure = require("matplotlib.figure", "plots").Figure(
        (5 * len(panels), 5), layout="constrained"
    )
    names = list(dict.fromkeys(name for curves in panels.values() for name in curves))
    lines = {}
    for place, (title, curves) in enumerate(panels.items(), 1):
        axes = figure.add_subplot(1, len(panels), place)
        for name, points in curves.items():
            sizes, accuracies, deviations, _ = zip(*points, strict=True)
            steps, colour = [str(size or "all") for size in sizes], f"C{names.index(name)}"
            lines[name] = axes.errorbar(steps, accuracies, deviations, marker="o", color=colour)
        axes.set(title=title, xlabel="Labelled documents a class", ylabel="Accuracy (%)")
        axes.grid(alpha=0.3)
    figure.legend(lines.values(), lines, loc="outside lower center", ncols=2)
    with atomic_path(path) as draft:
        figure.savefig(draft, dpi=90)
