"""The application: its routes, its page, and how errors become answers."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

import polyseme
from polyseme.encoder.session import default_threads
from polyseme.errors import InputError, NotFoundError
from polyseme.methods import Method
from polyseme.tagger import Tagger
from polyseme.web.answers import Refusal
from polyseme.web.api import lexicon_routes, tagging_routes
from polyseme.web.guard import Guard
from polyseme.web.lanes import Lanes
from polyseme.web.responses import refusal
from polyseme.web.settings import Settings
from polyseme.web.tagging import Tagging

_STATIC = Path(__file__).with_name("static")
_PAGES = {"index.html": "/", "reference.html": "/docs"}
# The system's own table of types can be wrong, and then browsers refuse the scripts.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
# Pydantic puts the type that it tried into the path of a field that may have several.
_UNION_MEMBER = re.compile(r"(str|int|InputText)$|\w+-")
_REFUSALS = {
    400: "The Host header is wrong, or the body cannot be read",
    401: "The token is missing or wrong",
    403: "The request comes from another site's page",
    404: "There is no such word, sense, relation or measure",
    408: "The body took too long to arrive",
    413: "The body is too large",
    415: "The body is not declared as JSON",
    422: "A field is missing or wrong",
    503: "The queue is full",
}


def create_app(
    tagger: Tagger | None = None,
    methods: Iterable[str | Method] = (),
    settings: Settings | None = None,
) -> FastAPI:
    """An ASGI application that is ready to answer.

    Args:
        tagger: Gives the model, the default method and the default options.
        methods: Others to offer, besides those that need no corpus or training.
        settings: The token, the host names and the limits.
    """
    tagger, settings = tagger or Tagger(), settings or Settings()
    tagging = Tagging(tagger, methods)
    lanes = Lanes(tagger.threads or default_threads(), settings.max_queue)
    app = FastAPI(
        title="Polyseme",
        version=polyseme.__version__,
        description="Says what each word of a text means. Offsets count code points.",
        # FastAPI's own viewers load their scripts from another site.
        docs_url=None,
        redoc_url=None,
        responses={code: {"model": Refusal, "description": s} for code, s in _REFUSALS.items()},
        generate_unique_id_function=lambda route: route.name,
    )
    app.include_router(tagging_routes(tagging, lanes))
    app.include_router(lexicon_routes(tagging, lanes, settings))
    for file in sorted(_STATIC.iterdir()):
        if file.suffix in _MEDIA_TYPES:
            _add_file(app, file)
    for kind in HTTPException, RequestValidationError, InputError, NotFoundError, Exception:
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(Guard, settings=settings)
    _complete(app.openapi(), list(tagging.methods), settings)
    return app


def _add_file(app: FastAPI, file: Path) -> None:
    content = file.read_bytes()

    async def send(_: Request) -> Response:
        return Response(content, media_type=_MEDIA_TYPES[file.suffix])

    app.add_route(_PAGES.get(file.name, f"/static/{file.name}"), send, include_in_schema=False)


async def _refuse(_: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            return refusal(error.status_code, error.detail, error.headers)
        case RequestValidationError():
            return refusal(422, _first_problem(error))
        case InputError() | NotFoundError():
            return refusal(422 if isinstance(error, InputError) else 404, str(error))
    return refusal(500, "the server failed; its log has the cause")


def _first_problem(error: RequestValidationError) -> str:
    """FastAPI's own answer repeats the input, which may be huge or not fit for JSON."""
    problem = max(error.errors(), key=lambda each: len(each["loc"]))
    source, *place = problem["loc"]
    if problem["type"] == "json_invalid":
        return f"the body is not JSON: {problem['ctx']['error']} (character {place[0] + 1})"
    fields = [part for part in map(str, place) if not _UNION_MEMBER.match(part)]
    return f"{'.'.join(fields) or source}: {problem['msg'].removeprefix('Value error, ')}"


def _complete(schema: dict[str, Any], methods: list[str], settings: Settings) -> None:
    """Add to the OpenAPI description what depends on how the server was started."""
    components = schema["components"]
    for name in "TagQuestion", "BatchQuestion":
        components["schemas"][name]["properties"]["method"]["anyOf"][0]["enum"] = methods
    if settings.token is not None:
        components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        schema["security"] = [{"token": []}]
        schema["paths"]["/api/health"]["get"]["security"] = []
