"""Scoring a classifier's labels against the true ones."""

import json
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean

from sklearn.metrics import precision_recall_fscore_support

from polyseme.classify.tree import accuracy_by_level, hierarchical_f1
from polyseme.corpora.writers.columns import aligned, one_line


@dataclass(frozen=True)
class ClassScore:
    label: str
    documents: int
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class ClassificationReport:
    """Every score is a percentage."""

    documents: int
    accuracy: float
    macro_f1: float
    hierarchical_f1: float
    accuracy_by_level: list[float]
    unknown_labels: list[str]
    """True labels that the classifier never learned. Their documents count as wrong."""
    classes: list[ClassScore]

    def to_json(self) -> str:
        return json.dumps(asdict(self), indent=2)

    def __str__(self) -> str:
        rows = (
            [c.label, f"{c.documents:9}", *(f"{s:5.1f}" for s in (c.precision, c.recall, c.f1))]
            for c in self.classes
        )
        table = "".join(aligned(("label", "documents", "    P", "    R", "   F1"), rows))
        return "\n".join([table, *self._totals()])

    def _totals(self) -> Iterator[str]:
        yield f"accuracy: {self.accuracy:.1f} on {self.documents:,} documents"
        yield f"macro F1: {self.macro_f1:.1f}"
        if len(self.accuracy_by_level) > 1:
            yield f"hierarchical F1: {self.hierarchical_f1:.1f}"
            yield f"accuracy by level: {', '.join(f'{s:.1f}' for s in self.accuracy_by_level)}"
        if self.unknown_labels:
            yield f"never learned, so counted as wrong: {one_line(', '.join(self.unknown_labels))}"


def score_labels(
    gold: Sequence[str], predicted: Sequence[str], learned: Iterable[str]
) -> ClassificationReport:
    """Compare the labels of the same documents. `learned` lists the classifier's classes."""
    tree_f1, present = hierarchical_f1(gold, predicted), sorted(set(gold))
    # It warns, needlessly here, when most labels occur once.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        scores = precision_recall_fscore_support(gold, predicted, labels=present, zero_division=0)
    classes = [
        ClassScore(label, int(count), *(100 * float(share) for share in shares))
        for label, *shares, count in zip(present, *scores, strict=True)
    ]
    return ClassificationReport(
        len(gold),
        100 * fmean(true == given for true, given in zip(gold, predicted, strict=True)),
        fmean(each.f1 for each in classes),
        100 * tree_f1,
        [100 * share for share in accuracy_by_level(gold, predicted)],
        sorted(set(present).difference(learned)),
        classes,
    )
