"""``polyseme expand``"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated, Literal, get_args

import typer

from polyseme.cli import options
from polyseme.cli.output import format_for, terminal_width, write_results
from polyseme.corpora.inputs import InputOptions
from polyseme.corpora.writers.columns import aligned, one_line

if TYPE_CHECKING:
    from polyseme.classify.expand import Expansion

Format = Literal["table", "list", "lucene", "jsonl"]


def expand(
    query: Annotated[
        str | None, typer.Argument(help="The query. Without it or -i, standard input.")
    ] = None,
    inputs: options.Inputs = None,
    output: options.Output = None,
    output_format: Annotated[Format | None, options.format_option(get_args(Format))] = None,
    max_synonyms: Annotated[
        int | None, typer.Option(min=0, help="The most synonyms that one word gets.")
    ] = None,
    min_share: Annotated[
        float,
        typer.Option(
            min=0, max=1, help="Drop synonyms that have this sense in fewer of their uses."
        ),
    ] = 0.1,
    min_confidence: options.MinConfidence = 0.0,
    method: Annotated[str, typer.Option(metavar="NAME", help=options.METHOD_HELP)] = "neural",
    model: options.Model = "default",
    lines: options.Lines = False,
    column: options.Column = None,
    input_format: options.Format = None,
    encoding: options.Encoding = None,
    threads: options.Threads = None,
) -> None:
    """Widen a search query with the synonyms of the senses that it means."""
    from polyseme.classify.expand import expand_queries
    from polyseme.tagger import Tagger

    passages = options.input_passages(
        query, inputs, InputOptions(input_format, lines, column, encoding)
    )
    tagger = Tagger(method, model, min_confidence=min_confidence, threads=threads)
    found = expand_queries(passages, max_synonyms=max_synonyms, min_share=min_share, tagger=tagger)
    output_format = output_format or format_for(output, get_args(Format))
    write_results(
        _render(found, output_format, terminal_width(output)), output, inputs=inputs or []
    )


def _render(found: Iterable[Expansion], output_format: Format, width: int | None) -> Iterator[str]:
    match output_format:
        case "lucene":
            return (f"{each.lucene}\n" for each in found)
        case "list":
            return ("\t".join(map(one_line, each.words)) + "\n" for each in found)
        case "jsonl":
            return map(_json_line, found)
    rows = (
        [
            str(each.document.id),
            word.text,
            word.sense.key,
            f"{word.confidence:.2f}",
            ", ".join(more),
        ]
        for each in found
        for word, more in each.terms
    )
    return aligned(("id", "word", "sense", "conf", "synonyms"), rows, width)


def _json_line(found: Expansion) -> str:
    terms = [
        {
            "start": word.start,
            "end": word.end,
            "text": word.text,
            "key": word.sense.key,
            "confidence": round(word.confidence, 4),
            "synonyms": synonyms,
        }
        for word, synonyms in found.terms
    ]
    document = found.document
    fields = {"id": document.id, "text": document.text, "terms": terms, "lucene": found.lucene}
    return json.dumps(fields, separators=(",", ":")) + "\n"
