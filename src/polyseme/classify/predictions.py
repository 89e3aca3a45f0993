"""A stream of documents with their labels, as ``classify predict`` writes it."""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from polyseme.analysis.analyser import Progress
from polyseme.classify.base import TextClassifier
from polyseme.classify.explanations import Reason
from polyseme.classify.tree import Level, levels_of, path_of
from polyseme.corpora.writers.columns import aligned
from polyseme.text.passage import Passage

_READ_TOGETHER = 250


class Prediction(NamedTuple):
    passage: Passage
    label: Any
    score: float
    levels: list[Level] | None
    """None unless the labels form a tree."""
    reasons: list[Reason] | None


def predictions(
    classifier: TextClassifier,
    passages: Iterable[Passage],
    explain: bool = False,
    progress: Progress | None = None,
) -> Iterator[Prediction]:
    """Lazily and in order."""
    classes, remaining = classifier.classes_.tolist(), iter(passages)
    is_tree = any(len(path_of(label)) > 1 for label in classes)
    while batch := list(islice(remaining, _READ_TOGETHER)):
        readings = classifier.read([passage.text for passage in batch], progress)
        probabilities = classifier.predict_proba(readings)
        paths = levels_of(classes, probabilities)
        for passage, reading, row, path in zip(batch, readings, probabilities, paths, strict=True):
            label, score = classes[row.argmax()], float(row.max())
            reasons = classifier.explain(reading) if explain else None
            yield Prediction(passage, label, score, path if is_tree else None, reasons)


def json_lines(predicted: Iterable[Prediction]) -> Iterator[str]:
    for passage, label, score, levels, reasons in predicted:
        fields: dict[str, object] = {"id": passage.id, "label": label, "score": round(score, 4)}
        if levels is not None:
            fields["levels"] = [{"label": name, "score": round(share, 4)} for name, share in levels]
        if reasons is not None:
            fields["reasons"] = list(map(_reason_fields, reasons))
        yield json.dumps(fields, ensure_ascii=False, separators=(",", ":")) + "\n"


def table(predicted: Iterable[Prediction], explain: bool, width: int | None) -> Iterator[str]:
    header = ["id", "label", "score", *(["weight", "words", "concept"] if explain else [])]
    return aligned(header, (row for each in predicted for row in _rows(each)), width)


def _reason_fields(reason: Reason) -> dict[str, object]:
    return {
        "synset": reason.concept.id if reason.concept else None,
        "definition": reason.definition,
        "words": reason.words,
        "weight": round(reason.weight, 4),
    }


def _rows(prediction: Prediction) -> Iterator[list[str]]:
    opening = [str(prediction.passage.id), str(prediction.label), f"{prediction.score:.2f}"]
    if not prediction.reasons:
        yield opening if prediction.reasons is None else [*opening, "", "", ""]
    for reason in prediction.reasons or ():
        yield [*opening, f"{reason.weight:.2f}", ", ".join(reason.words), reason.definition or ""]
        opening = ["", "", ""]
