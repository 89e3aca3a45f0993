"""The tagger as a method: each candidate sense is scored by its supersense."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.context import Context
from polyseme.corpora.examples import Example
from polyseme.encoder.scoring import NAME_KINDS
from polyseme.methods.base import Evidence, Method
from polyseme.methods.baselines import log_frequency
from polyseme.methods.neural import repeated_share
from polyseme.methods.saved import saving
from polyseme.methods.supersense.explanation import Decision
from polyseme.methods.supersense.features import chain_of
from polyseme.methods.supersense.lattice import (
    ADJACENT,
    BEGINS_NAME,
    INSIDE_NAME,
    LABELS,
    Lattice,
    lattice_of,
)
from polyseme.methods.supersense.learning import train
from polyseme.methods.supersense.perceptron import decode
from polyseme.methods.supersense.sources import documents_of, semcor_weights
from polyseme.methods.supersense.tokens import Tokens, tokens_of
from polyseme.methods.supersense.weights import Weights
from polyseme.methods.supervised.lessons import Progress
from polyseme.text.document import Name
from polyseme.text.ragged import softmax

# Fitted on held-out SemCor and SemEval-2007.
_REPEATED_WEIGHT = 1.5
_WEIGHTS_FILE = "weights.npz"


@dataclass(frozen=True, kw_only=True)
class Supersense(Method):
    """Labels nouns, verbs and names in sequence. Until `fit`, it learns from SemCor."""

    name = "supersense"
    trained: Weights | None = field(default=None, repr=False)

    def fit(
        self,
        examples: Iterable[Example],
        model: str | Path = "default",
        progress: Progress | None = None,
    ) -> Self:
        """A copy that has learned these examples alone, whose labels are WordNet's sense keys."""
        return replace(self, trained=train(documents_of(examples), model, progress))

    def save(self, folder: str | Path) -> None:
        """Write the weights to a new or empty folder, which then serves as a method."""
        with saving(folder, self.name) as draft:
            self._weights.write(draft / _WEIGHTS_FILE)

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        return cls(trained=Weights.read(Path(folder, _WEIGHTS_FILE)))

    def score(self, context: Context) -> Evidence:
        lexicon, words, weights = context.lexicon, context.words, self._weights
        tokens = tokens_of(context)
        if not len(tokens.spans):
            return Evidence(np.zeros(len(words.senses)), lambda *_: "")
        lattice = lattice_of(lexicon, words, tokens)
        chain = chain_of(context, tokens, lattice, lexicon.arrays.sense_count[words.senses])
        path, by_path = decode(chain, chain.sentences(), weights.features, weights.transitions)
        by_state = _with_other_uses(context, lattice, by_path)
        decision = Decision(context, tokens, lattice, chain, weights, by_path, by_state)
        names = list(_names(context, tokens, lattice, lattice.labels[path]))
        return Evidence(
            _by_sense(context, lattice, by_state),
            decision.explain,
            names=names if weights.knows_names else None,
        )

    @cached_property
    def _weights(self) -> Weights:
        return self.trained or semcor_weights()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_weights"}


def _with_other_uses(
    context: Context, lattice: Lattice, scores: NDArray[np.floating]
) -> NDArray[np.floating]:
    """A word tends to keep one supersense through a text."""
    sizes, words = np.diff(lattice.bounds), lattice.words[lattice.steps]
    readings = np.append(context.entries, -1)[words] * LABELS + lattice.labels
    uses = context.words._replace(sizes=sizes, senses=readings)
    return scores + _REPEATED_WEIGHT * repeated_share(uses, softmax(scores, sizes))


def _by_sense(
    context: Context, lattice: Lattice, by_state: NDArray[np.floating]
) -> NDArray[np.float64]:
    """A supersense's commonest sense has its score, and the others less by their frequency."""
    frequency = log_frequency(context.lexicon, context.words.senses)
    offsets = np.append(by_state - lattice.best(frequency), 0)
    has_rivals = np.append(np.diff(lattice.bounds)[lattice.steps] > 1, False)
    return np.where(has_rivals[lattice.states], offsets[lattice.states] + frequency, 0)


def _names(
    context: Context, tokens: Tokens, lattice: Lattice, labels: NDArray[np.intp]
) -> Iterator[Name]:
    kinds = (labels - BEGINS_NAME) % len(NAME_KINDS)
    runs: list[list[int]] = []
    for step in (labels >= BEGINS_NAME).nonzero()[0].tolist():
        continues = labels[step] >= INSIDE_NAME and lattice.gaps[step] == ADJACENT
        if continues and runs and runs[-1][-1] == step - 1:
            runs[-1].append(step)
        else:
            runs.append([step])
    for run in runs:
        places = lattice.first[run]
        if len(spans := tokens.spans[places[tokens.capitalised[places]]]):
            start, end = spans.item(0), spans.item(-1)
            yield Name(start, end, context.passage.text[start:end], NAME_KINDS[kinds[run[0]]])
