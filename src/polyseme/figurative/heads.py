"""The trained heads: small networks that read one encoder's vectors."""

import zlib
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from polyseme.encoder.folder import ADAPTER, GRAPH
from polyseme.errors import NotFoundError, ResourceError
from polyseme.figurative.expectations import Expectations
from polyseme.figurative.features import Features
from polyseme.knowledge.table_file import opened_table, write_table
from polyseme.lexicon import wordnet

FORMAT = 1
SHIPPED = Path(__file__).with_name("trained")
PARTS = ("verbs", "names", "nouns")


@dataclass(frozen=True)
class Head:
    """One hidden layer, to which each trait that it knows adds a row of `embeddings`."""

    traits: NDArray[np.str_]
    embeddings: NDArray[np.float32]
    """The first row is the layer's bias, and the last, of zeros, stands for an unknown trait."""
    weights: NDArray[np.float32]
    output: NDArray[np.float32]
    output_bias: NDArray[np.float32]

    def probabilities(self, features: Features) -> NDArray[np.float64]:
        """Of each label, for each unit."""
        row_of = self._rows.get
        rows = [[0, *[row_of(trait, -1) for trait in traits]] for traits in features.traits]
        # Not a matrix product, since BLAS's threads would compete with the encoder's.
        hidden = np.einsum("ij,kj->ik", features.numbers, self.weights)
        hidden += self.embeddings[rows].sum(1)
        scores = np.einsum("ij,kj->ik", hidden.clip(0), self.output) + self.output_bias
        odds: NDArray[np.float64] = np.exp(scores.clip(-50, 50), dtype=np.float64)
        if features.allowed is not None:
            odds *= features.allowed
        odds /= odds.sum(1, keepdims=True)
        return odds

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {trait: row for row, trait in enumerate(self.traits.tolist(), 1)}


@dataclass(frozen=True)
class Heads:
    encoder: str
    """The `fingerprint` of the model that they were trained on. With another they mean nothing."""
    expectations: Expectations
    verbs: Head
    names: Head
    nouns: Head

    def write(self, path: str | Path) -> None:
        arrays: dict[str, Any] = {"encoder": self.encoder, "expectations": self.expectations.table}
        for part in PARTS:
            for field in fields(Head):
                value = getattr(getattr(self, part), field.name)
                is_text = field.name == "traits"
                stored = np.char.encode(value, "utf-8") if is_text else value.astype(np.float16)
                arrays[f"{part}.{field.name}"] = stored
        write_table(Path(path), FORMAT, wordnet(), arrays)

    @classmethod
    def read(cls, path: str | Path) -> "Heads":
        with opened_table(Path(path), FORMAT, wordnet()) as arrays:
            heads = [
                Head(
                    np.char.decode(arrays[f"{part}.traits"], "utf-8"),
                    *(arrays[f"{part}.{each.name}"].astype("f") for each in fields(Head)[1:]),
                )
                for part in PARTS
            ]
            expectations = Expectations(wordnet(), arrays["expectations"])
            return cls(str(arrays["encoder"]), expectations, *heads)


def fingerprint(model: Path) -> str:
    """A checksum of the encoder's weights in a model's folder."""
    weights = model / ADAPTER if (model / ADAPTER).exists() else model / GRAPH
    return _checksum(weights, weights.stat().st_mtime_ns)


def heads_for(model: Path, given: str | Path | None = None) -> Heads:
    """The given heads or the shipped ones, provided that they belong to this model."""
    wanted = fingerprint(model)
    if given is not None:
        if (heads := _read(Path(given))).encoder != wanted:
            raise ResourceError(f"{given} was trained on another encoder than that of {model}")
        return heads
    for path in sorted(SHIPPED.glob("*.npz"), key=lambda path: path.stem != model.name):
        if (heads := _read(path)).encoder == wanted:
            return heads
    raise NotFoundError(
        f"no figurative heads were trained on the encoder of {model}; train some with"
        " python -m polyseme.training.figure_heads, and give their file with --heads"
    )


def _read(path: Path) -> Heads:
    return _read_version(path, path.stat().st_mtime_ns if path.exists() else 0)


@lru_cache(4)
def _read_version(path: Path, _written: int) -> Heads:
    return Heads.read(path)


@lru_cache
def _checksum(path: Path, _written: int) -> str:
    return f"{zlib.crc32(path.read_bytes()):08x}"
