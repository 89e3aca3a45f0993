"""Progress through a long job's stages, on standard error."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SECONDS_BETWEEN_LINES = 60


@contextmanager
def stage_progress() -> Iterator[Callable[[str, int, int], None]]:
    """A bar for each stage on a terminal, and otherwise a line a minute for the log."""
    from rich.console import Console
    from rich.progress import Progress, TaskID

    console = Console(stderr=True)
    tasks: dict[str, TaskID] = {}
    logged = time.monotonic()

    def report(stage: str, done: int, total: int) -> None:
        nonlocal logged
        overdue = stage not in tasks or time.monotonic() - logged > _SECONDS_BETWEEN_LINES
        if overdue and not console.is_terminal:
            console.print(f"{stage}: {done:,} of {total:,}")
            logged = time.monotonic()
        if stage not in tasks:
            tasks[stage] = bars.add_task(stage)
        bars.update(tasks[stage], completed=done, total=total)

    with Progress(console=console, refresh_per_second=1, disable=not console.is_terminal) as bars:
        yield report
