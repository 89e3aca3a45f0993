"""The commands of ``polyseme signatures`` that ask about a built folder."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from polyseme.cli.output import terminal_width, write_results
from polyseme.corpora.writers.columns import aligned
from polyseme.errors import InputError, NotFoundError
from polyseme.signatures.settings import CLUSTER_THRESHOLD, Distance

if TYPE_CHECKING:
    from polyseme.knowledge.signatures import SenseSignature

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="What `signatures build` wrote.")]
Pos = Annotated[str | None, typer.Option(help="Only this part of speech: n, v, a or r.")]
Json = Annotated[bool, typer.Option("--json", help="Write JSON.")]

_SENSE_HELP = "A sense key, a synset id, or a word with one sense."
_BARS, _LONGEST_BAR = 10, 30


def show(
    folder: Folder,
    word: Annotated[str, typer.Argument(help="A word, a sense key or a synset id.")],
    pos: Pos = None,
    top: Annotated[
        int | None, typer.Option(min=1, help=f"How many terms: {_BARS}, or with --json all.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Draw the strongest terms of each sense of a word."""
    from polyseme.signatures import Signatures

    found = Signatures.load(folder).of(word, pos)
    if as_json:
        _write_json(
            [
                {
                    "key": each.sense.key,
                    "examples": each.examples,
                    "too_few": each.too_few,
                    "terms": [[term, float(f"{weight:.6g}")] for term, weight in each.terms[:top]],
                }
                for each in found
            ]
        )
    else:
        write_results(["\n".join("".join(_bars(each, top or _BARS)) for each in found)])


def similarity(
    folder: Folder,
    first: Annotated[str, typer.Argument(metavar="A", help=_SENSE_HELP)],
    second: Annotated[str, typer.Argument(metavar="B", help=_SENSE_HELP)],
    distance: Annotated[Distance | None, typer.Option(help="Both by default.")] = None,
    as_json: Json = False,
) -> None:
    """Compare two senses' signatures: their cosine, and the Euclidean distance between them."""
    from polyseme.signatures import Signatures, comparison

    signatures = Signatures.load(folder)
    wanted: list[Distance] = [distance] if distance else ["cosine", "euclidean"]
    scores: dict[str, float] = {
        name: comparison.similarity(signatures, first, second, name) for name in wanted
    }
    if as_json:
        _write_json({"a": first, "b": second, **scores})
    else:
        write_results(f"{name:<9}  {score:.4g}\n" for name, score in scores.items())


def cluster(
    folder: Folder,
    word: Annotated[str, typer.Argument(help="The word whose senses to group.")],
    pos: Pos = None,
    threshold: Annotated[
        float | None,
        typer.Option(
            min=0, max=1, help=f"Merge at this mean cosine; {CLUSTER_THRESHOLD} by default."
        ),
    ] = None,
    groups: Annotated[int | None, typer.Option(min=1, help="Or merge down to this many.")] = None,
    as_json: Json = False,
) -> None:
    """Group a word's senses into coarser ones."""
    from polyseme.signatures import Signatures, comparison

    if threshold is not None and groups is not None:
        raise InputError("give either --threshold or --groups")
    threshold = CLUSTER_THRESHOLD if threshold is None else threshold
    signatures = Signatures.load(folder)
    found = comparison.cluster(signatures, word, pos, threshold=threshold, groups=groups)
    if as_json:
        _write_json([[sense.key for sense in group] for group in found])
    else:
        empty = {each.sense for each in signatures.of(word, pos) if not each.terms}
        rows = (
            [str(number), sense.key, "(no signature) " * (sense in empty) + sense.definition]
            for number, group in enumerate(found, 1)
            for sense in group
        )
        write_results(aligned(["group", "sense", "definition"], rows, terminal_width()))


def place(
    folder: Folder,
    term: Annotated[str, typer.Argument(help="A noun or phrase that the corpus uses.")],
    top: Annotated[int, typer.Option(min=1, help="How many synsets to list.")] = 10,
    as_json: Json = False,
) -> None:
    """Rank the synsets that a new term most likely belongs under. DIR needs --all-nouns."""
    from polyseme.signatures import Signatures, placing

    placed = placing.place(Signatures.load(folder), term, top)
    if not placed.placements:
        why = "too little about" if placed.uses else "no use of"
        raise NotFoundError(f"the corpus in {folder} has {why} {term!r}")
    if as_json:
        placements = [
            {"synset": s.id, "lemmas": s.lemmas, "score": score, "alike": [a.id for a in alike]}
            for s, score, alike in placed.placements
        ]
        _write_json({"term": term, "uses": placed.uses, "placements": placements})
    else:
        rows = (
            [f"{score:.3f}", synset.id, synset.lemmas[0], ", ".join(a.lemmas[0] for a in alike)]
            for synset, score, alike in placed.placements
        )
        header = ["score", "synset", "under", f"its {placed.uses:,} uses are like those of"]
        write_results(aligned(header, rows, terminal_width()))


COMMANDS = (show, similarity, cluster, place)


def _bars(signature: "SenseSignature", top: int) -> Iterator[str]:
    sense, terms = signature.sense, signature.terms[:top]
    yield f"{sense.key}  {sense.definition}\n"
    if signature.too_few:
        yield f"  too few examples: {signature.examples}\n"
    elif not terms:
        yield f"  examples: {signature.examples}, in which no term sets it apart\n"
    else:
        yield f"  examples: {signature.examples}\n"
        width, largest = max(len(term) for term, _ in terms), terms[0][1]
        for term, weight in terms:
            bar = "█" * max(1, round(_LONGEST_BAR * weight / largest))
            yield f"  {term:<{width}}  {bar} {weight:.3g}\n"


def _write_json(value: object) -> None:
    write_results([f"{json.dumps(value, ensure_ascii=False)}\n"])
