"""Where training documents come from: SemCor, once and then cached, or a caller's examples."""

import logging
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import cast

from filelock import FileLock

from polyseme.corpora.examples import Example
from polyseme.corpora.semcor import SemcorDocument, read_semcor_documents
from polyseme.encoder.adapter import sha256
from polyseme.encoder.scoring import NAME_KINDS
from polyseme.errors import InputError, NotFoundError, ResourceError
from polyseme.lexicon import wordnet
from polyseme.methods.supersense.learning import train
from polyseme.methods.supersense.weights import FORMAT, Weights
from polyseme.methods.supervised.lessons import checked_examples
from polyseme.resources.cache import cache_dir
from polyseme.resources.catalog import locate
from polyseme.text.document import Name
from polyseme.text.passage import Passage, Token

_KIND_OF_KEY = {f"{kind}%1:03:00::": kind for kind in NAME_KINDS}
"""SemCor's convention for names."""

_log = logging.getLogger(__name__)
_training = threading.Lock()


def semcor_weights() -> Weights:
    try:
        archive = locate("semcor")
    except NotFoundError as error:
        raise NotFoundError(f"supersense learns from SemCor at first use; {error}") from error
    with _training:
        return _cached(cache_dir() / "supersense" / f"{sha256(archive)[:16]}-{FORMAT}.npz", archive)


@lru_cache(1)
def _cached(path: Path, archive: Path) -> Weights:
    weights = None
    with suppress(OSError, ResourceError):  # With nowhere to write, each process trains its own.
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{path}.lock"):
            with suppress(ResourceError):  # Missing or damaged, so train again.
                return Weights.read(path)
            weights = _from_semcor(archive)
            weights.write(path)
    return weights or _from_semcor(archive)


def _from_semcor(archive: Path) -> Weights:
    _log.info("Training supersense on SemCor, once. It takes under a minute.")
    return train(read_semcor_documents(archive))


def documents_of(examples: Iterable[Example]) -> Iterator[SemcorDocument]:
    """A document for each run of examples in one text. An analysed text keeps its other tokens."""
    for text, own in groupby(checked_examples(examples), lambda example: example.text):
        passage = cast("Passage", text)
        marked = {example.start: example for example in own}
        tokens = {token.start: token for token in passage.tokens or ()}
        keys, names = {}, []
        for _, start, end, labels, _, _ in marked.values():
            if unknown := [label for label in labels if wordnet().sense_index(label) is None]:
                raise InputError(f"supersense learns from WordNet's keys, and not {unknown[0]!r}")
            sense, form = wordnet().sense(labels[0]), passage.text[start:end]
            tokens[start] = Token(start, end, sense.lemma, sense.pos, True, str(start))
            if sense.key in _KIND_OF_KEY and sense not in wordnet().senses(form):
                names.append(Name(start, end, form, _KIND_OF_KEY[sense.key]))
            else:
                keys[str(start)] = tuple(labels)
        ordered = tuple(_apart(tokens[start] for start in sorted(tokens)))
        yield SemcorDocument(Passage(passage.text, tokens=ordered), keys, tuple(names))


def _apart(tokens: Iterable[Token]) -> Iterator[Token]:
    reached = 0
    for token in tokens:
        if token.start >= reached:
            reached = token.end
            yield token
