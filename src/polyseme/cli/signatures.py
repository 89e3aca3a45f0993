"""``polyseme signatures``: the group, and those of its commands that read a whole corpus."""

import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast, get_args

import typer

from polyseme.cli import options, signature_queries
from polyseme.cli.output import write_results
from polyseme.cli.signature_queries import Json, Pos
from polyseme.cli.stages import stage_progress
from polyseme.corpora.inputs import InputOptions
from polyseme.corpora.writers.columns import one_line
from polyseme.errors import InputError
from polyseme.signatures.settings import Against, Settings, Source, Weighting

if TYPE_CHECKING:
    from polyseme.signatures.building import Progress

signatures = typer.Typer(help="Learn which words go with each sense, from any corpus.")


def _choice(kind: object, meaning: str) -> object:
    return typer.Option(metavar="NAME", help=f"{meaning}: {', '.join(get_args(kind))}.")


Corpus = Annotated[
    list[str] | None,
    typer.Option(
        "--input",
        "-i",
        metavar="CORPUS",
        help="A file, a folder, wikipedia, or an earlier build's folder. May be repeated.",
    ),
]
Reference = Annotated[
    list[str] | None,
    typer.Option(
        "--filter",
        metavar="CORPUS",
        help="Drop terms that this corpus never has in a sentence with the word. May be repeated.",
    ),
]
Compared = Annotated[
    Against, typer.Option(help="Weigh a sense against the word's other senses, or the corpus.")
]
# Where the paper's other data lies, in the data folder that has the Wikipedia articles.
_REFERENCES = ("nltk_data/corpora/brown.zip", "nltk_data/corpora/reuters.zip")
_SENSE_MAP = "senseval2-lexical-sample/sensemap"


@signatures.command()
def build(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="A new folder to save them in.")
    ],
    inputs: Corpus = None,
    words: Annotated[
        list[str] | None, typer.Option(metavar="WORD...", help="The words whose senses to learn.")
    ] = None,
    # An option takes one value, so the words after the first arrive as arguments.
    more_words: Annotated[list[str] | None, typer.Argument(hidden=True, metavar="WORD...")] = None,
    all_nouns: Annotated[bool, typer.Option("--all-nouns", help="Learn every noun's.")] = False,
    pos: Pos = None,
    source: Annotated[
        Source,
        _choice(Source, "Where examples come from"),
    ] = Settings.source,
    weighting: Annotated[
        Weighting, _choice(Weighting, "How counts become weights")
    ] = Settings.weighting,
    against: Compared = Settings.against,
    reference: Reference = None,
    terms: Annotated[
        int, typer.Option(min=1, help="How many terms a sense keeps.")
    ] = Settings.terms,
    min_examples: Annotated[
        int, typer.Option(min=1, help="A sense with fewer gets no signature.")
    ] = Settings.min_examples,
    tagged_sentences: Annotated[
        int, typer.Option(min=1, help="The most sentences that the tagger reads.")
    ] = Settings.tagged_sentences,
    model: options.Model = "default",
    lines: options.Lines = False,
    column: options.Column = None,
    input_format: options.Format = None,
    encoding: options.Encoding = None,
    threads: options.Threads = None,
) -> None:
    """Index a corpus, and learn the signatures of some words' senses or of all nouns'."""
    from polyseme.signatures.building import build as build_signatures
    from polyseme.signatures.inputs import open_corpus
    from polyseme.tagger import Tagger

    if more_words and not words:
        raise InputError(f"{more_words[0]!r} needs -i or --words before it")
    if all_nouns == bool(words):
        raise InputError("give either --words WORD... or --all-nouns")
    listed = (word for each in [*(words or ()), *(more_words or ())] for word in each.split(","))
    input_options = InputOptions(input_format, lines, column, encoding)
    settings = Settings(
        source=source,
        weighting=weighting,
        against=against,
        terms=terms,
        min_examples=min_examples,
        tagged_sentences=tagged_sentences,
    )
    with _progress() as progress:
        built = build_signatures(
            open_corpus(inputs or options.input_paths(None), input_options),
            output,
            None if all_nouns else [word for word in listed if word.strip()],
            pos=pos,
            settings=settings,
            reference=open_corpus(reference, input_options) if reference else None,
            tagger=Tagger(model=model, threads=threads),
            progress=progress,
        )
    counts = f"senses {len(built.senses):,}, with too few examples {built.too_few.sum():,}"
    typer.echo(f"{one_line(str(output))}: {counts}", err=True)


for query in signature_queries.COMMANDS:
    signatures.command()(query)


@signatures.command()
def compare(
    inputs: Corpus = None,
    reference: Reference = None,
    sense_map: Annotated[
        str | None, typer.Option(metavar="FILE", help="Senseval-2's coarse groups.")
    ] = None,
    sources: Annotated[
        list[str] | None,
        typer.Option(
            "--source",
            metavar="NAME",
            help="As for build; by default the three that need no tagger. May be repeated.",
        ),
    ] = None,
    against: Compared = Settings.against,
    plot: Annotated[
        str | None, typer.Option(metavar="FILE", help="Draw a heat map: .png, .svg or .pdf.")
    ] = None,
    as_json: Json = False,
    lines: options.Lines = False,
    column: options.Column = None,
    input_format: options.Format = None,
    encoding: options.Encoding = None,
) -> None:
    """Compare every kind of signature with WordNet's hierarchy, on the paper's 16 nouns.

    Without -i it reads wikipedia, and takes Brown, Reuters and the sense map from beside it.
    """
    from polyseme.evaluation.signature_experiment import SOURCES
    from polyseme.evaluation.signature_experiment import compare as run_experiment
    from polyseme.evaluation.signature_heat_map import check_drawable, draw_heat_map
    from polyseme.resources.catalog import locate
    from polyseme.signatures.inputs import WIKIPEDIA, open_corpus

    if plot:
        check_drawable(plot)
    if not inputs:
        data = locate(WIKIPEDIA).parents[1]
        reference = reference or [str(data / n) for n in _REFERENCES if (data / n).is_file()]
        if sense_map is None and (data / _SENSE_MAP).is_file():
            sense_map = str(data / _SENSE_MAP)
    input_options = InputOptions(input_format, lines, column, encoding)
    with _progress() as progress:
        comparison = run_experiment(
            open_corpus(inputs or [WIKIPEDIA], input_options),
            open_corpus(reference, input_options) if reference else None,
            sense_map,
            sources=cast("list[Source]", sources) or SOURCES,
            against=against,
            progress=progress,
        )
    if plot:
        draw_heat_map(comparison, plot)
    write_results([f"{comparison.to_json() if as_json else comparison}\n"])


def _progress() -> "AbstractContextManager[Progress]":
    on_terminal = sys.stderr is not None and sys.stderr.isatty()
    return stage_progress() if on_terminal else nullcontext(lambda *_: None)
