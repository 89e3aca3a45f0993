"""Who may use the server, and how much they may ask of it."""

import re
from dataclasses import dataclass, field

from polyseme.errors import InputError

_TOKEN = re.compile(r"[!-~]{16,}")
_HOST_NAME = re.compile(r"[\w.-]+", re.ASCII)


@dataclass(frozen=True, kw_only=True)
class Settings:
    token: str | None = field(default=None, repr=False)
    """If set, the API wants it in ``Authorization: Bearer``."""
    hosts: tuple[str, ...] = ()
    """The names that the Host header may have, besides ``localhost``."""
    max_body: int = 2_000_000
    """In bytes."""
    max_queue: int = 256
    """How many requests a lane holds, waiting or running."""
    body_seconds: float = 30
    """How long a client may take to send its body."""

    def __post_init__(self) -> None:
        if self.token is not None and not _TOKEN.fullmatch(self.token):
            raise InputError("a token is 16 or more ASCII characters, without spaces")
        for host in self.hosts:
            if not _HOST_NAME.fullmatch(host):
                raise InputError(f"{host!r} is no host name; give one without a scheme or port")
        if self.max_body < 1 or self.max_queue < 1:
            raise InputError("the limits on a body and on the queue must be at least 1")
