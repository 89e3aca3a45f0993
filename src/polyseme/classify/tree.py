"""Topic trees, which dotted labels form."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.errors import InputError


class Level(NamedTuple):
    """One step of a prediction down the tree."""

    label: str
    score: float
    """The probability of this topic and everything below it."""


def path_of(label: object) -> list[str]:
    """The topics down to a label: "sci.space" gives "sci" and "sci.space"."""
    parts = label.split(".") if isinstance(label, str) else [str(label)]
    if not all(part and part == part.strip() for part in parts):  # As in "St. Louis" or ".NET".
        return [str(label)]
    return [".".join(parts[: depth + 1]) for depth in range(len(parts))]


def levels_of(labels: Sequence[Any], probabilities: NDArray[np.floating]) -> list[list[Level]]:
    """For each row of probabilities, the topics down to its likeliest label."""
    paths = [path_of(label) for label in labels]
    below: dict[str, list[int]] = {}
    for column, path in enumerate(paths):
        for topic in path:
            below.setdefault(topic, []).append(column)
    totals = {
        topic: probabilities[:, columns].sum(1).clip(0, 1) for topic, columns in below.items()
    }
    return [
        [Level(topic, totals[topic].item(row)) for topic in paths[best]]
        for row, best in enumerate(probabilities.argmax(1).tolist())
    ]


def hierarchical_f1(gold: Iterable[Any], predicted: Iterable[Any]) -> float:
    """F1, from 0 to 1, over all the topics on the paths to the true and the predicted labels."""
    pairs = _paths(gold, predicted)
    shared = sum(len(set(true) & set(given)) for true, given in pairs)
    return 2 * shared / sum(len(true) + len(given) for true, given in pairs)


def accuracy_by_level(gold: Iterable[Any], predicted: Iterable[Any]) -> list[float]:
    """At each depth, the share placed rightly of the documents whose true label goes that deep."""
    pairs = _paths(gold, predicted)
    return [
        float(np.mean([true[depth] in given for true, given in pairs if depth < len(true)]))
        for depth in range(max(len(true) for true, _ in pairs))
    ]


def _paths(gold: Iterable[Any], predicted: Iterable[Any]) -> list[tuple[list[str], list[str]]]:
    true, given = list(map(path_of, gold)), list(map(path_of, predicted))
    if not true or len(true) != len(given):
        raise InputError(f"cannot score {len(given)} predictions against {len(true)} labels")
    return list(zip(true, given, strict=True))
