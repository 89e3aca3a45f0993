"""Induced senses as text: a summary to read, or each document's uses as JSON Lines."""

import heapq
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np

from polyseme.corpora.writers.columns import aligned, one_line
from polyseme.induction.descriptions import InducedSense
from polyseme.induction.runs import Assignment

_DECIMALS = 6
_compact = json.JSONEncoder(separators=(",", ":")).encode


def summaries(assignments: Iterable[Assignment], width: int | None = None) -> Iterator[str]:
    for number, assignment in enumerate(assignments):
        yield "\n" * (number > 0) + f"{one_line(assignment.inducer.word)}: {outline(assignment)}\n"
        for sense in assignment.senses():
            rows = [
                ["  WordNet", nearest_of(sense)],
                ["  words", ", ".join(sense.words)],
                *(["  example", f"{u.before}[{u.text}]{u.after}"] for u in sense.examples),
            ]
            yield "\n"
            heading = [f"sense {sense.number}", share_of(sense)]
            yield from aligned(heading, (row for row in rows if row[1]), width)


def json_lines(assignments: Sequence[Assignment], ids: Iterable[object]) -> Iterator[str]:
    """A line for each document, with or without uses."""
    merged = heapq.merge(*map(_records, assignments), key=itemgetter(0, 1))
    documents = groupby(merged, itemgetter(0))
    coming = next(documents, None)
    for number, id in enumerate(ids):
        uses = []
        if coming and coming[0] == number:
            uses = [record for _, _, record in coming[1]]
            coming = next(documents, None)
        yield _compact({"id": id, "uses": uses}) + "\n"


def outline(assignment: Assignment) -> str:
    uses, senses = assignment.weights.shape
    return f"{_counted(senses, 'sense')} in {_counted(uses, 'use')}, by {assignment.inducer.method}"


def share_of(sense: InducedSense) -> str:
    return f"{sense.share:.0%} ({_counted(sense.count, 'use')})"


def nearest_of(sense: InducedSense) -> str:
    if not sense.nearest:
        return "possibly new: WordNet lacks the word" * sense.possibly_new
    listed = f"{sense.nearest.key} {sense.nearest.definition}"
    return f"possibly new; least unlike {listed}" if sense.possibly_new else listed


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _records(assignment: Assignment) -> Iterator[tuple[int, int, dict[str, Any]]]:
    word, labels = assignment.inducer.word, assignment.weights.argmax(1).tolist()
    rounded = assignment.weights.astype(np.float64).round(_DECIMALS)
    for use, label, weights in zip(assignment.uses, labels, rounded, strict=True):
        span = {"word": word, "start": use.start, "end": use.end}
        yield use.document, use.start, {**span, "sense": label, "weights": weights.tolist()}
