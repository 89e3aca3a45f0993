"""``polyseme convert``"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from polyseme.cli import options
from polyseme.cli.output import write_results
from polyseme.corpora.files import read_lines
from polyseme.corpora.writers.columns import one_line
from polyseme.errors import InputError, NotFoundError

if TYPE_CHECKING:
    from polyseme.lexicon import Lexicon

_SOME_LEFT = 1


def convert(
    to: Annotated[str, typer.Option(metavar="NAME_OR_PATH", help="A wordnet, or a language.")],
    ids: Annotated[
        list[str] | None, typer.Argument(help="Sense keys, synset ids or ILI ids, or else -i.")
    ] = None,
    source: Annotated[
        str, typer.Option("--from", metavar="NAME_OR_PATH", help="The wordnet that they are from.")
    ] = "3.0",
    inputs: options.Inputs = None,
    output: options.Output = None,
) -> int:
    """Convert ids between wordnets. If some have no counterpart, the exit status is 1."""
    from polyseme.corpora.wordnets import named_or_of_language

    if ids and inputs:
        raise InputError("give either ids or files")
    old, new = named_or_of_language(source), named_or_of_language(to)
    paths = () if ids else options.input_paths(inputs)
    listed = (id for path in paths for _, line in read_lines(path) for id in line.split())
    left = 0

    def lines() -> Iterator[str]:
        nonlocal left
        for id in ids or listed:
            try:
                found = _counterpart(id, old, new)
            except NotFoundError as error:
                found, left = "", left + 1
                typer.echo(f"polyseme: {one_line(str(error))}", err=True)
            yield f"{one_line(id)}\t{found}\n"

    write_results(lines(), output, inputs=inputs or ())
    return _SOME_LEFT if left else 0


def _counterpart(id: str, old: "Lexicon", new: "Lexicon") -> str:
    from polyseme.lexicon.languages import ENGLISH

    if "%" not in id:
        return old.synset(id).convert(new).id
    sense = old.sense(id)
    return sense.convert(new).label if new.language == ENGLISH else sense.synset.convert(new).id
