"""``polyseme statistics``"""

import os
from functools import reduce
from operator import add
from pathlib import Path
from typing import Annotated, Literal

import typer

from polyseme.cli import options
from polyseme.cli.progress import ProgressBar
from polyseme.corpora.inputs import InputOptions, expected_characters
from polyseme.corpora.writers.columns import one_line
from polyseme.errors import InputError


def statistics(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to save them in.")
    ],
    text: options.Text = None,
    inputs: options.Inputs = None,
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
) -> None:
    """Count a corpus's concepts, and which of them occur together.

    Use the result with --method compact,statistics=DIR.
    """
    from polyseme.classify.statistics import concept_statistics
    from polyseme.knowledge.statistics import ConceptStatistics

    _check_writable(output)
    parts = [ConceptStatistics.load(folder) for folder in merge or ()]
    if text is not None or inputs or not parts:
        input_options = InputOptions(input_format, lines, column, encoding)
        passages = options.input_passages(text, inputs, input_options)
        total = expected_characters(inputs or [], input_options)
        with ProgressBar("characters", total, wanted=text is None) as bar:
            counted = concept_statistics(
                passages,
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
    whole.save(output)
    typer.echo(
        f"{one_line(str(output))}: documents {whole.documents:,}, "
        f"tagged words {whole.uses.sum():,}, concepts {(whole.uses > 0).sum():,}",
        err=True,
    )


def _check_writable(folder: Path) -> None:
    """Fail now, and not after the whole corpus has been tagged."""
    place = folder if folder.exists() else folder.absolute().parent
    if not (place.is_dir() and os.access(place, os.W_OK)):
        raise InputError(f"cannot write {folder}: {place} is not a folder that can be written to")
