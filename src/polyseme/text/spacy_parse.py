"""Parses from spaCy's small English model."""

from collections.abc import Iterable
from functools import cache
from threading import Lock
from typing import Any

from polyseme.errors import ResourceError
from polyseme.extras import require
from polyseme.text.dependencies import normalised
from polyseme.text.parse import Node, Parse

MODEL = "en_core_web_sm"
# spaCy refuses very long texts, and its tokenizer slows sharply on long runs of punctuation.
_LONGEST_PIECE = 2_000
_LOCK = Lock()


def spacy_parse(text: str, sentences: Iterable[tuple[int, int]]) -> Parse:
    """Parse these spans of the text. One of over 2,000 characters is parsed in pieces."""
    pieces = [
        # spaCy cannot encode a lone surrogate, and "?" is as long.
        (start, text[start : min(start + _LONGEST_PIECE, end)].encode(errors="replace").decode())
        for first, end in sentences
        for start in range(first, end, _LONGEST_PIECE)
    ]
    nodes: list[Node] = []
    with _LOCK:
        parsed = _pipeline().pipe(" ".join(piece.split()) for _, piece in pieces)
        for (start, piece), tokens in zip(pieces, parsed, strict=True):
            nodes += normalised(_nodes(tokens, piece, start), len(nodes))
    return Parse(nodes)


def _nodes(tokens: Any, piece: str, offset: int) -> Iterable[Node]:
    end = 0
    for token in tokens:
        start = piece.index(token.text, end)
        end = start + len(token.text)
        head = None if token.head.i == token.i else token.head.i
        word = token.text, token.lemma_, token.pos_
        yield Node(offset + start, offset + end, *word, head, token.dep_.lower())


@cache
def _pipeline() -> Any:
    spacy = require("spacy", "syntax")
    try:
        return spacy.load(MODEL, exclude=["ner", "senter"])
    except OSError as error:
        raise ResourceError(
            f"spaCy has no English model; run: python -m spacy download {MODEL}"
        ) from error
