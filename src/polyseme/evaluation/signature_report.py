"""The results of comparing signatures with the hierarchy, as tables and as JSON."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from polyseme.corpora.writers.columns import aligned
from polyseme.evaluation.signature_agreement import MEASURES, SHUFFLES, Agreement

RESNIK, LINKS, COARSE = "resnik", "link-distance", "coarse-groups"
FACTORS = ("source", "weighting", "filter", "distance")


class Combination(NamedTuple):
    source: str
    weighting: str
    filtered: bool
    distance: str
    senses: int
    """How many got a signature."""
    pairs: int
    scores: dict[str, dict[str, Agreement]]
    """By reference, and then by measure."""

    @property
    def choices(self) -> tuple[str, str, str, str]:
        """Its value for each of `FACTORS`."""
        filtering = "filtered" if self.filtered else "unfiltered"
        return self.source, self.weighting, filtering, self.distance


@dataclass(frozen=True)
class Comparison:
    sentences: int
    senses: int
    covered: int
    """How many of the senses have a coarse group."""
    against: str
    combinations: list[Combination]

    @property
    def references(self) -> list[str]:
        return list(self.combinations[0].scores)

    def mean_gains(self) -> dict[str, dict[str, float]]:
        """For each choice and reference: Pearson's r less its control, over the other choices."""
        factors = zip(*(each.choices for each in self.combinations), strict=True)
        return {
            choice: {
                reference: fmean(
                    each.scores[reference]["pearson"].gain
                    for each in self.combinations
                    if choice in each.choices
                )
                for reference in self.references
            }
            for factor in factors
            for choice in dict.fromkeys(factor)
        }

    def best(self, reference: str, measure: str) -> Combination:
        return max(self.combinations, key=lambda each: each.scores[reference][measure].value)

    def to_json(self) -> str:
        combinations = [
            each._asdict()
            | {
                "scores": {
                    reference: {measure: score._asdict() for measure, score in scores.items()}
                    for reference, scores in each.scores.items()
                }
            }
            for each in self.combinations
        ]
        facts = {"combinations": combinations, "mean_gains": self.mean_gains()}
        return json.dumps(vars(self) | facts | {"shuffles": SHUFFLES}, indent=2)

    def __str__(self) -> str:
        return "\n".join(["".join(table) for table in self._tables()] + [self._notes()])

    def _tables(self) -> Iterator[Iterator[str]]:
        for reference in self.references:
            rows = (
                [*each.choices, str(each.senses), *map(_cell, each.scores[reference].values())]
                for each in self.combinations
            )
            yield aligned([f"{reference}: source", *FACTORS[1:], "senses", *MEASURES], rows)
        gains = self.mean_gains().items()
        rows = ([choice, *(f"{gain:+.2f}" for gain in own.values())] for choice, own in gains)
        yield aligned(["mean Pearson over control", *self.references], rows)
        yield aligned(["best for", "measure", "score", "combination"], self._best_rows())

    def _best_rows(self) -> Iterator[list[str]]:
        for reference in self.references:
            for measure in MEASURES:
                best = self.best(reference, measure)
                score = _cell(best.scores[reference][measure])
                yield [reference, measure, score, ", ".join(best.choices)]

    def _notes(self) -> str:
        notes = [
            f"In brackets: the mean and deviation of {SHUFFLES} shuffles of each word's senses.",
            f"{self.senses} senses, {self.sentences:,} sentences, weighed against {self.against}.",
            f"Coarse groups cover {self.covered} senses."
            if self.covered
            else "No sense map was given, so coarse groups are left out.",
        ]
        if not any(each.filtered for each in self.combinations):
            notes.append("No reference corpus was given, so the filter is left out.")
        return "\n".join(notes)


def _cell(score: Agreement) -> str:
    return f"{score.value:5.2f} ({score.control:5.2f} ± {score.spread:.2f})"
