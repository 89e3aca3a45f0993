"""`polyseme lookup`: the senses of a word, what kind of thing each is, and its relations."""

import json
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from polyseme.cli import options
from polyseme.errors import InputError, NotFoundError

if TYPE_CHECKING:
    from polyseme.knowledge.descriptions import Json

# A word can have dozens of senses, and a sense hundreds of hyponyms.
_BRIEF_LIST = 6
_BRIEF_ASSERTIONS = 12


def lookup(
    query: Annotated[
        str, typer.Argument(metavar="WORD_OR_KEY", help="A word or phrase, sense key or synset id.")
    ],
    pos: Annotated[str | None, typer.Option(help="Only this part of speech: n, v, a or r.")] = None,
    relations: Annotated[
        list[str] | None,
        typer.Option("--relation", "-r", help="Show only this relation, in full. Repeatable."),
    ] = None,
    depth: Annotated[int, typer.Option(min=0, max=20, help="Steps to follow a relation.")] = 1,
    wordnet: options.Wordnet = None,
    language: options.Language = None,
    conceptnet: Annotated[
        bool, typer.Option("--conceptnet", help="Show ConceptNet's assertions instead of senses.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Write JSON instead of a tree.")] = False,
) -> None:
    """Show the senses of a word, what kind of thing each is, and its relations."""
    import polyseme
    from polyseme.knowledge.descriptions import describe_query

    if conceptnet:
        report = _assertions(query, pos, relations, wordnet, language)
    else:
        report = describe_query(polyseme.wordnet(wordnet, language), query, pos, relations, depth)
    if as_json:
        typer.echo(json.dumps(report))
        return

    from polyseme.cli.trees import show_assertions, show_senses

    if conceptnet:
        show_assertions(report, None if relations else _BRIEF_ASSERTIONS)
    else:
        in_full = relations or len(report["senses"]) == 1
        show_senses(report, None if in_full else _BRIEF_LIST, kinds=not relations)


def _assertions(
    query: str,
    pos: str | None,
    relations: list[str] | None,
    wordnet: str | None,
    language: str | None,
) -> "Json":
    import polyseme
    from polyseme.knowledge.conceptnet import conceptnet
    from polyseme.knowledge.conceptnet_report import assertions_by_relation
    from polyseme.lexicon import POS
    from polyseme.lexicon.languages import ENGLISH, language_code

    if pos not in (None, *POS):
        raise InputError(f"{pos!r} is no part of speech; use one of {', '.join(POS)}")
    named = None if wordnet is None else polyseme.wordnet(wordnet, language)
    code = named.language if named else language_code(language or ENGLISH)
    net, terms = conceptnet(code), [query]
    # ConceptNet has terms and languages that no wordnet has.
    with suppress(NotFoundError):
        terms += [sense.lemma for sense in polyseme.wordnet(named, code).find(query, pos)]
    if not (found := assertions_by_relation(net, terms, code, pos, relations)):
        known = {
            name for each in assertions_by_relation(net, terms, code).values() for name in each
        }
        others = f" of that kind; it has {', '.join(sorted(known))}" if known else ""
        raise NotFoundError(f"ConceptNet has no assertion about {query!r}{others}")
    return {"query": query, "language": code, "conceptnet": found}
