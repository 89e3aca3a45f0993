"""Deciding, from one window's encoding, which spans are words and which are names."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from operator import attrgetter, itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.encoder.model import Model, Scores, Vectors
from polyseme.encoder.scoring import NAME_KINDS
from polyseme.methods.analysis import Analysis
from polyseme.text.candidates import PHRASE, SINGLE, SPLIT, Candidates
from polyseme.text.document import Name
from polyseme.text.passage import NO_SENSE, Token
from polyseme.text.ragged import bounds_of, members
from polyseme.text.windows import Window


class Read(NamedTuple):
    """A window and its tokens' vectors."""

    window: Window
    vectors: Vectors


def analyse_raw(model: Model, text: str, read: Read) -> tuple[Analysis, list[Name]]:
    """Take the likeliest reading at each token, left to right, passing over a phrase's rest."""
    window = read.window
    candidates = model.finder.find(text, window)
    scores = model.score(read.vectors, candidates)
    masses, nulls = _odds(scores, candidates)
    as_name = nulls[:, 1:].sum(1)
    to_beat = np.maximum(nulls[:, 0], as_name)
    (likely,) = (masses > to_beat[candidates.first]).nonzero()
    likely = likely[np.lexsort((-masses[likely], candidates.first[likely]))]

    taken: set[int] = set()
    chosen: list[int] = []
    spans: list[int] = []
    firsts, lasts, shapes = (column.tolist() for column in candidates[:3])
    for reading in likely.tolist():
        first, last = firsts[reading], lasts[reading]
        split = shapes[reading] == SPLIT
        tokens = (first, last) if split or first == last else range(first, last + 1)
        if taken.isdisjoint(tokens):
            taken.update(tokens)
            chosen.append(reading)
            head, tail = window.spans[first], window.spans[last]
            spans += (*head, *tail) if split else (head[0], tail[1], 0, 0)

    named = [t for t in (as_name > nulls[:, 0]).nonzero()[0].tolist() if t not in taken]
    names = list(_names(text, window, named, nulls[:, 1:]))
    return _analysis(candidates, scores, chosen, spans, [-1] * len(chosen)), names


def analyse_given(model: Model, text: str, read: Read, tokens: tuple[Token, ...]) -> Analysis:
    """Keep the input's own tokens. The model only decides whether an optional one has a sense."""
    readings = []
    numbers = []
    for number in given_within(read.window, tokens):
        token = tokens[number]
        surface = text[token.start : token.end]
        if token.pos != NO_SENSE and (
            codes := model.finder.given(surface, token.lemma, token.pos, token.required)
        ):
            first, last = covering(read.window, token.start, token.end)
            readings.append((first, last, PHRASE if last > first else SINGLE, codes))
            numbers.append(number)
    candidates = Candidates.of(readings)
    scores = model.score(read.vectors, candidates)
    masses, nulls = _odds(scores, candidates)
    likely = (masses > nulls.sum(1)[candidates.first]).tolist()
    chosen = [at for at, number in enumerate(numbers) if tokens[number].required or likely[at]]
    given = [numbers[at] for at in chosen]
    spans = [edge for number in given for edge in (tokens[number].start, tokens[number].end, 0, 0)]
    return _analysis(candidates, scores, chosen, spans, given)


def given_within(window: Window, tokens: tuple[Token, ...]) -> range:
    """The numbers of the given tokens that this window is the one to tag."""
    edges = window.after, window.spans[-1][1]
    return range(*(bisect_left(tokens, edge, key=attrgetter("start")) for edge in edges))


def covering(window: Window, start: int, end: int) -> tuple[int, int]:
    """The first and last of the window's tokens that a span touches."""
    first = bisect_right(window.spans, start, key=itemgetter(1))
    return first, max(first, bisect_left(window.spans, end, key=itemgetter(0)) - 1)


def _odds(
    scores: Scores, candidates: Candidates
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Of each reading, summed over its senses, and of each token's ways to have no sense."""
    weights = np.exp(scores.candidates, dtype=np.float64)
    masses = np.add.reduceat(weights, bounds_of(candidates.sizes)[:-1])
    return masses, np.exp(scores.nulls, dtype=np.float64)


def _analysis(
    candidates: Candidates, scores: Scores, chosen: list[int], spans: list[int], given: list[int]
) -> Analysis:
    readings = np.array(chosen, np.intp)
    own = members(candidates.sizes, readings)
    return Analysis(
        np.array(spans, np.intp).reshape(-1, 4),
        np.array(given, np.intp),
        candidates.sizes[readings],
        candidates.senses[own],
        scores.candidates[own],
    )


def _names(
    text: str, window: Window, tokens: list[int], odds: NDArray[np.float64]
) -> Iterator[Name]:
    """Join neighbouring name tokens, and give each run its likeliest kind."""
    runs: list[list[int]] = []
    for token in tokens:
        form = window.forms[token]
        if token < window.lead or form in ",;:" or form.isspace() or "@" in form or "/" in form:
            continue
        if runs and runs[-1][-1] == token - 1:
            runs[-1].append(token)
        else:
            runs.append([token])
    for run in runs:
        if words := [token for token in run if window.forms[token][0].isalnum()]:
            start, end = window.spans[words[0]][0], window.spans[words[-1]][1]
            yield Name(start, end, text[start:end], NAME_KINDS[np.log(odds[words]).sum(0).argmax()])
