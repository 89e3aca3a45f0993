"""``polyseme statistics``"""

import os
from functools import reduce
from operator import add
from pathlib import Path
from typing import Annotated, Literal

import typer

from polyseme.cli import corpus, options
from polyseme.cli.progress import ProgressBar
from polyseme.corpora.inputs import InputOptions, expected_characters
from polyseme.corpora.urls import is_url, without_password
from polyseme.corpora.writers.columns import one_line
from polyseme.errors import InputError


def statistics(
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="DIR", help="The folder to save them in.")
    ],
    text: options.Text = None,
    inputs: corpus.Inputs = None,
    merge: Annotated[
        list[Path] | None,
        typer.Option(metavar="DIR", help="Add the statistics saved here. May be repeated."),
    ] = None,
    method: Annotated[str, typer.Option(metavar="NAME", help=options.METHOD_HELP)] = "neural",
    model: options.Model = "default",
    parser: Annotated[
        Literal["word-order", "spacy"],
        typer.Option(help="What finds subjects and objects in input that has no parse."),
    ] = "word-order",
    lines: options.Lines = False,
    column: options.Column = None,
    input_format: options.Format = None,
    encoding: options.Encoding = None,
    threads: options.Threads = None,
    scheduler: corpus.Scheduler = None,
    shard_size: corpus.ShardSize = None,
) -> None:
    """Count a corpus's concepts, and which of them occur together.

    Use the result with --method compact,statistics=DIR.
    """
    from polyseme.classify.corpus_statistics import corpus_statistics, statistics_bytes
    from polyseme.classify.statistics import concept_statistics
    from polyseme.corpora.storage import Storage
    from polyseme.knowledge.statistics import FILE_NAME, ConceptStatistics

    if not is_url(output):
        _check_writable(Path(output))
    parts = [ConceptStatistics.load(folder) for folder in merge or ()]
    input_options = InputOptions(input_format, lines, column, encoding)
    files = corpus.input_files(text, inputs, input_options)
    total = expected_characters(files, input_options)
    report, shards = None, f"{output.rstrip('/')}/shards"
    in_shards = scheduler is not None or shard_size is not None
    if in_shards and text is not None:
        raise InputError("--scheduler and --shard-size are for files; give them with -i")
    with ProgressBar("characters", total, wanted=text is None) as bar:
        if in_shards or corpus.names_a_corpus(inputs, input_options):
            counted, report = corpus_statistics(
                inputs or options.input_paths(None),
                shards,
                method=method,
                model=model,
                parser=parser,
                options=input_options,
                shard_size=shard_size,
                workers=corpus.workers_for(scheduler, threads),
                progress=bar.advance,
            )
            parts.append(counted)
        elif text is not None or inputs or not parts:
            counted = concept_statistics(
                options.input_passages(text, inputs, input_options),
                method=method,
                model=model,
                parser=parser,
                threads=threads,
                progress=bar.advance,
            )
            parts.append(counted)
    whole = reduce(add, parts)
    if not whole.uses.any():
        raise InputError("the input has no words with a sense, so there is nothing to count")
    if is_url(output):
        Storage(output).put(FILE_NAME, statistics_bytes(whole))
    else:
        whole.save(output)
    typer.echo(
        f"{one_line(without_password(output))}: documents {whole.documents:,}, "
        f"tagged words {whole.uses.sum():,}, concepts {(whole.uses > 0).sum():,}",
        err=True,
    )
    if report:
        corpus.conclude(report, shards)


def _check_writable(folder: Path) -> None:
    """Fail now, and not after the whole corpus has been tagged."""
    place = folder if folder.exists() else folder.absolute().parent
    if not (place.is_dir() and os.access(place, os.W_OK)):
        raise InputError(f"cannot write {folder}: {place} is not a folder that can be written to")
