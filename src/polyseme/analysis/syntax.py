"""A context's dependency parse, lined up with its words."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.context import Context
from polyseme.corpora.tagsets import UNIVERSAL_TAGS
from polyseme.errors import InputError
from polyseme.lexicon import POS
from polyseme.text.parse import Node, Parse, Triple
from polyseme.text.spacy_parse import spacy_parse
from polyseme.text.tokens import TOKEN
from polyseme.text.word_order import word_order_parse

Parser = Literal["word-order", "spacy"]
"""What parses input that has no parse. Word order gives only verbs' subjects and objects."""


@dataclass(frozen=True)
class Syntax:
    parse: Parse
    words: NDArray[np.intp]
    """Each node's place in `context.words`, or -1. A phrase's nodes all have the same."""
    nodes: NDArray[np.intp]
    """Each word's node, or -1. A phrase's is the one that heads it."""

    @cached_property
    def triples(self) -> list[Triple]:
        """The parse's, as places in `context.words`. A pronoun or a name is no word: None."""
        words = {node: word for node, word in enumerate(self.words.tolist()) if word >= 0}

        def place(node: int | None, verb: int) -> int | None:
            word = None if node is None else words.get(node)
            return None if word == words[verb] else word  # As in "take place".

        return [
            Triple(words[verb], place(subject, verb), place(thing, verb), passive)
            for verb, subject, thing, passive in self.parse.triples
            if verb in words
        ]


def check_parser(parser: str) -> None:
    if parser not in get_args(Parser):
        raise InputError(f"parser is one of {', '.join(get_args(Parser))}, not {parser!r}")


def syntax_of(context: Context, parser: Parser = "word-order") -> Syntax:
    """By the input's own parse if it has one, and otherwise by `parser`."""
    check_parser(parser)
    if context.passage.parse:
        parse = context.passage.parse.within(context.start, context.end)
    elif parser == "spacy":
        parse = spacy_parse(context.passage.text, _sentences(context))
    else:
        parse = word_order_parse(_tagged_tokens(context))
    starts, ends = context.words.spans[:, :2].T
    spans = np.array([node[:2] for node in parse.nodes], np.intp).reshape(-1, 2)
    words = starts.searchsorted(spans[:, 1]) - 1
    words[spans[:, 0] >= np.append(ends, 0)[words]] = -1
    nodes = np.full(len(starts), -1, np.intp)
    places = words.tolist()
    for at, (node, word) in enumerate(zip(parse.nodes, places, strict=True)):
        if word >= 0 and (node.head is None or places[node.head] != word):
            nodes[word] = at if nodes[word] < 0 or node.tag == "NOUN" else nodes[word]
    return Syntax(parse, words, nodes)


def _sentences(context: Context) -> Iterator[tuple[int, int]]:
    return pairwise([*context.sentence_starts.tolist(), context.end])


def _tagged_tokens(context: Context) -> Iterator[Node]:
    """Each word or name whole, the tokens between them, and an empty one at a sentence's start."""
    text, lexicon = context.passage.text, context.lexicon
    tags = [UNIVERSAL_TAGS[POS[pos]] for pos in lexicon.arrays.entry_pos[context.entries].tolist()]
    rows = zip(context.words.spans[:, :2].tolist(), context.entries.tolist(), tags, strict=True)
    known = [Node(a, b, text[a:b], lexicon.entry_lemma(entry), tag) for (a, b), entry, tag in rows]
    known += (Node(name.start, name.end, name.text, name.text, "PROPN") for name in context.names)
    known += (Node(at, at, "", "", "PUNCT") for at in context.sentence_starts[1:].tolist())
    reached = context.start
    for node in sorted(known):
        if node.start >= reached:
            yield from _other_tokens(text, reached, node.start)
            yield node
            reached = node.end
    yield from _other_tokens(text, reached, context.end)


def _other_tokens(text: str, start: int, end: int) -> Iterator[Node]:
    for token in TOKEN.finditer(text, start, end):
        form = token[0]
        tag = "NUM" if form[0].isdigit() else "PROPN" if form.istitle() else "X"
        yield Node(*token.span(), form, form.lower(), tag)
