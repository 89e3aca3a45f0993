"""``polyseme data load-conceptnet``"""

from typing import Annotated

import typer

from polyseme.cli import options
from polyseme.cli.output import write_results
from polyseme.cli.progress import ProgressBar


def load_conceptnet(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...",
            help="The assertions dump, or a table of relation, start, end and any weight. "
            "Plain or .gz.",
        ),
    ],
    languages: Annotated[
        list[str] | None,
        typer.Option(
            "--language",
            metavar="CODE",
            help="A language to keep, or all. Repeatable; English by default.",
        ),
    ] = None,
    encoding: options.Encoding = None,
) -> None:
    """Load ConceptNet into the cache, in place of any earlier copy."""
    from polyseme.knowledge import conceptnet
    from polyseme.lexicon.languages import ENGLISH, language_code

    given = ",".join(languages or [ENGLISH]).lower().split(",")
    codes = [] if "all" in map(str.strip, given) else [*map(language_code, given)]
    with ProgressBar("lines") as bar:
        loaded = conceptnet.load_conceptnet(
            files, codes or None, encoding=encoding, progress=bar.advance
        )
    found = ", ".join(loaded.languages)
    write_results([f"{loaded.size:,} assertions ({found}) are in {loaded.path}\n"])
    if missing := [code for code in codes if code not in loaded.languages]:
        typer.echo(f"polyseme: there were none in {', '.join(missing)}", err=True)
