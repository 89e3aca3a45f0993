"""A progress bar on standard error, when that is a terminal."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from rich.progress import Progress


class ProgressBar:
    """A context in which `advance` moves the bar. It leaves nothing on the screen."""

    def __init__(self, unit: str, total: int | None = None, *, wanted: bool = True) -> None:
        shown = wanted and sys.stderr is not None and sys.stderr.isatty()
        self._bar = _rich_bar(unit, total) if shown else None

    def __enter__(self) -> Self:
        if self._bar:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def advance(self, amount: int) -> None:
        if self._bar:
            self._bar.advance(self._bar.task_ids[0], amount)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None


def _rich_bar(unit: str, total: int | None) -> Progress:
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TextColumn(f"{{task.completed:,.0f}} {unit}"),
        progress.TimeRemainingColumn() if total else progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        refresh_per_second=4,
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task(unit, total=total)
    return bar
