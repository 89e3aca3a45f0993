"""Why a document got its label, found by taking words out and asking the classifier again."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import logsumexp

from polyseme.classify.estimator import check_count
from polyseme.classify.readings import Reading, term_key, untagged_terms
from polyseme.lexicon import Synset, wordnet

_TRIED_FOR_EACH_SHOWN = 3
_MOST_TRIED = 60
_SCORED_TOGETHER = 1_000

_Span = tuple[int, int]
_LogOdds = Callable[[Sequence[Reading]], NDArray[np.floating]]


class Reason(NamedTuple):
    concept: Synset | None
    """None for a word without a sense, such as a name."""
    words: tuple[str, ...]
    """As the text has them, each once."""
    spans: tuple[_Span, ...]
    weight: float
    """How far the label's log-odds fall when the text is without these words."""

    @property
    def definition(self) -> str | None:
        return self.concept.definition if self.concept else None


def reasons_for(
    reading: Reading,
    log_odds: _LogOdds,
    revised: Callable[[Sequence[Reading]], Sequence[Reading]],
    top: int,
) -> list[Reason]:
    """Trying every removal would take quadratic time, so only the likeliest few are tried."""
    check_count("top", top, 1)
    groups = _groups(reading)
    label = int(log_odds([reading]).argmax())

    def support(readings: Sequence[Reading]) -> list[float]:
        odds = log_odds(revised(readings)).astype(np.float64)
        found: list[float] = (odds[:, label] - logsumexp(np.delete(odds, label, 1), 1)).tolist()
        return found

    alone: list[float] = []
    for start in range(0, len(groups), _SCORED_TOGETHER):
        alone += support([_only(reading, g) for g in groups[start : start + _SCORED_TOGETHER]])
    tried = np.argsort(alone)[::-1][: max(top, min(_TRIED_FOR_EACH_SHOWN * top, _MOST_TRIED))]
    whole, *rest = support([reading, *(_without(reading, groups[at].spans) for at in tried)])
    reasons = [
        groups[at]._replace(weight=whole - less) for at, less in zip(tried, rest, strict=True)
    ]
    return sorted((each for each in reasons if each.weight > 0), key=lambda r: -r.weight)[:top]


def _groups(reading: Reading) -> list[Reason]:
    """The uses of each concept, and of each term that has none."""
    lexicon, words = wordnet(), reading.words
    uses: dict[int, list[_Span]] = {}
    synsets = lexicon.arrays.sense_synset[words["sense"]].tolist()
    for synset, span in zip(synsets, words[["start", "end"]].tolist(), strict=True):
        uses.setdefault(synset, []).append(span)
    for term, span in untagged_terms(reading):
        uses.setdefault(term_key(term), []).append(span)
    return [
        Reason(
            Synset(lexicon, key) if key >= 0 else None,
            tuple(dict.fromkeys(reading.text[start:end] for start, end in spans)),
            tuple(spans),
            0.0,
        )
        for key, spans in uses.items()
    ]


def _only(reading: Reading, group: Reason) -> Reading:
    """The group's first word as a document of its own."""
    start, end = group.spans[0]
    place = reading.words["start"].searchsorted(start)
    words = reading.words[place : place + (group.concept is not None)].copy()
    words["start"], words["end"] = 0, end - start
    return Reading(reading.text[start:end], words)


def _without(reading: Reading, spans: Iterable[_Span]) -> Reading:
    pieces, starts, reached = [], [], 0
    for start, end in spans:
        pieces += [reading.text[reached:start], " " * (end - start)]
        starts.append(start)
        reached = end
    kept = reading.words[~np.isin(reading.words["start"], starts)]
    return Reading("".join([*pieces, reading.text[reached:]]), kept)
