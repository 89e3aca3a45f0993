"""``polyseme tag``"""

from pathlib import Path
from typing import Annotated, Any, Literal, cast, get_args

import typer

from polyseme.cli import corpus, options
from polyseme.cli.output import format_for, is_folder, terminal_width, write_results
from polyseme.cli.progress import ProgressBar
from polyseme.corpora.inputs import InputOptions, expected_characters
from polyseme.corpora.writers import OutputFormat, render
from polyseme.errors import InputError

TagFormat = Literal[OutputFormat, "parquet"]
Glossary = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="Your terms and definitions: CSV, TSV or JSON Lines."),
]
Translate = Annotated[
    str | None, typer.Option(metavar="LANG", help="Give each sense's words in this language.")
]

_OUTPUT_HELP = "A file, written whole or not at all, or a folder for shards, which resumes."


def tag(
    text: options.Text = None,
    inputs: corpus.Inputs = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="PATH", help=_OUTPUT_HELP)
    ] = None,
    output_format: Annotated[
        TagFormat | None,
        options.format_option(get_args(TagFormat)),
    ] = None,
    method: Annotated[str, typer.Option(metavar="NAME", help=options.METHOD_HELP)] = "neural",
    model: options.Model = "default",
    lines: options.Lines = False,
    column: options.Column = None,
    input_format: options.Format = None,
    encoding: options.Encoding = None,
    min_confidence: options.MinConfidence = 0.0,
    glossary: Glossary = None,
    glossary_only: Annotated[
        bool, typer.Option("--glossary-only", help="Tag with the glossary and not with WordNet.")
    ] = False,
    fallback: options.Fallback = "first-sense",
    ties: options.Ties = "first",
    explain: Annotated[bool, typer.Option("--explain", help="Say why each sense won.")] = False,
    coarse: Annotated[
        bool, typer.Option("--coarse", help="Merge senses that readers can't tell apart.")
    ] = False,
    wordnet: options.Wordnet = None,
    language: options.Language = None,
    translate: Translate = None,
    threads: options.Threads = None,
    scheduler: corpus.Scheduler = None,
    shard_size: corpus.ShardSize = None,
) -> None:
    """Tag each word of a text with its sense."""
    from polyseme.corpora.glossary import read_glossary
    from polyseme.tagger import Tagger

    if glossary_only and glossary is None:
        raise InputError("--glossary-only needs --glossary FILE")
    input_options = InputOptions(input_format, lines, column, encoding)
    for_shards = scheduler is not None or shard_size is not None
    from_corpus = corpus.names_a_corpus(inputs, input_options)
    folder = _shard_folder(output, output_format, for_shards, from_corpus)
    output_format = output_format or format_for(
        output, ("jsonl", "parquet") if folder else get_args(OutputFormat)
    )
    if explain and output_format not in ("table", "jsonl", "html", "parquet"):
        raise InputError(f"-f {output_format} has no place for --explain; use table, jsonl or html")
    tagger = Tagger(
        method=method,
        model=model,
        min_confidence=min_confidence,
        threads=threads,
        glossary=None if glossary is None else read_glossary(glossary, encoding),
        glossary_only=glossary_only,
        fallback=fallback,
        ties=ties,
        explain=explain,
        coarse=coarse,
        wordnet=wordnet,
        language=language,
        translate=translate,
    )
    files = corpus.input_files(text, inputs, input_options)
    total = expected_characters(files, input_options)
    if folder:
        from polyseme.tagger.shards import tag_corpus

        if text is not None:
            raise InputError(f"{folder} is a directory, for the shards of files; give them with -i")
        with ProgressBar("characters", total) as bar:
            report = tag_corpus(
                inputs or options.input_paths(None),
                folder,
                tagger,
                format=cast(Any, output_format),
                options=input_options,
                shard_size=shard_size,
                workers=corpus.workers_for(scheduler, threads),
                progress=bar.advance,
            )
        corpus.conclude(report, folder)
        return
    passages = options.input_passages(text, files, input_options)
    with ProgressBar("characters", total, wanted=text is None) as bar:
        chunks = render(
            tagger.pipe(passages, progress=bar.advance),
            cast(OutputFormat, output_format),
            terminal_width(output),
        )
        read = [*files, *([glossary] if glossary else [])]
        write_results(chunks, output, inputs=read, before_terminal_output=bar.close)


def _shard_folder(
    output: str | None, stated: TagFormat | None, for_shards: bool, from_corpus: bool
) -> str | None:
    """The output, if it is a folder for shards and not a file."""
    by_extension = format_for(output, ("", *get_args(TagFormat)))
    if for_shards or (stated or by_extension) == "parquet":
        if not is_folder(output, by_default=by_extension in ("", "parquet")):
            raise InputError("Parquet, --scheduler and --shard-size write shards; give -o FOLDER")
        return output
    bare = not Path(output or "").suffix and stated in (None, "jsonl")
    return output if is_folder(output, by_default=from_corpus and bare) else None
