"""``polyseme about``"""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal, get_args

import typer

from polyseme.cli import options
from polyseme.cli.output import format_for, terminal_width, write_results
from polyseme.cli.progress import ProgressBar
from polyseme.corpora.inputs import InputOptions, expected_characters
from polyseme.corpora.writers.columns import aligned

if TYPE_CHECKING:
    from polyseme.classify.about import About, Subject

Format = Literal["table", "jsonl"]
_HEADER = "id", "kind", "name", "score", "definition [words]"


def about(
    text: options.Text = None,
    inputs: options.Inputs = None,
    output: options.Output = None,
    output_format: Annotated[Format | None, options.format_option(get_args(Format))] = None,
    top: Annotated[int, typer.Option(min=0, help="The most concepts to list for a text.")] = 10,
    model: options.Model = "default",
    lines: options.Lines = False,
    column: options.Column = None,
    input_format: options.Format = None,
    encoding: options.Encoding = None,
    threads: options.Threads = None,
) -> None:
    """Say what a text is about: its domains and concepts, named or not."""
    from polyseme.classify.about import about_texts

    input_options = InputOptions(input_format, lines, column, encoding)
    passages = options.input_passages(text, inputs, input_options)
    total = expected_characters(inputs or [], input_options)
    with ProgressBar("characters", total, wanted=text is None) as bar:
        found = about_texts(passages, top=top, model=model, threads=threads, progress=bar.advance)
        chunks: Iterator[str] = map(_json_line, found)
        if (output_format or format_for(output, get_args(Format))) == "table":
            rows = (row for each in found for row in _rows(each))
            chunks = aligned(_HEADER, rows, terminal_width(output))
        write_results(chunks, output, inputs=inputs or [], before_terminal_output=bar.close)


def _rows(found: About) -> Iterator[list[str]]:
    id = str(found.passage.id)
    if not found.domains:
        yield [id, "domain", "-", "-", "none fits"]
    kinds = ["domain"] * len(found.domains)
    kinds += ("concept" if concept.named else "implied" for concept in found.concepts)
    for kind, subject in zip(kinds, found.domains + found.concepts, strict=True):
        words = f" [{', '.join(subject.words)}]" if subject.words else ""
        yield [id, kind, subject.name, f"{subject.score:.2f}", subject.synset.definition + words]


def _json_line(found: About) -> str:
    fields = {
        "id": found.passage.id,
        "domains": [*map(_fields, found.domains)],
        "concepts": [*map(_fields, found.concepts)],
    }
    return json.dumps(fields, separators=(",", ":")) + "\n"


def _fields(subject: Subject) -> dict[str, object]:
    synset = subject.synset
    plain = {"synset": synset.id, "score": round(subject.score, 4), "definition": synset.definition}
    return subject._asdict() | plain
