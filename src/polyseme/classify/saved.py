"""A trained classifier's folder: its settings as JSON, and what it learned as arrays."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_type_hints

import numpy as np

from polyseme.classify.base import TextClassifier
from polyseme.classify.default import ConceptClassifier
from polyseme.classify.generative import GenerativeClassifier
from polyseme.classify.reader import Mapping
from polyseme.classify.vectorizer import LinearClassifier
from polyseme.encoder.folder import SHIPPED, find_model
from polyseme.errors import InputError, PolysemeError, ResourceError
from polyseme.knowledge.table_file import opened_table, write_table
from polyseme.lexicon import wordnet
from polyseme.lexicon.tables import Columns
from polyseme.methods import METHODS, Method, find_method
from polyseme.methods.saved import check_free
from polyseme.methods.traits import describe
from polyseme.resources.atomic import atomic_path
from polyseme.tagger.digests import method_digest

FORMAT = 1
_SETTINGS = "classifier.json"
_WEIGHTS = "weights.npz"
_KINDS = {
    kind.__name__: kind for kind in (ConceptClassifier, GenerativeClassifier, LinearClassifier)
}


def save_classifier(classifier: TextClassifier, folder: str | Path) -> None:
    check_free(folder)
    settings = classifier.get_params()
    del settings["cache"], settings["threads"]  # These are for whoever loads it to choose.
    model = find_model(classifier.model)
    settings["model"] = model.name if model.parent == SHIPPED else str(model)
    settings["mapping"] = _written(classifier.mapping)
    if "label_names" in settings:  # Descriptions have done their work, and JSON would mangle keys.
        settings["label_names"] = bool(settings["label_names"])
    facts = {
        "format": FORMAT,
        "kind": type(classifier).__name__,
        "settings": settings,
        "model_digest": classifier.model_digest_,
        "classes": classifier.classes_.tolist(),
    }
    with atomic_path(folder) as draft:
        draft.mkdir()
        (draft / _SETTINGS).write_text(json.dumps(facts, indent=2, default=int) + "\n", "ascii")
        write_table(draft / _WEIGHTS, FORMAT, wordnet(), dict(_arrays(classifier.learned_, "")))


def load_classifier(
    folder: str | Path, *, cache: bool | str | Path = True, threads: int | None = None
) -> TextClassifier:
    """The classifier that `save` or ``polyseme classify train`` wrote."""
    path = Path(folder, _SETTINGS)
    try:
        facts = json.loads(path.read_bytes())
        if (version := facts["format"]) != FORMAT:
            raise ResourceError(f"{path} is in format {version}, and this Polyseme reads {FORMAT}")
        classifier = _KINDS[facts["kind"]](**facts["settings"], cache=cache, threads=threads)
        classifier.classes_ = np.array(list(facts["classes"]))
        classifier.model_digest_ = facts["model_digest"]
    except OSError as error:
        raise ResourceError(f"{folder} holds no classifier: {path}: {error.strerror}") from error
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise ResourceError(f"{path} is damaged: {error!r}") from error
    with opened_table(Path(folder, _WEIGHTS), FORMAT, wordnet()) as arrays:
        classifier.learned_ = _restored(classifier.learned_type, arrays, "")
        classifier.predict_proba([""])  # Fails here if the two files do not belong together.
    return classifier


def _written(mapping: Mapping) -> str:
    """The mapping as text that finds it again from any working folder."""
    written = describe(mapping)
    if not isinstance(mapping, Method):
        named = isinstance(mapping, str) and written.partition(",")[0] in METHODS
        return written if named else str(Path(mapping).absolute())
    try:
        if method_digest(find_method(written)) == method_digest(mapping):
            return written
    except PolysemeError:
        pass
    raise InputError("this mapping cannot be saved by name; save it, and give its folder instead")


def _arrays(value: Any, name: str) -> Iterator[tuple[str, Any]]:
    if isinstance(value, tuple):
        for field, part in value._asdict().items():  # type: ignore[attr-defined]
            yield from _arrays(part, f"{name}.{field}")
    else:
        yield name, _narrowed(value)


def _narrowed(value: Any) -> Any:
    """Half precision where that loses nothing, since zlib is very slow on the padded values."""
    if isinstance(value, np.ndarray) and value.dtype == np.float32:
        with np.errstate(over="ignore", under="ignore"):
            half = value.astype(np.float16)
        if np.array_equal(half, value):
            return half
    return value


def _restored(kind: Any, arrays: Columns, name: str) -> Any:
    if hasattr(kind, "_fields"):
        parts = get_type_hints(kind).items()
        return kind(*(_restored(part, arrays, f"{name}.{field}") for field, part in parts))
    value = arrays[name]
    if kind in (int, float):
        return kind(value)
    return value.astype(np.float32) if value.dtype == np.float16 else value
