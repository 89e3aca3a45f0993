"""``polyseme figurative``"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Annotated, Any, Literal, cast, get_args

import typer

from polyseme.cli import options
from polyseme.cli.output import format_for, terminal_width, write_results
from polyseme.cli.progress import ProgressBar
from polyseme.corpora.inputs import InputOptions, expected_characters
from polyseme.corpora.writers import render
from polyseme.corpora.writers.columns import aligned
from polyseme.errors import InputError

if TYPE_CHECKING:
    from polyseme.text.figures import FigurativeDocument

Format = Literal["table", "jsonl", "html"]
_KIND_HELP = "Only this: metonymy, metaphor or simile. May be repeated."
_MOST_EXAMPLES = 5


def figurative(
    text: options.Text = None,
    inputs: options.Inputs = None,
    output: options.Output = None,
    output_format: Annotated[Format | None, options.format_option(get_args(Format))] = None,
    kinds: Annotated[
        list[str] | None, typer.Option("--kind", metavar="KIND", help=_KIND_HELP)
    ] = None,
    summary: Annotated[
        bool, typer.Option("--summary", help='Count mappings, such as "anger as heat".')
    ] = False,
    min_confidence: Annotated[
        float, typer.Option(min=0, max=1, help="Leave out figures below this confidence.")
    ] = 0.5,
    model: options.Model = "default",
    heads: Annotated[
        str | None, typer.Option(metavar="FILE", help="Heads that were trained on that model.")
    ] = None,
    parser: Annotated[
        Literal["word-order", "spacy"], typer.Option(help="What finds subjects and objects.")
    ] = "word-order",
    lines: options.Lines = False,
    column: options.Column = None,
    input_format: options.Format = None,
    encoding: options.Encoding = None,
    threads: options.Threads = None,
) -> None:
    """Find metonymy, metaphor and simile. Its training data has no commercial licence."""
    from polyseme.figurative.finder import KINDS, FigureFinder

    output_format = output_format or format_for(output, get_args(Format))
    if summary and output_format == "html":
        raise InputError("--summary is a table or jsonl, not html")
    if unknown := [kind for kind in kinds or () if kind not in KINDS]:
        raise InputError(f"--kind is one of {', '.join(KINDS)}, not {unknown[0]!r}")
    finder = FigureFinder(model, heads, cast(Any, kinds or KINDS), min_confidence, parser, threads)
    input_options = InputOptions(input_format, lines, column, encoding)
    passages = options.input_passages(text, inputs, input_options)
    total, width = expected_characters(inputs or [], input_options), terminal_width(output)
    with ProgressBar("characters", total, wanted=text is None) as bar:
        documents = finder.pipe(passages, progress=bar.advance)
        if summary:
            chunks = _summary(documents, output_format, width)
        elif output_format == "table":
            chunks = _table(documents, width)
        elif output_format == "jsonl":
            chunks = map(_document_line, documents)
        else:
            chunks = render(documents, "html")
        read = [*(inputs or []), *([heads] if heads else [])]
        write_results(chunks, output, inputs=read, before_terminal_output=bar.close)


def _document_line(document: FigurativeDocument) -> str:
    figures = [figure.as_dict() for figure in document.figures]
    return _json_line({"id": document.id, "text": document.text, "figures": figures})


def _json_line(fields: dict[str, object]) -> str:
    return json.dumps(fields, separators=(",", ":")) + "\n"


def _table(documents: Iterator[FigurativeDocument], width: int | None) -> Iterator[str]:
    first_two = list(islice(documents, 2))
    shown = slice(len(first_two) < 2, None)
    rows = (row[shown] for document in chain(first_two, documents) for row in _rows(document))
    yield from aligned(("id", "figure", "kind", "pattern", "conf", "")[shown], rows, width)


def _rows(document: FigurativeDocument) -> Iterator[tuple[str, ...]]:
    for figure in document.figures:
        opening = str(document.id), figure.text, figure.kind, figure.pattern
        cells: tuple[str, ...] = *opening, f"{figure.confidence:.2f}"
        for label, value in figure.details:
            yield *cells, f"{label}: {value}"
            cells = "", "", "", "", ""


def _summary(
    documents: Iterable[FigurativeDocument], output_format: Format, width: int | None
) -> Iterator[str]:
    counts = Counter[tuple[str, str, str]]()
    examples: dict[str, dict[str, None]] = {}
    for figure in chain.from_iterable(document.figures for document in documents):
        if figure.mapping and figure.target and figure.source:
            counts[figure.mapping, figure.target, figure.source] += 1
            if len(seen := examples.setdefault(figure.mapping, {})) < _MOST_EXAMPLES:
                seen[figure.text.lower()] = None
    ranked = [(*names, count, [*examples[names[0]]]) for names, count in counts.most_common()]
    if output_format == "jsonl":
        fields = "mapping", "target", "source", "count", "examples"
        yield from (_json_line(dict(zip(fields, row, strict=True))) for row in ranked)
    else:
        rows = ((name, str(count), ", ".join(words)) for name, _, _, count, words in ranked)
        yield from aligned(("mapping", "count", "examples"), rows, width)
