"""Options that several commands share, and the input that they describe."""

import sys
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, get_args

import typer

from polyseme.corpora.files import STDIN, check_readable
from polyseme.corpora.inputs import InputFormat, InputOptions, read_passages, split_text
from polyseme.errors import InputError
from polyseme.text.passage import Passage

MAX_THREADS = 256

Text = Annotated[str | None, typer.Argument(help="The text. Without it or -i, standard input.")]
Inputs = Annotated[
    list[str] | None,
    typer.Option("--input", "-i", metavar="FILE", help="A file, plain or .gz. May be repeated."),
]
Output = Annotated[
    str | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write here, whole or not at all."),
]
Format = Annotated[
    InputFormat | None,
    typer.Option(
        "--input-format",
        metavar="FORMAT",
        help=f"{', '.join(get_args(InputFormat))}. By default the file's extension, or else text.",
    ),
]
Lines = Annotated[bool, typer.Option("--lines", help="Each line of text is a document.")]
Column = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The column or JSON field with the text, if not 'text'."),
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="For files that are not Unicode or Windows-1252."),
]
Model = Annotated[
    str, typer.Option(metavar="NAME", help="default, accurate, multilingual, or a folder.")
]
Wordnet = Annotated[
    str | None,
    typer.Option(metavar="NAME_OR_PATH", help="3.1, oewn, or a wordnet's file or folder."),
]
Language = Annotated[
    str | None, typer.Option(metavar="CODE", help="A language such as es or hi, if not English.")
]
METHOD_HELP = "A name such as lesk, with any options (lesk,prior=no), or a saved method's folder."
Fallback = Annotated[
    Literal["first-sense", "random", "none"],
    typer.Option(help="What a word gets when the method has no evidence."),
]
Ties = Annotated[
    Literal["first", "random"], typer.Option(help="Which of equally good senses wins.")
]
MinConfidence = Annotated[
    float, typer.Option(min=0, max=1, help="Give no sense to words below this confidence.")
]
Threads = Annotated[
    int | None, typer.Option(min=1, max=MAX_THREADS, help="How many CPU threads to use.")
]


def format_option(formats: Sequence[str]) -> object:
    """Return the ``-f`` option of a command whose default is the first of `formats`."""
    description = f"{', '.join(formats)}. By default the extension of -o, or else {formats[0]}."
    return typer.Option("--format", "-f", metavar="FORMAT", help=description)


def input_paths(inputs: Sequence[str] | None) -> Sequence[str]:
    """Return the files to read, having checked now for what would otherwise fail much later."""
    if not inputs and sys.stdin is not None and sys.stdin.isatty():
        raise InputError("no input: give it with -i FILE or through a pipe, or see --help")
    for path in inputs or ():
        check_readable(path)
    return inputs or [STDIN]


def input_passages(
    text: str | None, inputs: Sequence[str] | None, options: InputOptions
) -> Iterable[Passage]:
    """Return the documents of a command's argument, files or standard input."""
    if text is None or (text == STDIN and not inputs):
        return read_passages(input_paths(inputs), options)
    if inputs:
        raise InputError("give either a text or files, and repeat -i before each file")
    if options.column or options.format not in (None, "text"):
        raise InputError("--column and --input-format are for files and standard input")
    return split_text(text, options.lines)
