"""The base encoder's embeddings of WordNet's definitions, computed once and cached."""

import hashlib
from collections.abc import Sequence
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from polyseme.encoder.definitions import definition_text
from polyseme.encoder.pieces import Piecer
from polyseme.lexicon import Lexicon, Synset
from polyseme.training.fit import Progress
from polyseme.training.network import embed
from polyseme.training.store import remembered
from polyseme.training.transformer import Transformer

_AT_ONCE = 2000


def definition_windows(
    lexicon: Lexicon, piecer: Piecer, synsets: Sequence[int]
) -> list[NDArray[np.int32]]:
    """Each synset's words and definition, as the encoder reads them."""
    chosen = (Synset(lexicon, index) for index in synsets)
    texts = (definition_text(synset.lemmas, synset.definition) for synset in chosen)
    return [piecer.pieces(next(piecer.windows(text)).forms).codes for text in texts]


def definition_embeddings(
    lexicon: Lexicon, piecer: Piecer, base: Transformer, synsets: Sequence[int], progress: Progress
) -> Tensor:
    """A row for each of these synsets. `base` must not have been trained yet."""

    def compute() -> NDArray[np.float32]:
        parts = []
        for start in range(0, len(synsets), _AT_ONCE):
            chosen = synsets[start : start + _AT_ONCE]
            parts.append(embed(base, definition_windows(lexicon, piecer, chosen)))
            progress("Embedding definitions", start + len(chosen), len(synsets))
        return torch.cat(parts).numpy()

    name = f"{lexicon.name}-{fingerprint(base)}-{len(synsets)}"
    return torch.from_numpy(remembered(name, compute)).float()


def defined_synsets(lexicon: Lexicon, count: int | None) -> Sequence[int]:
    """All synsets, or always the same sample of them."""
    synsets = range(lexicon.synset_count)
    return synsets if count is None else Random(0).sample(synsets, count)


def fingerprint(base: Transformer) -> str:
    biases = [value for name, value in base.state_dict().items() if name.endswith("bias")]
    return hashlib.sha256(torch.cat(biases).numpy().tobytes()).hexdigest()[:16]
