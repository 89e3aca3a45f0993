"""What a method learned from a caller's examples, and its file."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from polyseme.encoder.adapter import sha256
from polyseme.encoder.folder import GRAPH
from polyseme.encoder.model import Model
from polyseme.knowledge.table_file import opened_table, write_table
from polyseme.lexicon import wordnet
from polyseme.methods.supervised.table import Classifier
from polyseme.methods.supervised.words import Vocabulary, Word

FORMAT = 1
"""A change to the features or to a classifier's arrays needs a new one."""
_FILE = "classifiers.npz"


@dataclass(frozen=True, eq=False)
class Trained:
    vocabulary: Vocabulary
    classifiers: Sequence[Classifier]
    """One for each word. It is empty if the word has one label."""
    encoder: str
    """The digest of the encoder whose vectors it learned from, if any."""

    def write(self, folder: Path, options: Mapping[str, object]) -> None:
        facts = {"options": options, "encoder": self.encoder, "words": self.vocabulary.words}
        arrays: dict[str, Any] = {
            f"{number}.{name}": array
            for number, classifier in enumerate(self.classifiers)
            for name, array in classifier.items()
        }
        write_table(folder / _FILE, FORMAT, wordnet(), {"facts": json.dumps(facts), **arrays})

    @classmethod
    def read(cls, folder: Path, method: str) -> tuple["Trained", dict[str, Any]]:
        """What was written, and the options."""
        with opened_table(folder / _FILE, FORMAT, wordnet()) as arrays:
            facts = json.loads(str(arrays["facts"]))
            if (written := facts["options"].pop("method")) != method:
                raise ValueError(f"it holds {written}, not {method}")
            words = [Word(lemma, pos, tuple(labels)) for lemma, pos, labels in facts["words"]]
            classifiers: list[Classifier] = [{} for _ in words]
            for key, array in arrays.items():
                number, dot, name = key.partition(".")
                if dot:
                    classifiers[int(number)][name] = array
            return cls(Vocabulary(words), classifiers, facts["encoder"]), facts["options"]


@lru_cache(4)
def encoder_digest(model: Model) -> str:
    return sha256(model.encoder_folder / GRAPH)
