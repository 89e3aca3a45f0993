"""Opening a port, and answering on it."""

import socket
from ipaddress import ip_address

import uvicorn
from starlette.types import ASGIApp

from polyseme.errors import InputError, ResourceError
from polyseme.web.settings import Settings

_SPARE_CONNECTIONS = 512
_SECONDS_TO_FINISH = 3
# Longer than clients keep an idle connection, so that none sends on one that is just closing.
_IDLE_SECONDS = 75


def listen(host: str, port: int, settings: Settings) -> socket.socket:
    """A listening socket. Port 0 takes any free one."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise InputError(f"{host!r} is no address or known host name") from error
    family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
    if settings.token is None and not ip_address(address[0]).is_loopback:
        raise InputError(f"other machines can reach {host}, so set a token in POLYSEME_TOKEN")
    try:
        listener = socket.create_server(address, family=family)
    except OSError as error:
        raise ResourceError(f"cannot listen on port {port}: {error.strerror}") from error
    # Otherwise each answer's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def server_for(app: ASGIApp, settings: Settings) -> uvicorn.Server:
    """Call its ``run([listener])``. It logs only faults, since an address can hold users' words."""
    config = uvicorn.Config(
        app,
        ws="none",
        lifespan="off",
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        limit_concurrency=2 * settings.max_queue + _SPARE_CONNECTIONS,
        timeout_keep_alive=_IDLE_SECONDS,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    return uvicorn.Server(config)
