"""Where a run keeps what it would be slow to make again."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from polyseme.resources.atomic import atomic_path, writing
from polyseme.resources.cache import cache_dir


def training_cache() -> Path:
    folder = cache_dir() / "training"
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def remembered(name: str, compute: Callable[[], NDArray[np.floating]]) -> NDArray[np.float16]:
    """An array that is computed once, and kept at half precision."""
    path = training_cache() / f"{name}.npy"
    if not path.exists():
        values = compute().astype(np.float16)
        with atomic_path(path) as draft:
            np.save(draft, values)
    stored: NDArray[np.float16] = np.load(path)
    return stored
