"""Deciding, from one window's encoding, which spans are words and which are names."""

from bisect import bisect_left, bisect_right, insort
from operator import attrgetter, itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.names import name_runs
from polyseme.analysis.words import Analysis
from polyseme.encoder.model import Model, Scores, Vectors
from polyseme.lexicon import POS
from polyseme.lexicon.languages import ENGLISH
from polyseme.text.candidates import PHRASE, SINGLE, SPLIT, Candidates
from polyseme.text.document import Name
from polyseme.text.passage import NO_SENSE, Token
from polyseme.text.ragged import bounds_of, members
from polyseme.text.windows import Window

# SemCor leaves many words untagged that have a fitting sense, so "no sense" is discounted.
_NULL_WEIGHTS = np.array([0.5, 1, 1, 1])
# Plural compounds are rare in it, so the model undervalues those like "attorneys general".
_PLURAL_COMPOUND_WEIGHT = 12.0
# The model finds more phrases than the development sets mark.
_PHRASE_WEIGHT = 0.5
# SemCor labels "the company" as a name where it means a particular one.
_LOWER_CASE_NAME_WEIGHT = 0.1
_LONGEST_HEADING = 8
_NOUN = POS.index("n")


class Read(NamedTuple):
    """A window and its tokens' vectors."""

    window: Window
    vectors: Vectors
    sentence: Vectors
    """The sum of its pieces' last states."""


def analyse_raw(model: Model, text: str, read: Read) -> tuple[Analysis, list[Name]]:
    """Take the likeliest reading at each token, left to right, passing over a phrase's rest."""
    window = read.window
    candidates = model.finder.find(text, window)
    scores = model.score(read.vectors, candidates)
    masses, nulls = _odds(model, scores, candidates)
    lower = [form.islower() for form in window.forms]
    if model.lexicon.language != ENGLISH:  # The model takes some foreign words for names.
        nulls[lower, 1:] = 0
    else:
        masses[candidates.shape != SINGLE] *= _PHRASE_WEIGHT
        if any(form.istitle() for form in window.forms):
            nulls[lower, 1:] *= _LOWER_CASE_NAME_WEIGHT
    # A query or a heading may be one phrase and no more, which training never shows the model.
    for reading in _spanning_phrases(window, candidates):
        masses[reading] += masses.max() + nulls[:, 0].max()
    as_name = nulls[:, 1:].sum(1)
    (likely,) = (masses > np.maximum(nulls[:, 0], as_name)[candidates.first]).nonzero()
    likely = likely[np.lexsort((-masses[likely], candidates.first[likely]))]

    taken: set[int] = set()
    chosen: list[int] = []
    firsts, lasts, shapes = (column.tolist() for column in candidates[:3])
    for reading in likely.tolist():
        first, last = firsts[reading], lasts[reading]
        tokens = range(first, last + 1) if shapes[reading] == PHRASE else (first, last)
        if taken.isdisjoint(tokens):
            taken.update(tokens)
            chosen.append(reading)

    names = []
    named = (token for token in (as_name > nulls[:, 0]).nonzero()[0].tolist() if token not in taken)
    for first, last, kind in name_runs(text, window, named, nulls[:, 1:]):
        known = [] if kind == "person" else _known_name(model, candidates, first, last)
        if known:
            insort(chosen, known[0])
        else:
            start, end = window.spans[first][0], window.spans[last][1]
            names.append(Name(start, end, text[start:end], kind))

    spans: list[int] = []
    for reading in chosen:
        head, tail = window.spans[firsts[reading]], window.spans[lasts[reading]]
        spans += (*head, *tail) if shapes[reading] == SPLIT else (head[0], tail[1], 0, 0)
    return _analysis(candidates, scores, chosen, spans, [-1] * len(chosen)), names


def _known_name(model: Model, candidates: Candidates, first: int, last: int) -> list[int]:
    """The reading of just these tokens, if WordNet has them only as a proper noun."""
    same = ((candidates.first == first) & (candidates.last == last)).nonzero()[0]
    cases = model.lexicon.arrays.sense_case[candidates.select(same).senses]
    readings: list[int] = same.tolist() if cases.all() else []
    return readings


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
    masses, nulls = _odds(model, scores, candidates)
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


def _spanning_phrases(window: Window, candidates: Candidates) -> list[int]:
    """The phrases that take in every word of the window."""
    if len(window.forms) > _LONGEST_HEADING:
        return []
    words = [token for token, form in enumerate(window.forms) if form[0].isalnum()]
    if not words:
        return []
    spanning = (candidates.first <= words[0]) & (candidates.last >= words[-1])
    found: list[int] = (spanning & (candidates.shape == PHRASE)).nonzero()[0].tolist()
    return found


def _odds(
    model: Model, scores: Scores, candidates: Candidates
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Of each reading, summed over its senses, and of each token's ways to have no sense."""
    weights = np.exp(scores.candidates, dtype=np.float64)
    arrays = model.lexicon.arrays
    is_noun = arrays.entry_pos[arrays.sense_entry[candidates.senses]] == _NOUN
    is_plural_phrase = (candidates.shape == PHRASE).repeat(candidates.sizes) & (
        candidates.inflected > 0
    )
    weights[is_noun & is_plural_phrase] *= _PLURAL_COMPOUND_WEIGHT
    masses = np.add.reduceat(weights, bounds_of(candidates.sizes)[:-1])
    return masses, np.exp(scores.nulls, dtype=np.float64) * _NULL_WEIGHTS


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
