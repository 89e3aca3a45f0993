"""The results of an evaluation, with the settings that produced them."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field

from polyseme.corpora.writers.columns import aligned, one_line
from polyseme.evaluation.scores import Score

FIRST_SENSE = "first sense"

_HEADER = ("targets", "    P", "    R", "   F1", " 95% interval")
_COMPARED = (
    "   F1",
    " gap",
    "     p",
    "ambiguous P",
    "random",
    "coverage",
    "fallback",
    "targets/s",
)


@dataclass(frozen=True)
class Result:
    """One method's scores. Shares are percentages."""

    method: str
    overall: Score
    by_set: dict[str, Score]
    by_pos: dict[str, Score]
    by_rank: dict[str, Score]
    calibration_error: float | None
    """From 0 to 1, or None if the method gave no senses."""
    by_word: dict[str, Score]
    """For a lexical sample."""
    ambiguous: Score | None
    """On the targets whose word has several senses, or several groups in a sense map."""
    coverage: float | None
    """The share of those that got an answer."""
    random_precision: float | None
    """What `random` can expect on the ambiguous targets that this method answered."""
    fallback_share: float
    """Of all targets, those that the fallback decided."""
    targets_per_second: float


@dataclass(frozen=True)
class Comparison:
    """Two methods on the same targets."""

    first: str
    second: str
    difference: float
    """The first's F1 less the second's."""
    difference_interval: tuple[float, float]
    p_value: float


@dataclass(frozen=True)
class Report:
    settings: dict[str, object]
    results: list[Result]
    comparisons: list[Comparison] = field(default_factory=list)

    def to_json(self) -> str:
        return json.dumps(asdict(self), indent=2)

    def __str__(self) -> str:
        is_first_sense = self.settings.get("baseline", FIRST_SENSE) == FIRST_SENSE
        baseline = FIRST_SENSE if is_first_sense else "  commonest"
        tables = [_table(result, baseline) for result in self.results]
        if self.results:
            tables.append("".join(aligned((*_COMPARED, "method"), self._compared())))
        stated = (
            f"{name.replace('_', ' ')}: {one_line(str(value))}"
            for name, value in self.settings.items()
            if value is not None
        )
        return "\n".join([*tables, *stated])

    def _compared(self) -> Iterator[list[str]]:
        """A row a method, best first, each tested against the best."""
        ranked = sorted(self.results, key=lambda result: -result.overall.f1)
        tests = {frozenset([each.first, each.second]): each for each in self.comparisons}
        for result in ranked:
            test = tests.get(frozenset([result.method, ranked[0].method]))
            yield [
                f"{result.overall.f1:5.1f}",
                f"{abs(test.difference):4.1f}" if test else "",
                f"{test.p_value:6.4f}" if test else "",
                _share(result.ambiguous.precision if result.ambiguous else None, 11),
                _share(result.random_precision, 6),
                _share(result.coverage, 8),
                _share(result.fallback_share, 8),
                f"{result.targets_per_second:9,.0f}",
                result.method,
            ]


def _share(percentage: float | None, width: int) -> str:
    return "-".rjust(width) if percentage is None else f"{percentage:{width}.1f}"


def _table(result: Result, baseline: str) -> str:
    scores = [
        ("overall", result.overall),
        *result.by_set.items(),
        *result.by_pos.items(),
        *result.by_rank.items(),
        *([("ambiguous words", result.ambiguous)] if result.ambiguous else []),
    ]
    header = result.method, *_HEADER, baseline, "gain, 95%"
    table = "".join(aligned(header, (_row(*pair) for pair in scores)))
    if result.calibration_error is None:
        return table
    return f"{table}expected calibration error: {result.calibration_error:.3f}\n"


def _row(name: str, score: Score) -> list[str]:
    return [
        name,
        f"{score.targets:7}",
        f"{score.precision:5.1f}",
        f"{score.recall:5.1f}",
        f"{score.f1:5.1f}",
        "{:5.1f} to {:.1f}".format(*score.f1_interval),
        f"{score.baseline_f1:11.1f}",
        "{:+5.1f} to {:+.1f}".format(*score.gain_interval),
    ]
