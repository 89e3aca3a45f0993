"""Hashes of what a tagger's results depend on, for noticing that stored results are stale."""

import os
from dataclasses import fields
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path

import joblib

from polyseme.encoder.adapter import sha256
from polyseme.encoder.folder import ADAPTER, GRAPH, HEADS, SENSES, SETTINGS, TOKENIZER, find_model
from polyseme.lexicon import Lexicon
from polyseme.methods import Method, find_method
from polyseme.tagger.languages import model_for, translation_source
from polyseme.tagger.tagger import Tagger

_MODEL_FILES = (SETTINGS, SENSES, HEADS, GRAPH, TOKENIZER, ADAPTER)


def tagger_settings(tagger: Tagger) -> dict[str, object]:
    """Every option that bears on results, as JSON can hold it. Files count by their contents."""
    method = find_method(tagger.method)
    settings = {
        name: value if isinstance(value, str | int | float | None) else joblib.hash(value)
        for name, value in tagger.__getstate__().items()
        if name not in ("method", "model", "threads", "wordnet", "language", "translate")
    }
    for name, lexicon in lexicons_of(tagger).items():
        settings[name] = f"{lexicon.name} {lexicon.digest[:32]}"
    return {
        "polyseme": version("polyseme"),
        "method": f"{method.name} {method_digest(method)}",
        "model": model_digest(model_for(tagger.model, tagger.lexicon)),
        **settings,
    }


def lexicons_of(tagger: Tagger) -> dict[str, Lexicon]:
    """The wordnets that it uses, by the option that names each."""
    into = translation_source(tagger.translate, tagger.lexicon)
    return {"wordnet": tagger.lexicon} | ({} if into is None else {"translate": into})


def model_digest(model: str | Path) -> str:
    """A hash of the model's contents, wherever it lies."""
    paths = (find_model(model) / name for name in _MODEL_FILES)
    return str(joblib.hash([_file_digest(path) for path in paths if path.exists()]))


def method_digest(method: Method) -> str:
    """A hash of a method's options, of what it has learned, and of any files that it names."""
    return str(joblib.hash(_contents(method)))


def _contents(value: object) -> object:
    if isinstance(value, Method):
        options = [_contents(getattr(value, field.name)) for field in fields(value) if field.init]
        return type(value).__module__, type(value).__qualname__, options
    if type(value) is tuple:
        return list(map(_contents, value))
    if isinstance(value, str | Path) and os.path.exists(value):  # noqa: PTH110 (it never raises)
        files = filter(Path.is_file, [Path(value), *sorted(Path(value).glob("*"))])
        return str(value), list(map(_file_digest, files))
    return value


def _file_digest(path: Path) -> str:
    status = path.stat()
    return _digest_as_of(path.absolute(), status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@lru_cache(64)
def _digest_as_of(path: Path, *stamp: int) -> str:
    return sha256(path)
