"""The choices that a build makes. This module is light, since the command's help reads it."""

from dataclasses import dataclass
from typing import Literal, get_args

from polyseme.errors import InputError

Source = Literal["both", "tagger", "relatives", "unambiguous", "extended"]
Weighting = Literal["t-score", "chi-squared", "mi", "tf-idf", "augmented-tf-idf"]
Against = Literal["senses", "corpus"]
Distance = Literal["cosine", "euclidean"]

MOST_EXAMPLES = 300
"""For one sense from one source, which bounds the work however large the corpus is."""
CLUSTER_THRESHOLD = 0.05
"""The mean cosine at which groups of senses merge, fitted on OntoNotes."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    source: Source = "both"
    """The tagger's labels, relatives (all, the unambiguous, or with cousins), or both kinds."""
    weighting: Weighting = "t-score"
    against: Against = "senses"
    """What a sense's counts are compared with: the word's other senses', or the whole corpus's."""
    terms: int = 200
    """How many of its strongest terms a signature keeps."""
    min_examples: int = 5
    tagged_sentences: int = 30_000
    """The most that the tagger reads, shared out among the words."""

    def __post_init__(self) -> None:
        for name, kind in ("source", Source), ("weighting", Weighting), ("against", Against):
            if (value := getattr(self, name)) not in get_args(kind):
                raise InputError(f"{name} is one of {', '.join(get_args(kind))}, not {value!r}")
        for name in "terms", "min_examples", "tagged_sentences":
            if not isinstance(value := getattr(self, name), int) or value < 1:
                raise InputError(f"{name} must be a whole number, at least 1, not {value!r}")
        if self.min_examples > MOST_EXAMPLES:
            raise InputError(f"min_examples is at most {MOST_EXAMPLES}, not {self.min_examples}")
