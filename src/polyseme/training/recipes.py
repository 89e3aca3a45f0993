"""The settings that reproduce each shipped model."""

from dataclasses import dataclass, field, replace
from typing import Any


@dataclass(frozen=True)
class Recipe:
    base: str
    """A Hugging Face name or a folder."""
    revision: str | None = None
    rank: int = 0
    """The rank of the adapter, or 0 to train every layer's weights."""
    frozen_layers: int = 0
    """How many of the lowest layers stay as they are. Those are what aligns languages."""
    epochs: int = 2
    shares: dict[str, float] = field(
        default_factory=lambda: {"semcor": 1.0, "examples": 0.8, "written": 1.0, "definitions": 0.3}
    )
    """How much of each tagged corpus an epoch reads."""
    learning_rate: float = 2e-4
    head_learning_rate: float = 5e-4
    muon_learning_rate: float = 0.0
    """If not 0, Muon and not AdamW moves the encoder's matrices."""
    word_learning_rate: float = 0.0
    """Of the word embeddings. A model with an adapter cannot store changes to them."""
    batches_a_step: int = 1
    dropout: float = 0.1
    anchoring: float = 1.0
    """The weight of the loss that keeps sentence vectors as the base made them."""
    teacher: str | None = None
    """A model that lends its sense vectors, and labels the tagged text and plain text."""
    plain_words: int = 0
    first_paragraph: int = 0
    """Where the plain text starts in each Wikipedia article."""
    imitation: float = 2.0
    """The weight of the loss that draws queries towards the teacher's."""
    meaning: float = 0.0
    """If not 0, the model also learns `polyseme.encoder.scoring.MEANING`, with this weight."""
    definitions: int | None = None
    """From how many of the teacher's synsets a student learns to place definitions, if not all."""
    seed: int = 0
    second_round: dict[str, Any] = field(default_factory=dict)
    """If not empty, training goes on with these settings changed."""

    @property
    def rounds(self) -> list["Recipe"]:
        return [self, replace(self, **self.second_round)] if self.second_round else [self]


_MINILM = "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
_MPNET = "sentence-transformers/all-mpnet-base-v2", "e8c3b32edf5434bc2275fc9bab85f82640a19130"
_MULTILINGUAL = (
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
)

RECIPES = {
    "default": Recipe(
        *_MINILM,
        learning_rate=2.5e-4,
        head_learning_rate=1e-3,
        dropout=0.0,
        anchoring=2.0,
        teacher="accurate",
        plain_words=1_900_000,
        second_round={
            "plain_words": 2_200_000,
            "first_paragraph": 6,
            "seed": 1,
            "batches_a_step": 6,
            "muon_learning_rate": 6e-4,
            "word_learning_rate": 5e-3,
            "head_learning_rate": 6e-4,
        },
    ),
    "accurate": Recipe(*_MPNET, rank=32, learning_rate=5e-4, head_learning_rate=3e-4),
    "multilingual": Recipe(
        *_MULTILINGUAL,
        rank=32,
        frozen_layers=4,
        epochs=1,
        learning_rate=8e-4,
        head_learning_rate=1.5e-3,
        dropout=0.0,
        anchoring=3.0,
        teacher="accurate",
        plain_words=350_000,
        first_paragraph=6,
        seed=1,
        imitation=1.0,
        meaning=0.5,
        definitions=20_000,
    ),
    "undistilled": Recipe(*_MINILM),
}
