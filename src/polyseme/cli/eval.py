"""``polyseme eval``"""

from typing import Annotated

import typer

from polyseme.cli import options
from polyseme.cli.output import write_results
from polyseme.cli.progress import ProgressBar


def eval(
    data: Annotated[
        str,
        typer.Argument(help="A test set such as ALL, unified-framework XML, or JSON Lines cases."),
    ],
    gold: Annotated[
        str | None, typer.Option(metavar="KEY", help="The key file, if not beside the XML.")
    ] = None,
    methods: Annotated[
        list[str] | None,
        typer.Option("--method", metavar="NAME", help="neural by default. May be repeated."),
    ] = None,
    model: options.Model = "default",
    raw: Annotated[
        bool, typer.Option("--raw", help="Hide the lemmas, parts of speech and targets.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Write JSON, not tables.")] = False,
    min_confidence: options.MinConfidence = 0.0,
    encoding: options.Encoding = None,
    threads: options.Threads = None,
) -> None:
    """Score methods against gold senses, beside the first-sense baseline."""
    from polyseme.evaluation import evaluate

    with ProgressBar("characters") as bar:
        report = evaluate(
            data,
            gold,
            methods=methods or ["neural"],
            model=model,
            raw=raw,
            min_confidence=min_confidence,
            threads=threads,
            encoding=encoding,
            progress=bar.advance,
        )
    write_results([f"{report.to_json() if as_json else report}\n"])
