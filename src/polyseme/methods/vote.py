"""A weighted combination of other methods."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.context import Context
from polyseme.analysis.readings import analyse_given
from polyseme.analysis.words import Analysis
from polyseme.corpora.examples import Example
from polyseme.errors import InputError
from polyseme.lexicon import Sense
from polyseme.methods.base import Evidence, Method
from polyseme.methods.baselines import log_frequency
from polyseme.methods.registry import METHODS, find_method
from polyseme.methods.traits import describe, learns_from_examples
from polyseme.text.document import GlossarySense
from polyseme.text.ragged import softmax

# Chosen on SemEval-2007 and held-out SemCor.
_DEFAULT_WEIGHTS = {"neural": 4.0, "extended-lesk": 1.0}
_LEAST_PROBABILITY = 1e-30


class _Ballot(NamedTuple):
    """One member's opinion, with an item for each of its candidates."""

    evidence: Evidence
    words: Analysis
    keys: NDArray[np.int64]
    """The word's start in the high bits, and the sense in the low ones."""
    probabilities: NDArray[np.float64]
    """All zero for a word on which it abstains."""


@dataclass(frozen=True, kw_only=True)
class Vote(Method):
    """The weighted mean of its members' probabilities. A member with no evidence abstains."""

    name = "vote"
    methods: tuple[str | Path | Method, ...] = tuple(_DEFAULT_WEIGHTS)
    """A member's own options may follow colons, as in ``lesk:prior=no``."""
    weights: tuple[float, ...] = ()
    """One for each member. Without them, any but the default members count equally."""

    def __post_init__(self) -> None:
        for option in ("methods", "weights"):
            if not isinstance(getattr(self, option), tuple | list):
                raise InputError(f"vote's {option} must be a list")
            object.__setattr__(self, option, tuple(getattr(self, option)))
        if not self._members:
            raise InputError("vote needs methods, as in vote,methods=lesk+pagerank")
        if self.weights and len(self.weights) != len(self.methods):
            raise InputError(f"vote needs a weight for each of its {len(self.methods)} methods")
        if not all(isinstance(each, Real) and 0 < each < math.inf for each in self.weights):
            raise InputError("vote's weights must be numbers above 0")

    @property
    def uses_encoder(self) -> bool:
        return any(member.uses_encoder for member in self._members)

    @property
    def any_wordnet(self) -> bool:
        return all(member.any_wordnet for member in self._members)

    @property
    def labels(self) -> Sequence[GlossarySense]:
        return self._labels[0]

    def fit(self, examples: Iterable[Example], model: str | Path = "default", **how: Any) -> Self:
        """The same vote, with its supervised members trained on these examples."""
        members: list[Any] = list(self._members)
        if not any(map(learns_from_examples, members)):
            raise InputError("this vote has no supervised member to train")
        kept = list(examples)
        trained = (m.fit(kept, model, **how) if learns_from_examples(m) else m for m in members)
        return replace(self, methods=tuple(trained))

    def score(self, context: Context) -> Evidence:
        ballots = [
            _ballot(member, context, places)
            for member, places in zip(self._members, self._labels[1], strict=True)
        ]
        keys = np.unique(np.concatenate([ballot.keys for ballot in ballots]))
        votes = np.zeros(len(keys))
        for ballot, weight in zip(ballots, self._weights, strict=True):
            np.add.at(votes, keys.searchsorted(ballot.keys), weight * ballot.probabilities)
        words = _words_of(keys, [ballot.words for ballot in ballots])
        # Members with their own labels find their own words, which may overlap the others'.
        reached = np.maximum.accumulate(np.append(0, words.spans[:, 1]))[:-1]
        apart = words.spans[:, 0] >= reached
        keys, votes = keys[apart[words.owners]], votes[apart[words.owners]]
        words = words.select(apart.nonzero()[0])

        def explain(_: int, candidate: int) -> str:
            opinions = (self._opinion(context, each, keys.item(candidate)) for each in ballots)
            voters = zip(self.methods, self._weights, opinions, strict=True)
            return "; ".join(f"{describe(who)} (weight {w:g}) {said}" for who, w, said in voters)

        found = (each.evidence.names for each in ballots if each.evidence.names is not None)
        scores = np.log(np.maximum(votes / max(self._weights), _LEAST_PROBABILITY))
        return Evidence(scores, explain, words, next(found, None))

    def _opinion(self, context: Context, ballot: _Ballot, winner: int) -> str:
        (own,) = ((ballot.keys >> 32 == winner >> 32) & (ballot.probabilities > 0)).nonzero()
        if not len(own):
            return "abstains"
        best = int(own[ballot.probabilities[own].argmax()])
        share = ballot.probabilities[own][ballot.keys[own] == winner].sum()
        if share == ballot.probabilities[best]:
            candidate = int(own[ballot.keys[own] == winner][0])
            why = ballot.evidence.explain(int(ballot.words.owners[candidate]), candidate)
            return f"gives it {share:.2f} [{why}]"
        index, known = ballot.keys.item(best) & 0xFFFFFFFF, context.lexicon.sense_count
        sense = Sense(context.lexicon, index) if index < known else self.labels[index - known]
        return f"gives it {share:.2f} and {sense.label} {ballot.probabilities[best]:.2f}"

    @cached_property
    def _members(self) -> list[Method]:
        return [find_method(_with_commas(member)) for member in self.methods]

    @cached_property
    def _weights(self) -> Sequence[float]:
        if not self.weights and self.methods == tuple(_DEFAULT_WEIGHTS):
            return list(_DEFAULT_WEIGHTS.values())
        return self.weights or [1.0] * len(self.methods)

    @cached_property
    def _labels(self) -> tuple[list[GlossarySense], list[NDArray[np.intp]]]:
        """All the members' own senses, each once, and where each member's are among them."""
        labels: dict[tuple[str, str], GlossarySense] = {}
        for label in (label for member in self._members for label in member.labels):
            labels.setdefault((label.lemma, label.key), label)
        place = {name: at for at, name in enumerate(labels)}
        return list(labels.values()), [
            np.array([place[label.lemma, label.key] for label in member.labels], np.intp)
            for member in self._members
        ]


def _with_commas(member: str | Path | Method) -> str | Path | Method:
    if isinstance(member, str) and member.partition(":")[0] in METHODS:
        return member.replace(":", ",")
    return member


def _ballot(member: Method, context: Context, label_places: NDArray[np.intp]) -> _Ballot:
    if member.joint and context.analysed:
        context = _as_encoded(context)
    evidence = member.score(context)
    words, scores = evidence.words or context.words, evidence.scores
    starts = words.starts
    has_evidence = np.maximum.reduceat(scores, starts) > np.minimum.reduceat(scores, starts)
    if member.prior_weight:
        scores = scores + member.prior_weight * log_frequency(context.lexicon, words.senses)
    senses, known = words.senses.astype(np.int64), context.lexicon.sense_count
    senses[senses >= known] = known + label_places[senses[senses >= known] - known]
    keys = words.spans[:, 0].repeat(words.sizes) << 32 | senses
    probabilities = softmax(scores, words.sizes) * has_evidence.repeat(words.sizes)
    return _Ballot(evidence, words, keys, probabilities)


def _as_encoded(context: Context) -> Context:
    """With the encoder's scores, which the words of analysed input come without."""
    model, passage = context.load_model(), context.passage
    tokens = passage.tokens or ()
    parts = [analyse_given(model, passage.text, read, tokens) for read in context.reads]
    return replace(context, words=Analysis.join(parts).with_one_lemma(context.lexicon))


def _words_of(keys: NDArray[np.int64], scored: Sequence[Analysis]) -> Analysis:
    """Every word that a member scored, with all the candidates that any gave it."""
    everyone = Analysis.join(scored)
    _, firsts = np.unique(everyone.spans[:, 0], return_index=True)
    _, sizes = np.unique(keys >> 32, return_counts=True)
    senses = (keys & 0xFFFFFFFF).astype(np.int32)
    spans, given = everyone.spans[firsts], everyone.given[firsts]
    return Analysis(spans, given, sizes, senses, np.zeros(len(keys)))
