"""`polyseme lookup`: the senses of a word, and what they are related to."""

import json
from itertools import groupby
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from rich.text import Text
    from rich.tree import Tree

    from polyseme.lexicon import Sense, Synset

# A word can have dozens of senses, and a sense hundreds of hyponyms.
_BRIEF_LIST = 6
_POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}

_Json = dict[str, Any]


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
    as_json: Annotated[bool, typer.Option("--json", help="Write JSON instead of a tree.")] = False,
) -> None:
    """Show the senses of a word, with their relations."""
    from polyseme.lexicon import wordnet

    lexicon = wordnet()
    senses = [_describe(sense, relations, depth) for sense in lexicon.find(query, pos)]
    if as_json:
        typer.echo(json.dumps({"query": query, "lexicon": lexicon.name, "senses": senses}))
    else:
        _show(senses, None if relations or len(senses) == 1 else _BRIEF_LIST)


def _describe(sense: "Sense", relations: list[str] | None, depth: int) -> _Json:
    related = {}
    for name in relations or sense.relations:
        # Starting from the sense leaves out the antonyms and derivations of its synonyms.
        synsets = list(dict.fromkeys(other.synset for other in sense.related(name)))
        if synsets and depth:
            related[name] = _follow(synsets, name, depth, {sense.synset})
    return {
        "key": sense.key,
        "lemma": sense.lemma,
        "pos": sense.pos,
        "rank": sense.rank,
        "count": sense.count,
        "synset": sense.synset.id,
        "supersense": sense.supersense,
        "definition": sense.definition,
        "examples": sense.examples,
        "synonyms": sense.synonyms,
        "frames": sense.frames,
        "scale": _describe_scale(sense),
        "relations": related,
    }


def _describe_synset(synset: "Synset") -> _Json:
    return {"synset": synset.id, "lemmas": synset.lemmas, "definition": synset.definition}


def _describe_scale(sense: "Sense") -> _Json | None:
    if (scale := sense.scale) is None:
        return None
    return {
        "attributes": [_describe_synset(noun) for noun in scale.attributes],
        "grades": [_describe_synset(grade.head) for grade in scale.grades],
    }


def _follow(synsets: list["Synset"], name: str, depth: int, seen: set["Synset"]) -> list[_Json]:
    """A tree of one relation. Each synset appears once, since some relations have cycles."""
    seen.update(synsets)
    nodes = [_describe_synset(synset) for synset in synsets]
    if depth > 1:
        for synset, node in zip(synsets, nodes, strict=True):
            further = [other for other in synset.related(name) if other not in seen]
            node["next"] = _follow(further, name, depth - 1, seen)
    return nodes


def _show(senses: list[_Json], limit: int | None) -> None:
    from rich.console import Console
    from rich.tree import Tree

    console = Console()
    for (lemma, pos), group in groupby(senses, lambda sense: (sense["lemma"], sense["pos"])):
        tree = Tree(_label(_plain([lemma]), f"({_POS_NAMES[pos]})", style="bold"))
        for sense in group:
            _add_sense(tree, sense, limit)
        console.print(tree)


def _add_sense(tree: "Tree", sense: _Json, limit: int | None) -> None:
    label = _label(f"{sense['rank']}. {sense['definition']}", style="bold")
    facts = f"{sense['key']}  {sense['synset']}  {sense['supersense']}  count {sense['count']}"
    label.append(f"\n{facts}", "dim")
    for example in sense["examples"]:
        label.append(f'\n"{example}"', "italic")
    branch = tree.add(label)
    if sense["synonyms"]:
        branch.add(_label("synonyms:", _plain(sense["synonyms"])))
    if sense["frames"]:
        branch.add(_label("frames:", "; ".join(sense["frames"])))
    if scale := sense["scale"]:
        quality = _plain([noun["lemmas"][0] for noun in scale["attributes"]])
        heading = f"scale of {quality}" if quality else "scale"
        branch.add(_label(f"{heading} (unordered):", _first_lemmas(scale["grades"], None)))
    for name, nodes in sense["relations"].items():
        heading = name.replace("_", " ")
        if limit and not any(node.get("next") for node in nodes):
            branch.add(_label(f"{heading}:", _first_lemmas(nodes, limit)))
        else:
            _add_synsets(branch.add(_label(heading)), nodes)


def _add_synsets(branch: "Tree", nodes: list[_Json]) -> None:
    for node in nodes:
        label = _label(_plain(node["lemmas"]), style="").append(f"  {node['synset']}", "dim")
        _add_synsets(branch.add(label), node.get("next", []))


def _first_lemmas(nodes: list[_Json], limit: int | None) -> str:
    names = list(dict.fromkeys(node["lemmas"][0] for node in nodes))
    shown = names[:limit]
    return _plain(shown) + (f" and {len(names) - len(shown)} more" if shown != names else "")


def _plain(lemmas: list[str]) -> str:
    return ", ".join(lemmas).replace("_", " ")


def _label(heading: str, rest: str = "", style: str = "cyan") -> "Text":
    """Rich reads brackets in a string as markup, but not in a `Text`."""
    from rich.text import Text

    return Text.assemble((heading, style), f" {rest}" if rest else "")
