"""The results of an evaluation, with the settings that produced them."""

import json
from dataclasses import asdict, dataclass

from polyseme.corpora.writers.columns import aligned, one_line
from polyseme.evaluation.scores import Score

_HEADER = ("targets", "    P", "    R", "   F1", " 95% interval", "first sense", "gain, 95%")


@dataclass(frozen=True)
class Result:
    """One method's scores."""

    method: str
    overall: Score
    by_set: dict[str, Score]
    by_pos: dict[str, Score]
    by_rank: dict[str, Score]
    calibration_error: float | None
    """From 0 to 1, or None if the method gave no senses."""


@dataclass(frozen=True)
class Report:
    settings: dict[str, object]
    results: list[Result]

    def to_json(self) -> str:
        return json.dumps(asdict(self), indent=2)

    def __str__(self) -> str:
        stated = (
            f"{name.replace('_', ' ')}: {one_line(str(value))}"
            for name, value in self.settings.items()
            if value is not None
        )
        return "\n".join([*map(_table, self.results), *stated])


def _table(result: Result) -> str:
    scores = [
        ("overall", result.overall),
        *result.by_set.items(),
        *result.by_pos.items(),
        *result.by_rank.items(),
    ]
    table = "".join(aligned((result.method, *_HEADER), (_row(*pair) for pair in scores)))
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
