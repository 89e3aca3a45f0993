"""Where downloads and derived files are kept."""

import os
from pathlib import Path

import platformdirs


def cache_dir() -> Path:
    """Return ``POLYSEME_CACHE``, or else the user's cache folder. It may not exist yet."""
    override = os.environ.get("POLYSEME_CACHE")
    return Path(override).expanduser() if override else platformdirs.user_cache_path("polyseme")
