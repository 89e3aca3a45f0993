"""A model on disk: its files and its settings."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from polyseme.errors import NotFoundError, ResourceError

FORMAT = 1
SHIPPED = Path(__file__).with_name("models")

SETTINGS = "model.json"
SENSES = "senses.npy"
HEADS = "heads.npz"
GRAPH = "encoder.onnx"
TOKENIZER = "tokenizer.json"
ADAPTER = "adapter.safetensors"
"""Stands in for the graph and the tokenizer, which are then made from the base on first use."""


@dataclass(frozen=True)
class Settings:
    wordnet: str
    base: str
    revision: str | None
    base_sha256: str
    layers: int
    heads: int
    epsilon: float
    prior: tuple[float, ...]
    """The weight of each column of `polyseme.encoder.scoring.priors`."""
    temperature: float = 1.0
    """Scores are divided by this, so that probabilities match how often they are right."""
    multilingual: bool = False
    """Whether it reads other languages, and its vectors have a `MEANING`."""
    senses_of: str | None = None
    """A shipped model whose synsets' vectors it uses, having none of its own."""

    def write(self, folder: Path) -> None:
        fields = {"format": FORMAT, **asdict(self)}
        (folder / SETTINGS).write_text(json.dumps(fields, indent=2) + "\n", encoding="utf-8")

    @classmethod
    def read(cls, folder: Path) -> "Settings":
        try:
            fields: dict[str, Any] = dict(json.loads((folder / SETTINGS).read_bytes()))
            if (version := fields.pop("format")) != FORMAT:
                raise ResourceError(f"{folder} is in model format {version}; upgrade Polyseme")
            return cls(**{**fields, "prior": tuple(fields["prior"])})
        except (OSError, ValueError, TypeError, KeyError) as error:
            raise ResourceError(f"cannot read {folder / SETTINGS}: {error!r}") from error


def find_model(model: str | Path) -> Path:
    """The folder of a shipped model's name, or of a path."""
    shipped = sorted(path.parent.name for path in SHIPPED.glob(f"*/{SETTINGS}"))
    folder = SHIPPED / model if model in shipped else Path(str(model)).absolute()
    if not (folder / SETTINGS).is_file():
        raise NotFoundError(
            f"there is no model {str(model)!r}; use {', '.join(shipped)},"
            f" or a folder with a {SETTINGS}"
        )
    return folder
