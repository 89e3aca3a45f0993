"""``polyseme induce``"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, get_args

import typer

from polyseme.cli import corpus, options
from polyseme.cli.output import format_for, terminal_width, write_results
from polyseme.cli.progress import ProgressBar
from polyseme.corpora.inputs import InputOptions
from polyseme.corpora.writers.columns import one_line
from polyseme.errors import InputError
from polyseme.induction.names import DISTANCE, LDA_SENSES, MIN_SHARE, MethodName
from polyseme.text.passage import Passage

if TYPE_CHECKING:
    from polyseme.induction import SenseInducer, Use

InduceFormat = Literal["table", "jsonl", "html"]

_METHOD_HELP = "contextual (the default), lda or hdp."
_DISTANCE_HELP = f"For contextual: less gives finer senses. {DISTANCE} by default."
_SHARE_HELP = f"For contextual and hdp: the rarest sense to look for. {MIN_SHARE} by default."


def induce(
    words: Annotated[list[str], typer.Argument(metavar="WORD...", help="Words or quoted phrases.")],
    inputs: corpus.Inputs = None,
    output: options.Output = None,
    output_format: Annotated[
        InduceFormat | None,
        options.format_option(get_args(InduceFormat)),
    ] = None,
    method: Annotated[MethodName | None, typer.Option(metavar="NAME", help=_METHOD_HELP)] = None,
    senses: Annotated[
        int | None, typer.Option(help=f"For lda: how many senses. {LDA_SENSES} by default.")
    ] = None,
    distance: Annotated[float | None, typer.Option(help=_DISTANCE_HELP)] = None,
    min_share: Annotated[float | None, typer.Option(help=_SHARE_HELP)] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 0,
    save: Annotated[
        str | None, typer.Option(metavar="FILE", help="Keep the senses here, for --load.")
    ] = None,
    load: Annotated[
        str | None, typer.Option(metavar="FILE", help="Assign the uses to these saved senses.")
    ] = None,
    model: options.Model = "default",
    lines: options.Lines = False,
    column: options.Column = None,
    input_format: options.Format = None,
    encoding: options.Encoding = None,
    threads: options.Threads = None,
    scheduler: corpus.Scheduler = None,
) -> None:
    """Find which senses a word has in a corpus, without a list of them."""
    from polyseme.induction import SenseInducer, find_uses
    from polyseme.induction.inducer import save_inducers
    from polyseme.induction.report import json_lines, summaries
    from polyseme.induction.runs import assign_all, fit_all
    from polyseme.induction.store import check_destination

    words = list(dict.fromkeys(words))
    output_format = output_format or format_for(output, get_args(InduceFormat))
    input_options = InputOptions(input_format, lines, column, encoding)
    inputs = corpus.input_files(None, inputs, input_options)
    passages = options.input_passages(None, inputs, input_options)
    workers = None if scheduler is None else corpus.workers_for(scheduler, threads)
    if load is None:
        inducers = [SenseInducer(word, method or "contextual", model=model) for word in words]
        for inducer in inducers:
            inducer.set_params(senses=senses, distance=distance, min_share=min_share, seed=seed)
    elif any(given is not None for given in (method, senses, distance, min_share, save)):
        raise InputError("--load takes no --method, --senses, --distance, --min-share or --save")
    else:
        moved = None if model == "default" else model
        inducers = [SenseInducer.load(load, word, moved) for word in words]
    for inducer in inducers:
        inducer.set_params(threads=threads).check_options()
    if save is not None:
        check_destination(save)
        if output and Path(output).resolve() == Path(save).resolve():
            raise InputError("-o and --save need different files")

    ids: list[object] = []

    def results() -> Iterator[str]:
        with ProgressBar("characters") as bar:
            found = find_uses(words, _noted(passages, ids, bar))
        jobs = [(inducer, found[inducer.word]) for inducer in inducers]
        jobs = _with_enough_uses(jobs) if load is None else jobs
        with ProgressBar("uses", sum(len(uses) for _, uses in jobs)) as bar:
            done = (
                fit_all(jobs, threads, bar.advance, workers)
                if load is None
                else assign_all(jobs, bar.advance, workers)
            )
        if save is not None:
            save_inducers(save, (inducer for inducer, _ in jobs))
        if output_format == "html":
            from polyseme.induction.page import page

            yield from page(done)
        elif output_format == "jsonl":
            yield from json_lines(done, ids)
        else:
            yield from summaries(done, terminal_width(output))

    # The work starts only once the output is open, so that a bad -o is refused at once.
    write_results(results(), output, inputs=[*inputs, *([load] if load else [])])


def _noted(passages: Iterable[Passage], ids: list[object], bar: ProgressBar) -> Iterator[str]:
    for passage in passages:
        ids.append(passage.id)
        yield passage.text
        bar.advance(len(passage.text))


def _with_enough_uses(
    jobs: "list[tuple[SenseInducer, list[Use]]]",
) -> "list[tuple[SenseInducer, list[Use]]]":
    """One rare word does not waste the reading of a corpus for the others."""
    kept, problems = [], []
    for inducer, uses in jobs:
        try:
            inducer.check_enough(len(uses))
            kept.append((inducer, uses))
        except InputError as error:
            problems.append(str(error))
    if not kept:
        raise InputError("; ".join(problems))
    for problem in problems:
        typer.echo(f"polyseme: {one_line(problem)}; it is left out", err=True)
    return kept
