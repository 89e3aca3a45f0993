"""`polyseme similarity`: how alike two words or senses are."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from polyseme.cli import options
from polyseme.cli.lists import shortened
from polyseme.cli.output import terminal_width, write_results
from polyseme.corpora.writers.columns import aligned, one_line

if TYPE_CHECKING:
    from polyseme.knowledge.descriptions import Json
    from polyseme.lexicon import Lexicon

_TERM_HELP = "A word or phrase, sense key or synset id."
_BRIEF_LIST = 12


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
    wordnet: options.Wordnet = None,
    language: options.Language = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="List what they share and what sets them apart.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Write JSON instead of a table.")] = False,
) -> None:
    """Compare two words or senses. A word counts as its most similar sense."""
    import polyseme
    from polyseme.knowledge.descriptions import describe_match

    lexicon = polyseme.wordnet(wordnet, language)
    report = describe_match(lexicon, first, second, measures, pos, explain)
    write_results([json.dumps(report) + "\n"] if as_json else _lines(lexicon, report))


def _lines(lexicon: "Lexicon", report: "Json") -> Iterator[str]:
    results = report["results"]
    width = max(len(each["measure"]) for each in results)
    for each in results:
        yield f"{each['measure']:<{width}}  {each['score']:<8.4g}  {'  '.join(each['synsets'])}\n"
    yield "\n"
    for id in dict.fromkeys(id for each in results for id in each["synsets"]):
        yield _defined(lexicon, id)
    if explanation := report.get("explanation"):
        yield "\nFeatures of the likeliest senses:\n"
        yield from dict.fromkeys(_defined(lexicon, explanation[side]["synset"]) for side in "ab")
        yield "\n"
        yield from aligned(("who", "relation", "features"), _rows(report), terminal_width())
        if not explanation["conceptnet"]:
            yield "\nConceptNet would add more: see polyseme data load-conceptnet --help\n"


def _defined(lexicon: "Lexicon", id: str) -> str:
    synset = lexicon.synset(id)
    return f"{synset.id}  {one_line(', '.join(synset.lemmas) + ': ' + synset.definition)}\n"


def _rows(report: "Json") -> Iterator[tuple[str, str, str]]:
    owners = {"shared": "both", "only_a": f"only {report['a']}", "only_b": f"only {report['b']}"}
    for field, owner in owners.items():
        values: dict[str, list[str]] = {}
        for feature in report["explanation"][field]:
            values.setdefault(feature["relation"], []).append(feature["value"])
        if not values:
            yield owner, "", "nothing recorded"
        for row, (relation, names) in enumerate(values.items()):
            yield "" if row else owner, relation, shortened(names, _BRIEF_LIST)
