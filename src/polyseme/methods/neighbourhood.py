"""Which words need an answer, and how much each of the words around them counts."""

from collections.abc import Iterable
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.context import Context
from polyseme.errors import InputError
from polyseme.knowledge.gloss_words import GlossWords
from polyseme.lexicon.tables import gather, spans
from polyseme.text.ragged import members

Scope = Literal["text", "sentence"]
Weights = NDArray[np.float32]
Amounts = NDArray[np.floating] | NDArray[np.intp]  # NumPy's stubs take weighted counts for whole.

_NEAR_WORDS = 4
_LISTED = 5


class Neighbourhood:
    """The *targets* are the ambiguous words that need an answer."""

    def __init__(self, context: Context) -> None:
        self.context = context
        sizes = context.words.sizes
        self.targets = (context.wanted & (sizes > 1)).nonzero()[0]
        self.candidates = members(sizes, self.targets)
        """The targets' candidates, as positions among all."""
        self.owners = np.arange(len(self.targets)).repeat(sizes[self.targets])
        """The target that each of those belongs to."""

    def weights(
        self,
        scope: Scope | int,
        nearness: float | None,
        items: NDArray[np.intp],
        bounds: NDArray[np.intp] | None = None,
    ) -> Weights:
        """How much each item, such as a lemma or a term, counts for each target: a row a target.

        Word `w` has `items[bounds[w] : bounds[w + 1]]`, or by default `items[w]`. An item within
        `scope`, which may be a number of words on each side, counts the square root of its uses,
        and `nearness / d` more for each use `d` words away. Without `nearness` it counts 1. A
        target's own items count nothing.
        """
        targets, count = self.targets, items.max(initial=-1) + 1
        starts = np.arange(len(items) + 1) if bounds is None else bounds
        first, end = self._reach(scope)
        if scope == "text":
            uses = np.bincount(items)
        else:
            within, rows = spans(starts[first], starts[end])
            uses = np.bincount(rows * count + items[within], minlength=len(targets) * count)
            uses = uses.reshape(len(targets), count)
        weights = np.empty((len(targets), count), np.float32)
        weights[:] = uses > 0 if nearness is None else np.sqrt(uses, dtype=np.float32)
        if nearness:
            first = np.maximum(first, targets - _NEAR_WORDS)
            end = np.minimum(end, targets + _NEAR_WORDS + 1)
            near, rows = spans(starts[first], starts[end])
            words = np.arange(len(starts) - 1).repeat(np.diff(starts))
            bonus = nearness / np.maximum(abs(words[near] - targets[rows]), 1)
            np.add.at(weights.ravel(), rows * count + items[near], bonus.astype(np.float32))
        own, rows = spans(starts[targets], starts[targets + 1])
        weights[rows, items[own]] = 0
        return weights

    def terms(
        self, table: GlossWords, scope: Scope, nearness: float | None
    ) -> tuple[NDArray[np.int32], Weights]:
        """The distinct terms of the context's lemmas, and their `weights`."""
        entries = self.context.entries
        cells, words = gather(table.entry_start, entries)
        terms, items = np.unique(table.entry_term[cells], return_inverse=True)
        bounds = words.searchsorted(np.arange(len(entries) + 1))
        return terms, self.weights(scope, nearness, items, bounds)

    def _reach(self, scope: Scope | int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Where the words in each target's scope begin and end."""
        if scope == "sentence":
            sentences = self.context.sentences
            own = sentences[self.targets]
            return sentences.searchsorted(own), sentences.searchsorted(own, "right")
        count = len(self.context.words.sizes)
        side = count if scope == "text" else min(scope, count)
        return np.maximum(self.targets - side, 0), np.minimum(self.targets + side + 1, count)

    def place(self, candidate: int) -> int:
        """Where one of the context's candidates is in `candidates`."""
        return int(self.candidates.searchsorted(candidate))

    def spread(self, scores: NDArray[np.floating]) -> NDArray[np.float64]:
        """A score for every candidate of the context, given those of the targets' candidates."""
        everyone = np.zeros(len(self.context.words.senses))
        everyone[self.candidates] = scores
        return everyone


def strongest(amounts: Amounts, most: int = _LISTED) -> list[int]:
    """The positions of the few largest amounts above zero, largest first."""
    (positive,) = (amounts > 0).nonzero()
    best: list[int] = positive[(-amounts[positive]).argsort(kind="stable")[:most]].tolist()
    return best


def listed(words: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(word.replace("_", " ") for word in words))


def check_choice(name: str, value: object, choices: object) -> None:
    """Refuse an option's value that is not one of a `Literal`'s."""
    if value not in get_args(choices):
        raise InputError(f"{name} is one of {', '.join(get_args(choices))}, not {value!r}")


def check_window(window: object, most: int) -> None:
    if not isinstance(window, int) or not 1 <= window <= most:
        raise InputError(f"window must be a whole number from 1 to {most:,}, not {window!r}")
