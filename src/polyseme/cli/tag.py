"""``polyseme tag``"""

from typing import Annotated, Any, get_args

import typer

from polyseme.cli import options
from polyseme.cli.output import format_for, terminal_width, write_results
from polyseme.cli.progress import ProgressBar
from polyseme.corpora.inputs import InputOptions, expected_characters
from polyseme.corpora.writers import OutputFormat, render
from polyseme.errors import InputError


def tag(
    text: options.Text = None,
    inputs: options.Inputs = None,
    output: options.Output = None,
    output_format: Annotated[
        OutputFormat | None,
        options.format_option(get_args(OutputFormat)),
    ] = None,
    method: Annotated[str, typer.Option(metavar="NAME", help=options.METHOD_HELP)] = "neural",
    model: options.Model = "default",
    lines: options.Lines = False,
    column: options.Column = None,
    input_format: options.Format = None,
    encoding: options.Encoding = None,
    min_confidence: options.MinConfidence = 0.0,
    glossary: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Your terms and definitions: CSV, TSV or JSON Lines."),
    ] = None,
    glossary_only: Annotated[
        bool, typer.Option("--glossary-only", help="Tag with the glossary and not with WordNet.")
    ] = False,
    fallback: options.Fallback = "first-sense",
    ties: options.Ties = "first",
    explain: Annotated[bool, typer.Option("--explain", help="Say why each sense won.")] = False,
    coarse: Annotated[
        bool, typer.Option("--coarse", help="Merge senses that readers can't tell apart.")
    ] = False,
    wordnet: Annotated[
        str | None, typer.Option(metavar="NAME_OR_PATH", help="The wordnet whose senses to use.")
    ] = None,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="The text's language, if not English.")
    ] = None,
    translate: Annotated[
        str | None, typer.Option(metavar="LANG", help="Give each sense's words in this language.")
    ] = None,
    threads: options.Threads = None,
) -> None:
    """Tag each word of a text with its sense."""
    from polyseme.corpora.glossary import read_glossary
    from polyseme.tagger import Tagger

    if glossary_only and glossary is None:
        raise InputError("--glossary-only needs --glossary FILE")
    output_format = output_format or format_for(output, get_args(OutputFormat))
    if explain and output_format not in ("table", "jsonl", "html"):
        raise InputError(f"-f {output_format} has no place for --explain; use table, jsonl or html")
    input_options = InputOptions(input_format, lines, column, encoding)
    passages = options.input_passages(text, inputs, input_options)
    lexical = {"wordnet": wordnet, "language": language, "translate": translate}
    given: dict[str, Any] = {name: value for name, value in lexical.items() if value is not None}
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
        **given,
    )
    total = expected_characters(inputs or [], input_options)
    with ProgressBar("characters", total, wanted=text is None) as bar:
        chunks = render(
            tagger.pipe(passages, progress=bar.advance),
            output_format,
            terminal_width(output),
        )
        read = [*(inputs or []), *([glossary] if glossary else [])]
        write_results(chunks, output, inputs=read, before_terminal_output=bar.close)
