"""The routes under ``/api``."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.routing import APIRoute
from starlette.requests import ClientDisconnect

import polyseme
from polyseme.corpora.questions import Question
from polyseme.corpora.writers.choices import render_choices
from polyseme.errors import InputError
from polyseme.knowledge.descriptions import describe_match, describe_query
from polyseme.lexicon import MEASURES, RELATIONS
from polyseme.text.passage import Passage
from polyseme.web import answers, questions
from polyseme.web.lanes import MEDIUM, SHORT, Lanes
from polyseme.web.questions import MAX_TERM, MAX_WITH_ALTERNATIVES, InputText, Pos, Term
from polyseme.web.responses import compact, json_response
from polyseme.web.settings import Settings
from polyseme.web.tagging import Options, Tagging

# Even an empty text costs as much as a few characters do.
_SIZE_OF_A_TEXT = 4
_TERM = "A word or phrase, sense key or synset id."


class _DirectRoute(APIRoute):
    """Hands a sound body straight to its function, and leaves FastAPI to explain any other.

    FastAPI's general handling of arguments takes a tenth as long as tagging a sentence.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        general, question = super().get_route_handler(), self.endpoint.__annotations__["asked"]

        async def handle(request: Request) -> Response:
            try:
                asked = question.model_validate(await request.json())
            except (ValueError, RecursionError, ClientDisconnect):
                return await general(request)
            answer: Response = await self.endpoint(asked, request)
            return answer

        return handle


def tagging_routes(tagging: Tagging, lanes: Lanes) -> APIRouter:
    router = APIRouter(prefix="/api", route_class=_DirectRoute)
    tagger = tagging.tagger

    async def tagged(passages: list[Passage], asked: questions.TagOptions, request: Request) -> str:
        characters = sum(len(passage.text) for passage in passages)
        if asked.alternatives and characters > MAX_WITH_ALTERNATIVES:
            limit = f"{MAX_WITH_ALTERNATIVES:,} characters"
            raise HTTPException(413, f"alternatives are for up to {limit}; send the text in parts")
        options = Options(
            tagging.default if asked.method is None else asked.method,
            tagger.min_confidence if asked.min_confidence is None else asked.min_confidence,
            tagger.coarse if asked.coarse is None else asked.coarse,
            asked.explain,
            asked.alternatives,
        )
        size = characters + _SIZE_OF_A_TEXT * len(passages)
        if options.method != tagging.default:  # Its first use may take seconds.
            size += SHORT
        work = tagging.work(options, size <= SHORT)
        return await lanes.run(work, passages, size, lambda: _hang_up(request))

    @router.post("/tag", response_model=answers.Document)
    async def tag(asked: questions.TagQuestion, request: Request) -> Response:
        """Tag each word of a text with its sense. The answer is a line of `tag -f jsonl`."""
        return json_response(await tagged([_passage(asked, 1)], asked, request))

    @router.post("/tag/batch", response_model=answers.Batch)
    async def tag_batch(asked: questions.BatchQuestion, request: Request) -> Response:
        """Tag many texts, each on its own."""
        passages = [_passage(text, number) for number, text in enumerate(asked.texts, 1)]
        return json_response(f'{{"documents":[{await tagged(passages, asked, request)}]}}')

    @router.post("/choose", response_model=answers.Choice)
    async def choose(asked: questions.ChooseQuestion, request: Request) -> Response:
        """Choose among your own definitions of a word, as `choose -f jsonl` does."""
        if asked.end - asked.start > MAX_TERM:
            raise InputError(f"the word from start to end may have {MAX_TERM} characters")
        id = 1 if asked.id is None else asked.id
        question = Question(id, asked.text, (asked.start, asked.end), tuple(asked.definitions))

        def answer() -> str:
            choice = tagger.choose(question.text, question.span, question.definitions)
            return "".join(
                render_choices([(question, choice.index, choice.probabilities)], "jsonl")
            )

        # Only the text near the word is read, but each definition is.
        size = min(len(asked.text), SHORT) + sum(
            _SIZE_OF_A_TEXT + len(d) for d in asked.definitions
        )
        return await _alone(lanes, answer, size, request)

    return router


def lexicon_routes(tagging: Tagging, lanes: Lanes, settings: Settings) -> APIRouter:
    router = APIRouter(prefix="/api")
    lexicon, version = tagging.tagger.lexicon, polyseme.__version__

    @router.get("/lookup", response_model=answers.Lookup)
    async def lookup(
        request: Request,
        query: Annotated[Term, Query(description=_TERM, examples=["bank"])],
        pos: Pos | None = None,
        relation: Annotated[
            list[str] | None, Query(max_length=len(RELATIONS), description="Only these.")
        ] = None,
        depth: Annotated[int, Query(ge=0, le=20, description="Steps to follow a relation.")] = 1,
    ) -> Response:
        """Give the senses of a word with their relations, as `lookup --json` does."""

        def answer() -> str:
            return compact(describe_query(lexicon, query, pos, relation, depth))

        # A few steps can reach most of the lexicon.
        return await _alone(lanes, answer, SHORT if depth <= 1 else MEDIUM * (depth - 1), request)

    @router.get("/similarity", response_model=answers.Similarity)
    async def similarity(
        request: Request,
        a: Annotated[Term, Query(description=_TERM, examples=["dog"])],
        b: Annotated[Term, Query(description=_TERM, examples=["cat"])],
        measure: Annotated[
            list[str] | None,
            Query(max_length=len(MEASURES), description=f"{', '.join(MEASURES)}. All by default."),
        ] = None,
        pos: Pos | None = None,
        explain: Annotated[bool, Query(description="Add what they share, and don't.")] = False,
    ) -> Response:
        """Compare two words or senses, as `similarity --json` does."""

        def answer() -> str:
            return compact(describe_match(lexicon, a, b, measure, pos, explain))

        return await _alone(lanes, answer, MEDIUM if explain else SHORT, request)

    @router.get("/server")
    async def server() -> answers.Offer:
        """List the methods that a request may name."""
        return answers.Offer(
            version=version,
            lexicon=lexicon.name,
            language=lexicon.language,
            methods=list(tagging.methods),
            max_body=settings.max_body,
        )

    @router.get("/health")
    async def health() -> answers.Health:
        """Say that the server is up. It needs no token, and never waits in a queue."""
        return answers.Health(status="ok", queued=lanes.held)

    return router


def _passage(given: str | InputText, position: int) -> Passage:
    if isinstance(given, str):
        return Passage(given, position)
    return Passage(given.text, position if given.id is None else given.id)


async def _alone(lanes: Lanes, answer: Callable[[], str], size: int, request: Request) -> Response:
    written = await lanes.run(lambda *_: [answer()], None, size, lambda: _hang_up(request))
    return json_response(written)


async def _hang_up(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
