"""The HTTP API and its page. They need the ``web`` extra."""

from polyseme.extras import require

require("fastapi", "web")
require("uvicorn", "web")

from polyseme.web.app import create_app  # noqa: E402
from polyseme.web.settings import Settings  # noqa: E402

__all__ = ["Settings", "create_app"]
