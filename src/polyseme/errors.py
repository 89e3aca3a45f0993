"""The exceptions that Polyseme raises."""


class PolysemeError(Exception):
    """Base class of every error that the library raises."""


class InputError(PolysemeError, ValueError):
    """A text, file or argument cannot be used as given."""


class NotFoundError(PolysemeError, LookupError):
    """A sense, synset, method, model or corpus of that name does not exist."""


class ResourceError(PolysemeError):
    """Data or a model could not be fetched, read or stored."""


class MissingExtraError(PolysemeError, ImportError):
    """A feature needs an optional dependency that is not installed."""

    def __init__(self, extra: str) -> None:
        super().__init__(extra)
        self.extra = extra

    def __str__(self) -> str:
        return f'this needs the {self.extra} extra; in a clone, run: pip install ".[{self.extra}]"'
