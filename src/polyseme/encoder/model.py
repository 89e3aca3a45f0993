"""A loaded model: text in, vectors and candidates' scores out."""

import threading
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.encoder.adapter import encoder_folder
from polyseme.encoder.cross_lingual import CrossLingual
from polyseme.encoder.definitions import Definitions
from polyseme.encoder.folder import GRAPH, HEADS, SENSES, SETTINGS, TOKENIZER, Settings, find_model
from polyseme.encoder.inventories import BorrowedVectors
from polyseme.encoder.pieces import Piecer, Pieces
from polyseme.encoder.scoring import (
    NULLS,
    QUERY,
    candidate_scores,
    features,
    prior_correction,
    priors,
    span_vectors,
)
from polyseme.encoder.sense_vectors import SenseVectors
from polyseme.encoder.session import Codes, Encoded, Provider, Session
from polyseme.errors import ResourceError
from polyseme.lexicon import Lexicon, wordnet
from polyseme.lexicon.languages import ENGLISH
from polyseme.text.candidates import Candidates, finder_for

Vectors = NDArray[np.float32]


class Scores(NamedTuple):
    """Calibrated log-odds among everything that begins at one token."""

    candidates: NDArray[np.float32]
    nulls: NDArray[np.float32]
    """A row a token: no sense, then each kind of name."""


class Model:
    """Read-only once loaded, so threads share it."""

    def __init__(self, folder: Path, providers: Sequence[Provider] | None = None) -> None:
        self.settings = Settings.read(folder)
        self.lexicon = wordnet()
        if self.settings.wordnet != self.lexicon.name:
            raise ResourceError(f"{folder} is for {self.settings.wordnet}, not {self.lexicon.name}")
        owner = find_model(self.settings.senses_of) if self.settings.senses_of else folder
        try:
            with np.load(folder / HEADS) as stored:
                self.heads = {name: stored[name].astype(np.float32) for name in stored.files}
            packed = np.asarray(np.load(owner / SENSES, mmap_mode="r"))
        except (OSError, ValueError, EOFError, zipfile.BadZipFile) as error:
            raise ResourceError(f"the model in {folder} is damaged: {error}") from error
        self.senses = SenseVectors(packed, self.heads.pop("step"), self.heads.pop("lowest"))
        self.width: int = self.heads["weight"].shape[1]
        self.encoder_folder = encoder_folder(folder, self.settings)
        self.session = Session(self.encoder_folder / GRAPH, providers)
        self.piecer = Piecer(self.encoder_folder / TOKENIZER)
        self.definitions = Definitions(self)
        self._cross_lingual: CrossLingual | None = None
        self._know_lexicon()

    def for_lexicon(self, lexicon: Lexicon) -> "Model":
        """The same encoder, tagging with another wordnet."""
        if lexicon == self.lexicon:
            return self
        model = copy(self)
        model.lexicon, model.piecer = lexicon, self.piecer.for_language(lexicon.language)
        model.definitions = Definitions(model)
        embed = partial(model.definitions.vectors, threads=1)
        model.senses = BorrowedVectors(lexicon, self.senses, embed)
        model._know_lexicon()
        if lexicon.language != ENGLISH:
            model._cross_lingual = CrossLingual(lexicon, model.senses)
            model.prior = model._cross_lingual.prior * np.float32(self.settings.temperature)
            model.correction = np.zeros_like(model.correction)
        return model

    def _know_lexicon(self) -> None:
        self.finder = finder_for(self.lexicon)
        columns = priors(self.lexicon, self.lexicon.arrays.sense_count)
        self.prior: Vectors = np.einsum(
            "ij,j->i", columns, np.array(self.settings.prior, np.float32)
        )
        self._trained_prior = self.prior
        self.correction = prior_correction(self.lexicon, self.lexicon.arrays.sense_count)

    def token_vectors(self, pieces: Pieces, encoded: Encoded) -> Vectors:
        return span_vectors(encoded.outputs, pieces.bounds[:-1], pieces.bounds[1:] - 1)

    def score(self, tokens: Vectors, candidates: Candidates) -> Scores:
        readings = span_vectors(tokens, candidates.first, candidates.last)
        reading, synset, form_class, case_class = features(self.lexicon, candidates)
        scores = candidate_scores(
            self.senses.products(synset, readings[:, :QUERY], candidates.sizes),
            readings,
            (reading, form_class, case_class),
            self._trained_prior[candidates.senses],
        )
        temperature = self.settings.temperature
        scores = scores / temperature
        if self._cross_lingual:
            scores = self._cross_lingual.shared_out(scores, tokens, readings, candidates)
        return Scores(scores, tokens[:, QUERY : QUERY + NULLS] / temperature)

    def definition_scores(
        self, definitions: Vectors, tokens: Vectors, first: int, last: int
    ) -> NDArray[np.floating]:
        """The log-odds of definitions, given as vectors, for the word at these tokens."""
        query = span_vectors(tokens, first, last)[:QUERY]
        scores: Vectors = np.einsum("ij,j->i", definitions, query)
        return scores / self.settings.temperature

    def embed(self, texts: Iterable[str], threads: int) -> Iterator[Vectors]:
        """Each text's unit vector: the mean over all its pieces. An empty text's is zero."""

        def jobs() -> Iterator[tuple[None, Codes | None]]:
            for text in texts:
                for window in self.piecer.windows(text):
                    yield None, self.piecer.pieces(window.forms).codes
                yield None, None

        total = zero = np.zeros(self.width, np.float32)
        for _, encoded in self.session.map(jobs(), threads):
            if encoded is None:
                yield total / (np.linalg.norm(total) or np.float32(1))
                total = zero
            else:
                total = total + encoded.total


_loaded: dict[tuple[Path, str], tuple[int, Model]] = {}
_loading = threading.Lock()
_MOST_LOADED = 4
_for_lexicon = lru_cache(_MOST_LOADED)(Model.for_lexicon)


def load_model(
    folder: Path, providers: Sequence[Provider] | None = None, lexicon: Lexicon | None = None
) -> Model:
    """The process's one copy of a model, loaded again if it has been written again."""
    key, written = (folder, repr(providers)), (folder / SETTINGS).stat().st_mtime_ns
    with _loading:
        if key not in _loaded or _loaded[key][0] != written:
            if len(_loaded) == _MOST_LOADED:
                del _loaded[next(iter(_loaded))]
            _loaded[key] = written, Model(folder, providers)
        return _for_lexicon(_loaded[key][1], lexicon) if lexicon else _loaded[key][1]
