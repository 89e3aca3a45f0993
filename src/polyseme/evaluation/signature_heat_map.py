"""A comparison of signatures as one picture."""

from itertools import product
from pathlib import Path
from typing import Any

from polyseme.errors import InputError
from polyseme.evaluation.signature_agreement import MEASURES
from polyseme.evaluation.signature_report import Comparison
from polyseme.extras import require
from polyseme.resources.atomic import atomic_path

_SUFFIXES = (".png", ".svg", ".pdf")
_INCHES_A_COLUMN, _INCHES_A_ROW = 1.05, 0.22
_DARK = 0.6


def check_drawable(path: str | Path) -> Any:
    """Matplotlib's module of figures, having refused now what would fail after the experiment."""
    if Path(path).suffix.lower() not in _SUFFIXES:
        raise InputError(f"a picture's name must end in one of {', '.join(_SUFFIXES)}: {path}")
    if not Path(path).absolute().parent.is_dir():
        raise InputError(f"the folder {Path(path).parent} does not exist")
    return require("matplotlib.figure", "plots")


def draw_heat_map(comparison: Comparison, path: str | Path) -> None:
    """A row a combination. The colour is the score less its control, which is in brackets."""
    columns = list(product(comparison.references, MEASURES))
    cells = [
        [each.scores[reference][measure] for reference, measure in columns]
        for each in comparison.combinations
    ]
    size = 5 + _INCHES_A_COLUMN * len(columns), 1.5 + _INCHES_A_ROW * len(cells)
    figure = check_drawable(path).Figure(size, layout="constrained")
    axes = figure.subplots()
    gains = [[score.gain for score in row] for row in cells]
    limit = max(abs(gain) for row in gains for gain in row) or 1
    image = axes.imshow(gains, cmap="RdBu", vmin=-limit, vmax=limit, aspect="auto")
    for y, row in enumerate(cells):
        for x, score in enumerate(row):
            colour = "white" if abs(score.gain) > _DARK * limit else "black"
            text = f"{score.value:.2f} ({score.control:.2f})"
            axes.text(x, y, text, ha="center", va="center", fontsize=8, color=colour)
    names = [", ".join(each.choices) for each in comparison.combinations]
    axes.set_yticks(range(len(names)), names, fontsize=8)
    axes.set_xticks(range(len(columns)), ["\n".join(column) for column in columns], fontsize=8)
    axes.xaxis.tick_top()
    axes.set_title("Agreement of topic signatures with each reference (shuffled control)")
    figure.colorbar(image, label="score less its control", shrink=0.5)
    with atomic_path(path) as draft:
        figure.savefig(draft, dpi=110)
