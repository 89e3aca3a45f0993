"""The table of commands, and what happens when one fails."""

import logging
import os
import signal
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from polyseme.corpora.writers.columns import one_line
from polyseme.errors import PolysemeError

COMMANDS = (
    "tag", "choose", "lookup", "similarity", "convert", "about", "expand", "statistics",
    "induce", "signatures", "classify", "figurative", "serve",
    "eval", "train", "data",
)  # fmt: skip
"""Each is a function, or a group of commands, in the module of the same name."""

_BAD_INPUT = 2
_SIGNAL_BASE = 128


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, by default the process's own, and return its exit status."""
    if arguments is None:
        arguments = sys.argv[1:]
        if sys.stderr and sys.stderr.isatty():
            logging.getLogger("polyseme").setLevel(logging.INFO)
            logging.getLogger("polyseme").addHandler(logging.StreamHandler())
        warnings.formatwarning = lambda message, *_, **__: f"polyseme: {one_line(str(message))}\n"
        signal.signal(signal.SIGTERM, _unwind)
    try:
        app = _build_app(arguments)
        status = app(list(arguments) or ["--help"], prog_name="polyseme", standalone_mode=False)
    except typer.TyperException as error:
        return _fail(error.format_message())
    except (PolysemeError, OSError) as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return _SIGNAL_BASE + signal.SIGINT
    finally:
        _drop_unwritable_output()
    return status if isinstance(status, int) else 0


def _unwind(number: int, _frame: object) -> None:
    """Exit in a way that removes an unfinished output file."""
    signal.signal(number, signal.SIG_IGN)  # `timeout` sends it twice.
    sys.exit(_SIGNAL_BASE + number)


def _build_app(arguments: Sequence[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False, context_settings={"help_option_names": ["-h", "--help"]}
    )
    app.callback()(_root)
    # Loading only the command that was asked for keeps start-up short.
    for name in [first for first in arguments[:1] if first in COMMANDS] or COMMANDS:
        command = getattr(import_module(f"polyseme.cli.{name}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"polyseme {version('polyseme')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Say what each word of a text means."""


def _drop_unwritable_output() -> None:
    """Stop Python from trying the same bytes again as it exits, and complaining."""
    try:
        if sys.stdout is not None:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str) -> int:
    typer.echo(f"polyseme: {one_line(message)}", err=True)
    return _BAD_INPUT
