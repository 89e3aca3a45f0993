"""The results of scoring sense induction: a table, JSON and a plot."""

import json
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path

from polyseme.corpora.files import StrPath
from polyseme.corpora.writers.columns import aligned, one_line
from polyseme.errors import InputError
from polyseme.extras import require
from polyseme.resources.atomic import atomic_path

_PICTURES = (".png", ".svg", ".pdf")
_COLUMNS = {
    "v_measure": "V-measure",
    "paired_f": "paired F",
    "geometric_mean": "their mean",
    "b_cubed": "B-cubed",
    "supervised": "supervised",
    "supervised_official": "official split",
    "senses": "senses",
    "gold_senses": "gold",
    "sense_count_error": "error",
}


@dataclass(frozen=True)
class InductionResult:
    """One method's scores, from 0 to 100, and its numbers of senses a word."""

    method: str
    v_measure: float
    paired_f: float
    geometric_mean: float
    b_cubed: float
    supervised: float
    supervised_official: float | None
    """On the task's own splits, if it has any."""
    senses: float
    gold_senses: float
    sense_count_error: float
    sense_counts: dict[str, tuple[int, int]]
    """Each word's numbers of induced and of gold senses."""


@dataclass(frozen=True)
class InductionReport:
    settings: dict[str, object]
    results: list[InductionResult]
    baselines: list[InductionResult]

    def to_json(self) -> str:
        return json.dumps(asdict(self), indent=2)

    def __str__(self) -> str:
        everyone = self.results + self.baselines
        shown = {k: title for k, title in _COLUMNS.items() if getattr(everyone[0], k) is not None}
        rows = (
            [each.method, *(f"{getattr(each, k):{len(title)}.1f}" for k, title in shown.items())]
            for each in everyone
        )
        table = "".join(aligned(["method", *shown.values()], rows))
        stated = (f"{name}: {one_line(str(v))}" for name, v in self.settings.items() if v)
        return "\n".join([table, *stated])

    def plot(self, path: StrPath) -> None:
        """Draw, for each method, how many words have each difference from the gold count."""
        check_plot(path)
        figure = require("matplotlib.figure", "plots").Figure((7, 4), layout="constrained")
        axes = figure.subplots()
        width = 0.8 / len(self.results)
        for number, result in enumerate(self.results):
            words = Counter(induced - gold for induced, gold in result.sense_counts.values())
            places = [difference - 0.4 + (number + 0.5) * width for difference in words]
            label = f"{result.method} (mean error {result.sense_count_error:.1f})"
            axes.bar(places, list(words.values()), width, label=label)
        axes.set(xlabel="Induced senses less gold senses", ylabel="Words")
        axes.locator_params(integer=True)
        axes.legend()
        with atomic_path(path) as draft:
            figure.savefig(draft)


def check_plot(path: StrPath) -> None:
    """Refuse now what would otherwise fail after the whole evaluation."""
    if Path(path).suffix.lower() not in _PICTURES:
        raise InputError(f"a plot's name must end in {', '.join(_PICTURES)}: {path}")
    if not Path(path).absolute().parent.is_dir():
        raise InputError(f"cannot write {path}: its folder does not exist")
    require("matplotlib", "plots")
