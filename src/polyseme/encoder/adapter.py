"""Models that ship as a low-rank change to a public encoder."""

import hashlib
import logging
import os
import shutil
from pathlib import Path

from polyseme.encoder.folder import ADAPTER, GRAPH, TOKENIZER, Settings
from polyseme.errors import ResourceError
from polyseme.resources.atomic import atomic_path, writing
from polyseme.resources.cache import cache_dir

_log = logging.getLogger("polyseme")
_GRAPH_VERSION = 1
"""Raise this when `write_graph` changes, so that cached graphs are made again."""


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def encoder_folder(model: Path, settings: Settings) -> Path:
    """Where a model's graph and tokenizer are, after making them if it has only an adapter."""
    if not (model / ADAPTER).exists():
        return model
    merged = cache_dir() / "models" / f"{sha256(model / ADAPTER)[:16]}-{_GRAPH_VERSION}"
    if not merged.exists():
        from filelock import FileLock

        _log.info("Preparing %s for its first use, in %s", settings.base, merged)
        with writing(merged):
            merged.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{merged}.lock"):
                if not merged.exists():
                    _merge(model, settings, merged)
    return merged


def _merge(model: Path, settings: Settings, merged: Path) -> None:
    import numpy as np
    from safetensors.numpy import load_file

    from polyseme.encoder.base import base_folder, read_base
    from polyseme.encoder.graph import write_graph

    named = os.environ.get("POLYSEME_BASE")
    if named and not Path(named).is_dir():
        raise ResourceError(f"POLYSEME_BASE is {named}, which is not a folder")
    base = base_folder(named or settings.base, settings.revision)
    if sha256(base / "model.safetensors") != settings.base_sha256:
        raise ResourceError(f"{base} does not hold the {settings.base} that this model adapts")
    shape, weights = read_base(base)
    adapter = {name: value.astype(np.float32) for name, value in load_file(model / ADAPTER).items()}
    for name in [name for name in adapter if f"{name}.scale" in adapter]:
        adapter[name] *= adapter.pop(f"{name}.scale")[:, None]
    for matrix in [name.removesuffix(".up") for name in adapter if name.endswith(".up")]:
        change = adapter.pop(f"{matrix}.up").T @ adapter.pop(f"{matrix}.down")
        weights[f"{matrix}.weight"] = weights[f"{matrix}.weight"] + change
    with atomic_path(merged) as draft:
        draft.mkdir()
        write_graph(shape, weights | adapter, draft / GRAPH)
        shutil.copyfile(base / TOKENIZER, draft / TOKENIZER)
