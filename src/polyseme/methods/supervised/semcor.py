"""SemCor's uses, read once and cached, from which each word is learned when it is first met."""

import hashlib
import logging
import threading
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np
import safetensors.numpy
from filelock import FileLock
from numpy.typing import NDArray

from polyseme.analysis.analyser import Analyser
from polyseme.encoder.adapter import sha256
from polyseme.errors import NotFoundError, ResourceError
from polyseme.lexicon import wordnet
from polyseme.lexicon.storage import map_arrays, write_arrays
from polyseme.lexicon.tables import Columns
from polyseme.methods.baselines import log_frequency
from polyseme.methods.supervised.features import extract
from polyseme.methods.supervised.glosses import gloss_examples
from polyseme.methods.supervised.lessons import corpus_of
from polyseme.methods.supervised.stored import FORMAT, encoder_digest
from polyseme.methods.supervised.table import Classifier, Floats, Table
from polyseme.methods.supervised.tagging import Reading
from polyseme.methods.supervised.uses import Corpus
from polyseme.resources.cache import cache_dir
from polyseme.resources.catalog import locate

# Only "be" and "have" have more, and the rest of theirs would add only time.
_MOST_USES = 2_000
_MOST_IN_MEMORY = 2_000
_log = logging.getLogger(__name__)


class Semcor:
    """Threads and processes can share it. With nowhere to write, it keeps its work in memory."""

    def __init__(self, archive: Path, analyser: Analyser, spacy: bool, folder: Path) -> None:
        self._reading = archive, analyser, spacy
        self._folder = folder
        self._lock = threading.RLock()
        self._loaded: tuple[Corpus, NDArray[np.int32], NDArray[np.int32]] | None = None
        self._classifiers: dict[tuple[str, int], Classifier] = {}

    def classifier(self, recipe: str, entry: int, learn: Callable[[], Classifier]) -> Classifier:
        """What `learn` gives, which the recipe and the entry settle."""
        with self._lock:
            if (found := self._classifiers.pop((recipe, entry), None)) is None:
                found = _cached_classifier(self._folder / _digest(recipe) / str(entry), learn)
            self._classifiers[recipe, entry] = found  # The longest unused is now first.
            if len(self._classifiers) > _MOST_IN_MEMORY:
                del self._classifiers[next(iter(self._classifiers))]
            return found

    def table(self, entry: int, weights: Floats, glosses: bool) -> Table:
        lexicon = wordnet()
        corpus, tagged_senses, tagged_uses = self._columns()
        senses = range(*lexicon.arrays.entry_start[entry : entry + 2])
        own = slice(*tagged_senses.searchsorted(np.array([senses.start, senses.stop], np.int32)))
        uses, rows = np.unique(tagged_uses[own], return_inverse=True)
        answers = np.zeros((len(uses), len(senses)), np.bool_)
        answers[rows, tagged_senses[own] - senses.start] = True
        kept = np.linspace(0, len(uses), min(len(uses), _MOST_USES), False, dtype=np.intp)
        parts = [(extract(corpus, uses[kept].astype(np.intp)), answers[kept])]
        if glosses:
            parts.append(gloss_examples(lexicon, senses))
        counts = np.exp(log_frequency(lexicon, np.array(senses, np.int32)))
        sources, all_answers = zip(*parts, strict=True)
        return Table.of(sources, np.concatenate(all_answers), weights, counts)

    def _columns(self) -> tuple[Corpus, NDArray[np.int32], NDArray[np.int32]]:
        with self._lock:
            if self._loaded is None:
                columns = self._stored() or self._built()
                self._loaded = _unpacked(columns), columns["senses"], columns["uses"]
            return self._loaded

    def _stored(self) -> Columns | None:
        with suppress(ResourceError):  # Missing or damaged, so it is built again.
            return map_arrays(self._folder)[1]
        return None

    def _built(self) -> Columns:
        columns = None
        with suppress(OSError, ResourceError):
            self._folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self._folder / ".lock"):
                if (columns := self._stored()) is None:
                    write_arrays(self._folder, {}, columns := _read(*self._reading))
        return columns or _read(*self._reading)


def semcor_for(name: str, analyser: Analyser, spacy: bool) -> Semcor:
    """The one for this kind of features. `name` is the method that asks."""
    try:
        archive = locate("semcor")
    except NotFoundError as error:
        raise NotFoundError(f"{name} learns from SemCor unless you train it; {error}") from error
    encoder = encoder_digest(analyser.load_model()) if analyser.encode else ""
    key = archive, archive.stat().st_mtime_ns, cache_dir(), encoder, spacy
    with _opening:
        if key not in _opened:
            name = _digest(FORMAT, sha256(archive), wordnet().digest, encoder, spacy)
            _opened[key] = Semcor(archive, analyser, spacy, cache_dir() / "supervised" / name)
        return _opened[key]


_opened: dict[tuple[object, ...], Semcor] = {}
_opening = threading.Lock()


@lru_cache
def _digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def _cached_classifier(path: Path, learn: Callable[[], Classifier]) -> Classifier:
    """A file that is half written fails its checksum, and every writer writes the same bytes."""
    with suppress(OSError, zlib.error):
        return safetensors.numpy.load(zlib.decompress(path.read_bytes()))
    classifier = {name: np.ascontiguousarray(array) for name, array in learn().items()}
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(zlib.compress(safetensors.numpy.save(classifier), 1))
    return classifier


def _read(archive: Path, analyser: Analyser, spacy: bool) -> Columns:
    from polyseme.corpora.semcor import read_semcor_documents

    _log.info("Reading SemCor, once. With the encoder or spaCy this takes minutes.")
    lexicon = wordnet()
    is_ambiguous = (np.diff(lexicon.arrays.entry_start) > 1)[lexicon.arrays.sense_entry]
    marked, tags = [], []
    for passage, keys, _ in read_semcor_documents(archive):
        spans = []
        for token in passage.tokens or ():
            senses = [lexicon.sense(key).index for key in keys.get(token.id or "", ())]
            if senses and is_ambiguous[senses[0]]:
                spans.append((token.start, token.end))
                tags.append(senses)
        if spans:
            marked.append((replace(passage, tokens=None), np.array(spans)))
    corpus = corpus_of(marked, analyser, spacy, lambda *_: None)
    pairs = sorted((sense, use) for use, senses in enumerate(tags) for sense in senses)
    readings = "\n".join(corpus.readings.ravel().tolist()).encode()
    stored = corpus._replace(
        readings=np.frombuffer(readings, np.uint8), vectors=corpus.vectors.astype(np.float16)
    )
    columns = {name: array.ravel() for name, array in stored._asdict().items()}
    return columns | dict(zip(("senses", "uses"), np.array(pairs, np.int32).T.copy(), strict=True))


def _unpacked(columns: Columns) -> Corpus:
    fields, uses = len(Reading._fields), len(columns["spans"]) // 2
    return Corpus(
        np.array(columns["readings"].tobytes().decode().split("\n"), object).reshape(-1, fields),
        columns["codes"].reshape(-1, fields),
        columns["tokens"],
        *(columns[name].reshape(uses, -1) for name in ("spans", "relations", "vectors")),
    )
