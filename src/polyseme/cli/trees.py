"""What `lookup` finds, drawn as trees."""

from itertools import groupby
from operator import itemgetter

from rich.console import Console
from rich.text import Text
from rich.tree import Tree

from polyseme.cli.lists import shortened
from polyseme.corpora.writers.columns import one_line
from polyseme.knowledge.descriptions import Json

_MOST_NAMESAKES = 8
_POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}


def show_senses(report: Json, limit: int | None, kinds: bool) -> None:
    console = Console()
    for (lemma, pos), group in groupby(report["senses"], itemgetter("lemma", "pos")):
        tree = Tree(_label(_plain([lemma]), f"({_POS_NAMES[pos]})", style="bold"))
        for sense in group:
            _add_sense(tree, sense, limit, kinds)
        console.print(tree)
    if kinds and report["namesakes"]:
        tree = Tree(_label(f"{report['query']} may be short for", style="bold"))
        for sense in report["namesakes"][:_MOST_NAMESAKES]:
            branch = tree.add(_label(_plain([sense["lemma"]]) + ":", sense["definition"], "bold"))
            branch.add(_label("is a:", _names(sense["kinds"], None)))
        if (rest := len(report["namesakes"]) - _MOST_NAMESAKES) > 0:
            tree.add(f"and {rest} more")
        console.print(tree)


def show_assertions(report: Json, limit: int | None) -> None:
    """A tree a term, in which "…" stands for the other ends."""
    console = Console()
    for term, relations in report["conceptnet"].items():
        tree = Tree(_label(term, "(ConceptNet)", style="bold"))
        for relation, assertions in relations.items():
            ends: dict[str, list[str]] = {}
            for each in assertions:
                leads_out = (each["start"], each["start_language"]) == (term, report["language"])
                far = "end" if leads_out else "start"
                language = each[f"{far}_language"]
                name = each[far] + (f" ({language})" if language != report["language"] else "")
                heading = f"{relation}:" if leads_out else f"… {relation} {term}:"
                ends.setdefault(heading, []).append(name)
            for heading, names in sorted(ends.items()):
                tree.add(_label(heading, shortened(names, limit)))
        console.print(tree)


def _add_sense(tree: Tree, sense: Json, limit: int | None, kinds: bool) -> None:
    label = _label(f"{sense['rank']}. {sense['definition']}", style="bold")
    facts = sense["key"], sense["synset"], sense["supersense"], f"count {sense['count']}"
    label.append("\n" + "  ".join(map(one_line, filter(None, facts))), "dim")
    for example in sense["examples"]:
        label.append(f'\n"{one_line(example)}"', "italic")
    branch = tree.add(label)
    if kinds and sense["kinds"]:
        branch.add(_label("is a:", _names(sense["kinds"], None)))
    if kinds and sense["type"]:
        branch.add(_label("schema.org type:", sense["type"]))
    if sense["synonyms"]:
        branch.add(_label("synonyms:", _plain(sense["synonyms"])))
    if sense["frames"]:
        branch.add(_label("frames:", "; ".join(sense["frames"])))
    if scale := sense["scale"]:
        quality = _names(scale["attributes"], None)
        heading = f"scale of {quality}" if quality else "scale"
        branch.add(_label(f"{heading} (unordered):", _names(scale["grades"], None)))
    for name, nodes in sense["relations"].items():
        heading = name.replace("_", " ")
        if limit and not any(node.get("next") for node in nodes):
            branch.add(_label(f"{heading}:", _names(nodes, limit)))
        else:
            _add_synsets(branch.add(_label(heading)), nodes)


def _add_synsets(branch: Tree, nodes: list[Json]) -> None:
    for node in nodes:
        label = _label(_plain(node["lemmas"] or [node["name"]]), style="").append(
            f"  {node['synset']}", "dim"
        )
        _add_synsets(branch.add(label), node.get("next", []))


def _names(nodes: list[Json], limit: int | None) -> str:
    return shortened([_plain([node["name"]]) for node in nodes], limit)


def _plain(lemmas: list[str]) -> str:
    return ", ".join(lemmas).replace("_", " ")


def _label(heading: str, rest: str = "", style: str = "cyan") -> Text:
    """Rich reads brackets in a string as markup, but not in a `Text`."""
    return Text.assemble((one_line(heading), style), f" {one_line(rest)}" if rest else "")
