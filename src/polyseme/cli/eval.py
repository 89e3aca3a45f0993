"""``polyseme eval``"""

from typing import Annotated, Protocol

import typer

from polyseme.cli import options
from polyseme.cli.output import write_results
from polyseme.cli.progress import ProgressBar
from polyseme.errors import InputError
from polyseme.induction.names import METHODS as INDUCTION_METHODS

_DATA_HELP = "A name such as ALL or semcor; unified-framework, Senseval or SemCor files; or cases."
_METHOD_HELP = f"{options.METHOD_HELP} neural by default. Repeat it to compare methods."


class _Report(Protocol):
    def to_json(self) -> str: ...


def eval(
    data: Annotated[str, typer.Argument(help=_DATA_HELP)],
    gold: Annotated[
        str | None, typer.Option(metavar="KEY", help="The key file, if not beside the data.")
    ] = None,
    methods: Annotated[
        list[str] | None, typer.Option("--method", metavar="NAME", help=_METHOD_HELP)
    ] = None,
    model: options.Model = "default",
    wordnet: options.Wordnet = None,
    language: options.Language = None,
    train: Annotated[
        str | None, typer.Option(metavar="FILE", help="Train supervised methods on this first.")
    ] = None,
    sense_map: Annotated[
        str | None,
        typer.Option(metavar="MAP", help="Score groups of senses: supersense, coarse or a file."),
    ] = None,
    raw: Annotated[
        bool, typer.Option("--raw", help="Hide the lemmas, parts of speech and targets.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Write JSON, not tables.")] = False,
    fallback: options.Fallback = "first-sense",
    ties: options.Ties = "first",
    min_confidence: options.MinConfidence = 0.0,
    plot: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="For induction: draw induced against gold sense counts."),
    ] = None,
    encoding: options.Encoding = None,
    threads: options.Threads = None,
) -> None:
    """Score methods against gold senses, beside a baseline and against each other."""
    methods = methods or ["neural"]
    inducing = [method.partition(",")[0] in INDUCTION_METHODS for method in methods]
    induction = f"induction ({', '.join(INDUCTION_METHODS)})"
    report: _Report
    if any(inducing):
        if not all(inducing):
            raise InputError(f"{induction} has its own scores; evaluate other methods apart")
        decides = (fallback, ties, min_confidence) != ("first-sense", "first", 0)
        if train or sense_map or raw or wordnet or language or decides:
            unused = (
                "--train, --sense-map, --raw, --wordnet, --language, --fallback, --ties"
                " and --min-confidence"
            )
            raise InputError(f"{unused} are not for {induction}")
        from polyseme.evaluation.induction import evaluate_induction

        with ProgressBar("uses") as bar:
            report = evaluate_induction(
                data,
                gold,
                methods=methods,
                model=model,
                plot=plot,
                threads=threads,
                encoding=encoding,
                progress=bar.advance,
            )
    elif plot:
        raise InputError(f"--plot is for {induction}")
    else:
        from polyseme.evaluation import evaluate

        with ProgressBar("characters") as bar:
            report = evaluate(
                data,
                gold,
                methods=methods,
                model=model,
                wordnet=wordnet,
                language=language,
                raw=raw,
                train=train,
                sense_map=sense_map,
                fallback=fallback,
                ties=ties,
                min_confidence=min_confidence,
                threads=threads,
                encoding=encoding,
                progress=bar.advance,
            )
    write_results([f"{report.to_json() if as_json else report}\n"])
