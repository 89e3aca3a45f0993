"""What the commands that take a large corpus share."""

import logging
from typing import TYPE_CHECKING, Annotated

import typer

from polyseme.corpora.inputs import InputOptions
from polyseme.corpora.patterns import expand, names_many
from polyseme.corpora.urls import without_password
from polyseme.corpora.writers.columns import one_line
from polyseme.errors import InputError

if TYPE_CHECKING:
    from polyseme.tagger.shards import CorpusReport, Workers

SOME_SET_ASIDE = 3

Inputs = Annotated[
    list[str] | None,
    typer.Option(
        "--input",
        "-i",
        metavar="FILE",
        help="A file, plain or .gz, a folder, or a pattern in quotes. May be repeated.",
    ),
]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Work on this Dask cluster, as in tcp://host:8786."),
]
ShardSize = Annotated[
    int | None,
    typer.Option(metavar="CHARACTERS", help="A shard's size. By default it grows with the corpus."),
]


def names_a_corpus(inputs: list[str] | None, options: InputOptions) -> bool:
    return any(names_many(path, options) for path in inputs or ())


def input_files(text: str | None, inputs: list[str] | None, options: InputOptions) -> list[str]:
    """The files that ``-i`` stands for."""
    check_one_source(text, inputs)
    return expand(inputs or (), options)


def check_one_source(text: str | None, inputs: list[str] | None) -> None:
    if text is not None and inputs:
        raise InputError(
            "give either a text or files; repeat -i before each file, or put a pattern in quotes"
        )


def workers_for(scheduler: str | None, threads: int | None) -> "Workers":
    if scheduler is None:
        from polyseme.tagger.shards import LocalWorkers

        return LocalWorkers(threads)
    from polyseme.integrations.dask_cluster import DaskWorkers

    workers = DaskWorkers(scheduler, threads)
    # Dask logs a traceback for each fault that the command goes on to report in a line.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    return workers


def conclude(report: "CorpusReport", folder: str) -> None:
    """Say what the run did, and exit with its own status if it set any record aside."""
    from polyseme.tagger.shards.folder import REJECTED

    shown = without_password(folder)
    changed = f"; changed since the last run: {', '.join(report.changed)}" * bool(report.changed)
    removed = f"; old shards removed: {report.removed:,}" * bool(report.removed)
    summary = (
        f"{shown}: shards {len(report.shards):,} ({report.reused:,} already done), "
        f"documents {report.documents:,}, tagged words {report.words:,}{changed}{removed}"
    )
    typer.echo(one_line(summary), err=True)
    if report.set_aside:
        problem = (
            f"polyseme: set aside {report.set_aside:,}, listed in {shown.rstrip('/')}/{REJECTED}; "
            f"the first: {report.first_rejected}"
        )
        typer.echo(one_line(problem), err=True)
        raise typer.Exit(SOME_SET_ASIDE)
