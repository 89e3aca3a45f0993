"""A context as a row of units: each word or name whole, and the tokens between them."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from polyseme.analysis.context import Context
from polyseme.figurative.classes import Class, classes_in
from polyseme.lexicon import Sense
from polyseme.text.document import WordTable
from polyseme.text.parse import Node
from polyseme.text.tokens import starts_sentence
from polyseme.text.word_order import letter_of

_TAGS = "NOUN", "VERB", "ADJ", "ADV"
_QUOTES = frozenset(['"', "“", "”", "`", "‘", "``", "''"])
_BEFORE_SPEECH = _QUOTES | {":", "'", "-", "–", "—", "--", "*", "•"}
# The tagger reads these as adverbs or adjectives, and the word-order rules leave them out.
_MORE_LETTERS = dict.fromkeys(
    """
    above after along alongside amid around before behind below beneath beside beyond despite
    inside outside past throughout underneath unlike until via
    """.split(),  # noqa: SIM905
    "q",
) | {"like": "l", "as": "a", "out": "R"}
_NAMED = frozenset(
    [Class.PLACE, Class.INSTITUTION, Class.PEOPLE, Class.PUBLICATION, Class.ARTIFACT, Class.VEHICLE]
)
_LONGEST_ACRONYM = 3
_NOT_ACRONYMS = frozenset(["OK", "NO", "NOT", "ALL", "YOU", "AND", "THE", "IS", "SO", "DO", "ME"])


class Units(NamedTuple):
    nodes: list[Node]
    letters: str
    """As in `polyseme.text.word_order`, with "l" for "like" and "a" for "as"."""
    rows: list[int]
    """Each unit's place among the tagged words, or -1."""
    tokens: list[tuple[int, int]]
    """Each unit's first and last token."""
    sentences: list[int]
    """The first unit of each sentence."""


def units_of(
    context: Context, table: WordTable, forms: list[str], spans: list[tuple[int, int]]
) -> Units:
    text = context.passage.text
    tagged = _tagged(context, table, [start for start, _ in spans])
    nodes: list[Node] = []
    letters: list[str] = []
    rows: list[int] = []
    tokens: list[tuple[int, int]] = []
    sentences = [0]
    last = -1
    for first, form in enumerate(forms):
        if first <= last:
            continue
        start = spans[first][0]
        may_open = first and (not forms[first - 1].isalnum() or start - spans[first - 1][1] > 1)
        if may_open and starts_sentence(text, forms, spans, first):
            nodes.append(Node(start, start, "", "", "PUNCT"))
            letters.append(".")
            rows.append(-1)
            tokens.append((first - 1, first - 1))
            sentences.append(len(nodes))
        if form in _QUOTES:
            continue
        last, row, tag, always_capital = tagged.get(first) or (first, -1, "X", False)
        is_proper = tag == "PROPN"
        end = spans[last][1]
        written = text[start:end]
        lower, tag, letter = _described(written, tag)
        node = Node(start, end, written, lower, tag)
        if form[0].isupper() and not is_proper and not always_capital:
            # A capital inside a sentence makes a name of any word: "Sun", "General Motors".
            inside = len(nodes) > sentences[-1] and forms[first - 1] not in _BEFORE_SPEECH
            is_proper = (inside and letter in "NA.") or _is_acronym(forms, first)
        if is_proper and (letter in "NA." or form.isupper()) and form != "I":
            letter, node = "N", node._replace(tag="PROPN")
            if nodes and nodes[-1].tag == "PROPN" and "\n" not in text[nodes[-1].end : start]:
                start = nodes[-1].start
                nodes[-1] = Node(start, end, text[start:end], text[start:end].lower(), "PROPN")
                rows[-1], tokens[-1] = -1, (tokens[-1][0], last)
                continue
        nodes.append(node)
        letters.append(letter)
        rows.append(row)
        tokens.append((first, last))
    joined = "".join(letters).replace("qd", "pd").replace("qN", "pN").replace("q", "R")
    return Units(nodes, joined, rows, tokens, sentences)


@lru_cache(16_384)
def _described(written: str, tag: str) -> tuple[str, str, str]:
    """A unit's lower case, tag and letter."""
    node = Node(0, 0, written, written.lower(), "NUM" if written[0].isdigit() else tag)
    letter = letter_of(node)
    return (
        node.lemma,
        node.tag,
        _MORE_LETTERS.get(node.lemma, letter) if letter in "AR." else letter,
    )


def _is_acronym(forms: list[str], at: int) -> bool:
    """Whether a token is in capitals among others that are not, and is no shouted word."""
    form, around = forms[at], forms[max(0, at - 1) : at + 2]
    is_short = 1 < len(form) <= _LONGEST_ACRONYM and form not in _NOT_ACRONYMS
    return is_short and form.isupper() and sum(map(str.isupper, around)) == 1


def _tagged(
    context: Context, table: WordTable, token_starts: list[int]
) -> dict[int, tuple[int, int, str, bool]]:
    """By its first token, each word's or name's last token, row, tag, and if it needs a capital."""
    arrays, best = context.lexicon.arrays, table.senses[table.bounds[:-1]]
    starts = np.array(token_starts)
    firsts, stops = starts.searchsorted(table.spans[:, :2]).T.tolist()
    parts = arrays.synset_pos[arrays.sense_synset[best]].tolist()
    classes = classes_in(context.lexicon).of_sense[best].tolist()
    columns = zip(firsts, stops, parts, arrays.sense_case[best].tolist(), classes, strict=True)
    tagged = {}
    for row, (first, stop, pos, capital, noun_class) in enumerate(columns):
        is_name = capital and (noun_class in _NAMED or _is_brand(table, best[row], noun_class))
        tag = "PROPN" if is_name else _TAGS[pos]
        tagged[first] = stop - 1, row, tag, bool(capital)
    for name in context.names:
        first, stop = starts.searchsorted(name[:2]).tolist()
        tagged[first] = stop - 1, -1, "PROPN", True
    return tagged


def _is_brand(table: WordTable, sense: int, noun_class: int) -> bool:
    """WordNet files "Google" with "English", but as an instance."""
    is_message = noun_class == Class.MESSAGE
    return is_message and bool(Sense(table.lexicon, int(sense)).synset.instance_hypernyms)
