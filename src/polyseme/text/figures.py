"""A figure of speech, and a tagged document that has its figures too."""

from dataclasses import dataclass
from typing import Literal

from polyseme.text.document import Document

FigureKind = Literal["metonymy", "metaphor", "simile"]


@dataclass(frozen=True, slots=True)
class Figure:
    """``text[figure.start:figure.end] == figure.text``. What was not recovered is None."""

    start: int
    end: int
    text: str
    kind: FigureKind
    pattern: str
    confidence: float
    why: str
    reading: str | None = None
    """What the words are meant to say."""
    vehicle: str | None = None
    """The word as it is used."""
    tenor: str | None = None
    """What it stands for, or is said of."""
    ground: str | None = None
    """What the vehicle and the tenor share."""
    source: str | None = None
    """The vehicle's domain, such as "heat"."""
    target: str | None = None
    """The tenor's domain, such as "anger"."""
    schema: str | None = None
    """The image schema: "container", "up-down", "path" or "force"."""
    alankara: str | None = None
    """For a comparison, its name in Sanskrit poetics: "upamā", "rūpaka" or "atiśayokti"."""

    @property
    def mapping(self) -> str | None:
        """The two domains in Lakoff's manner, such as "anger as heat"."""
        has_two = self.source and self.target and self.source != self.target
        return f"{self.target} as {self.source}" if has_two else None

    @property
    def details(self) -> list[tuple[str, str]]:
        """What is known of it beyond its kind and pattern, as labelled lines for a reader."""
        names = "reading", "tenor", "ground", "mapping", "schema", "alankara", "why"
        return [(name, value) for name in names if (value := getattr(self, name))]

    def as_dict(self) -> dict[str, object]:
        """Its fields, as ``polyseme figurative -f jsonl`` writes them."""
        return {name: getattr(self, name) for name in self.__slots__}


@dataclass(frozen=True, repr=False)
class FigurativeDocument(Document):
    figures: tuple[Figure, ...] = ()
    """In text order. They do not overlap."""

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]} and {len(self.figures)} figures>"
