"""`polyseme similarity`: how alike two words or senses are."""

import json
from typing import Annotated

import typer

_TERM_HELP = "A word or phrase, sense key or synset id."


def similarity(
    first: Annotated[str, typer.Argument(metavar="A", help=_TERM_HELP)],
    second: Annotated[str, typer.Argument(metavar="B", help=_TERM_HELP)],
    measures: Annotated[
        list[str] | None,
        typer.Option(
            "--measure",
            "-m",
            help="path, wu-palmer, leacock-chodorow, resnik, lin or jiang-conrath. "
            "Repeatable; all six by default.",
        ),
    ] = None,
    pos: Annotated[str | None, typer.Option(help="Only this part of speech: n, v, a or r.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Write JSON instead of a table.")] = False,
) -> None:
    """Compare two words or senses. A word counts as its most similar sense."""
    from polyseme.lexicon import MEASURES, best_match, wordnet

    matches = {name: best_match(first, second, name, pos=pos) for name in measures or MEASURES}
    if as_json:
        results = [
            {"measure": name, "score": score, "synsets": [a.id, b.id]}
            for name, (score, a, b) in matches.items()
        ]
        report = {"a": first, "b": second, "lexicon": wordnet().name, "results": results}
        typer.echo(json.dumps(report))
        return

    width = max(map(len, matches))
    for name, (score, a, b) in matches.items():
        typer.echo(f"{name:<{width}}  {score:<8.4g}  {a.id}  {b.id}")
    typer.echo()
    for synset in dict.fromkeys(synset for _, *pair in matches.values() for synset in pair):
        typer.echo(f"{synset.id}  {', '.join(synset.lemmas)}: {synset.definition}")
