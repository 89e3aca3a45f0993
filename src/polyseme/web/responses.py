"""JSON answers. They are ASCII, so that no text in them can fail to encode."""

import json
from collections.abc import Mapping

from starlette.responses import Response


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def json_response(written: str) -> Response:
    return Response(written, media_type="application/json")


def refusal(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    return Response(compact({"detail": detail}), status, headers, "application/json")
