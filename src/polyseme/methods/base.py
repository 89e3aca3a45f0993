"""The interface that every method has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.context import Context
from polyseme.analysis.words import Analysis
from polyseme.text.document import GlossarySense, Name


class Evidence(NamedTuple):
    scores: NDArray[np.floating]
    """Each candidate's log-odds. A word whose candidates all score alike goes to the fallback."""
    explain: Callable[[int, int], str]
    """Says, given a word's position and its winning candidate's, why that one won."""
    words: Analysis | None = None
    """The words that were scored, from a method that has its own `labels`."""
    names: Sequence[Name] | None = None
    """From a method that finds names itself."""


@dataclass(frozen=True, kw_only=True)
class Method(ABC):
    """Scores candidates. Its fields are its options. Threads share it, and it pickles."""

    name: ClassVar[str]
    joint: ClassVar[bool] = False
    """Whether it chooses the lemma too. Otherwise a word's candidates are of one lemma."""

    @abstractmethod
    def score(self, context: Context) -> Evidence: ...

    @property
    def uses_encoder(self) -> bool:
        """Whether it reads `Context.vectors` or the encoder's scores."""
        return False

    @property
    def any_wordnet(self) -> bool:
        """Whether it works with other wordnets. What a method has learned is about WordNet 3.0."""
        return not hasattr(self, "fit")

    @property
    def prior_weight(self) -> float:
        """How much of the logarithm of each sense's frequency the tagger adds to its score."""
        return 0.0

    @property
    def labels(self) -> Sequence[GlossarySense]:
        """Its own senses, whose indices follow the lexicon's."""
        return ()
