"""Importing a heavy dependency that the user may not have installed."""

from importlib import import_module
from typing import Any

from polyseme.errors import MissingExtraError


def require(module: str, extra: str) -> Any:
    """The module, or an error with the command that installs the extra."""
    try:
        return import_module(module)
    except ImportError as error:
        raise MissingExtraError(extra) from error
