"""What a request must pass before its body is read, and the headers of every answer."""

import asyncio
import re
from hmac import compare_digest
from ipaddress import ip_address

from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from polyseme.web.responses import refusal
from polyseme.web.settings import Settings

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::[0-9]{1,5})?", re.ASCII)
_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-store"),
]


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings
        self._names = {name.lower() for name in settings.hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        answer = self._app
        try:
            self._check(scope)
        except HTTPException as error:
            answer = refusal(error.status_code, error.detail, error.headers)
        return await answer(scope, self._limited(receive), send_with_headers)

    def _check(self, scope: Scope) -> None:
        headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        host = headers.get("host", "").lower()
        if not self._is_own(_name_of(host)):
            raise HTTPException(400, "the Host header does not name this server; see --allow-host")
        if length := headers.get("content-length"):
            self._check_size(int(length))
        path = scope["path"].removeprefix(scope.get("root_path", ""))
        if not path.startswith("/api/") or path == "/api/health":
            return
        if self._from_another_site(headers, host):
            raise HTTPException(403, "another site's pages may not use this server")
        if not self._has_token(headers.get("authorization", "")):
            message = "this server wants its token, as 'Authorization: Bearer TOKEN'"
            raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
        kind = headers.get("content-type", "").partition(";")[0].strip().lower()
        if scope["method"] == "POST" and kind != "application/json":
            raise HTTPException(415, "send JSON, with 'Content-Type: application/json'")

    def _is_own(self, name: str) -> bool:
        """Anyone can point a name of their own at this machine, but not an address."""
        if name in ("127.0.0.1", "localhost") or name in self._names:
            return True
        try:
            return ip_address(name).is_loopback or self._settings.token is not None
        except ValueError:
            return False

    def _from_another_site(self, headers: dict[str, str], host: str) -> bool:
        if headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            return True
        origin = headers.get("origin", host).lower().rpartition("://")[2]
        # A proxy may have replaced the Host, but the Origin is still its public name.
        return origin != host and _name_of(origin) not in self._names

    def _has_token(self, authorization: str) -> bool:
        if self._settings.token is None:
            return True
        scheme, _, given = authorization.partition(" ")
        matches = compare_digest(given.strip().encode(), self._settings.token.encode())
        return matches and scheme.lower() == "bearer"

    def _check_size(self, size: int) -> None:
        if size > (most := self._settings.max_body):
            raise HTTPException(413, f"a body may have {most:,} bytes; send the text in parts")

    def _limited(self, receive: Receive) -> Receive:
        """A body may come without its length, or never end."""
        deadline: float | None = asyncio.get_running_loop().time() + self._settings.body_seconds
        size = 0

        async def receive_within_limits() -> Message:
            nonlocal deadline, size
            try:
                async with asyncio.timeout_at(deadline):
                    message = await receive()
            except TimeoutError:
                problem = "the body took too long to arrive"
                raise HTTPException(408, problem, {"Connection": "close"}) from None
            size += len(message.get("body", b""))
            self._check_size(size)
            if not message.get("more_body"):
                deadline = None
            return message

        return receive_within_limits


def _name_of(host: str) -> str:
    """Without its port or brackets, and empty if it is malformed."""
    match = _HOST.fullmatch(host)
    return (match[1] or match[2]) if match else ""
