"""Saying why one supersense beat the next best."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.context import Context
from polyseme.methods.supersense.features import FREQUENCY_FEATURES, TEMPLATES, token_places
from polyseme.methods.supersense.lattice import Lattice
from polyseme.methods.supersense.perceptron import Chain
from polyseme.methods.supersense.tokens import Tokens
from polyseme.methods.supersense.weights import Weights

_REASONS = 3


@dataclass(frozen=True)
class Decision:
    context: Context
    tokens: Tokens
    lattice: Lattice
    chain: Chain
    weights: Weights
    by_path: NDArray[np.floating]
    """Each state's score by the sequence model alone."""
    by_state: NDArray[np.floating]

    def explain(self, _: int, candidate: int) -> str:
        lattice, state = self.lattice, self.lattice.states.item(candidate)
        step = int(lattice.bounds.searchsorted(state, "right")) - 1
        others = (other for other in range(*lattice.bounds[step : step + 2]) if other != state)
        rival = max(others, key=self.by_state.item)
        ours, theirs = (
            self.context.lexicon.supersenses[at] for at in lattice.labels[[state, rival]]
        )
        amounts = self._amounts(step, state, rival)
        strongest = sorted(amounts, key=amounts.__getitem__, reverse=True)[:_REASONS]
        reasons = ", ".join(f"{reason} {amounts[reason]:+.1f}" for reason in strongest)
        return f"{ours} rather than {theirs}: {reasons}"

    def _amounts(self, step: int, state: int, rival: int) -> dict[str, float]:
        """How much each kind of evidence favours `state`."""
        weights, chain, labels = self.weights.features, self.chain, self.lattice.labels
        features = chain.step_features[step]
        gains = (weights[features + labels[state]] - weights[features + labels[rival]]) * (
            features > 0
        )
        own = weights[chain.state_features[state]] - weights[chain.state_features[rival]]
        by_path = self.by_path[state] - self.by_path[rival]
        amounts = {
            "its frequency": own[:FREQUENCY_FEATURES].sum(),
            "gloss overlaps": own[FREQUENCY_FEATURES:].sum(),
            "the words around": gains[len(TEMPLATES) :].sum(),
            "the labels before and after": by_path - gains.sum() - own.sum(),
            "the word's other uses": self.by_state[state] - self.by_state[rival] - by_path,
        }
        for template, gain in zip(TEMPLATES, gains.tolist(), strict=False):
            reason = self._reason(step, template)
            amounts[reason] = amounts.get(reason, 0) + gain
        return amounts

    def _reason(self, step: int, template: str) -> str:
        """The farthest token that the template looks at."""
        _, looks_around, place = template.rpartition("@")
        if not looks_around:
            return "the word itself"
        token = self._places[place.partition("+")[0]][step]
        if token < 0:
            return "what the sentence lacks"
        start, end = self.tokens.spans[token].tolist()
        return f'"{self.context.passage.text[start:end]}"'

    @cached_property
    def _places(self) -> dict[str, NDArray[np.intp]]:
        return dict(token_places(self.tokens, self.lattice))
