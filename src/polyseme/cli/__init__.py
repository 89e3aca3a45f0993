"""The ``polyseme`` command."""

from polyseme.cli.app import main

__all__ = ["main"]
