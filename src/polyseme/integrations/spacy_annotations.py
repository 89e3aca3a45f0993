"""Senses on a spaCy `Doc`.

They are stored in span groups alone, with the key as a span's `kb_id` and the confidence as its
`id`. Unlike extension values, those survive a default `DocBin`, `Doc.from_docs` and filtering.
Any wordnet but WordNet 3.0 is named after the confidence, so that no key is read as another's.
"""

import json
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Any

from spacy.tokens import Doc, Span, SpanGroup, Token

from polyseme.corpora.wordnets import wordnet
from polyseme.errors import InputError
from polyseme.lexicon import Lexicon, Sense
from polyseme.tagger import Tagger
from polyseme.tagger.sense_ids import id_of, sense_with_id
from polyseme.text.document import Document, GlossarySense

SENSES, PARTICLES = "senses", "sense_particles"

_END = attrgetter("end_char")


def annotate(doc: Doc, tagged: Document, tagger: Tagger, prefix: str = "") -> None:
    """Store each word as a span. One that is only part of a token takes the whole token."""
    spans: list[Any] = []
    particles: list[Any] = []
    own, source = {}, _source_of(tagger)
    for word in tagged.words:
        sense, confidence = word.sense, f"{word.confidence:.4g}{source}"
        label, key = _label_and_key(sense)
        if isinstance(sense, GlossarySense):
            own[key] = [sense.lemma, sense.definition, sense.pos]
        group = spans
        for start, end in word.parts:
            group.append(doc.char_span(start, end, label, key, None, "expand", confidence))
            group = particles
    stored = {"own_senses": own, "tokens": len(doc)}
    doc.spans[prefix + SENSES] = SpanGroup(doc, spans=spans, attrs=stored)
    doc.spans[prefix + PARTICLES] = sorted(particles, key=_END)


def register_extensions(prefix: str = "") -> None:
    """Give tokens and spans `sense`, `sense_key` and `confidence`, each after the prefix."""
    getters = {
        "sense": _Getter(prefix, _sense),
        "sense_key": _Getter(prefix, _key, ""),  # A `Matcher` fails on None.
        "confidence": _Getter(prefix, _confidence),
    }
    for name, getter in getters.items():
        for kind in Token, Span:
            taken = kind.get_extension(prefix + name)
            if taken is None:
                kind.set_extension(prefix + name, getter=getter)
            elif taken[2] != getter:
                raise InputError(
                    f"{kind.__name__}._.{prefix}{name} is already in use; "
                    'add the component with config={"prefix": "wsd_"}'
                )


@lru_cache(maxsize=1 << 15)
def _label_and_key(sense: Sense | GlossarySense) -> tuple[str, str]:
    label = "glossary" if isinstance(sense, GlossarySense) else sense.supersense or sense.pos
    return label, id_of(sense)


def _source_of(tagger: Tagger) -> str:
    if tagger.lexicon.is_wordnet:
        return ""
    name = tagger.wordnet.name if isinstance(tagger.wordnet, Lexicon) else tagger.wordnet
    return f" {json.dumps([name, tagger.language], default=str)}"


@lru_cache(maxsize=16)
def _lexicon_of(source: str) -> Lexicon:
    return wordnet(*json.loads(source or "[]"))


@dataclass(frozen=True)
class _Getter:
    """An object and not a closure, since spaCy pickles getters for its worker processes."""

    prefix: str
    read: Callable[[Span, dict[str, Any]], object]
    default: str | None = None

    def __call__(self, owner: Token | Span) -> object:
        groups = owner.doc.spans
        senses = groups.get(self.prefix + SENSES)
        if senses is None:
            return self.default
        if senses.attrs.get("tokens", len(owner.doc)) != len(owner.doc):
            # spaCy leaves span groups pointing at the old tokens.
            raise InputError("tokens were merged or split after polyseme ran; run it after that")
        if isinstance(owner, Token):
            extent = owner.idx, owner.idx + len(owner)
            found = next(_overlapping(senses, *extent), None) or next(
                _overlapping(groups.get(self.prefix + PARTICLES, ()), *extent), None
            )
        else:
            extent = owner.start_char, owner.end_char
            same = [
                s for s in _overlapping(senses, *extent) if (s.start_char, s.end_char) == extent
            ]
            # Two words inside one token have the same extent.
            found = min(same, key=lambda span: span.kb_id != owner.kb_id, default=None)
        return self.default if found is None else self.read(found, senses.attrs)


def _overlapping(group: Any, start: int, end: int) -> Iterator[Span]:
    for at in range(bisect_right(group, start, key=_END), len(group)):
        if (span := group[at]).start_char >= end:
            return
        yield span


def _sense(span: Span, stored: dict[str, Any]) -> Sense | GlossarySense:
    if own := stored.get("own_senses", {}).get(span.kb_id_):
        return GlossarySense(span.kb_id_, *own)
    return sense_with_id(_lexicon_of(span.id_.partition(" ")[2]), span.kb_id_)


def _key(span: Span, stored: dict[str, Any]) -> str:
    return span.kb_id_


def _confidence(span: Span, stored: dict[str, Any]) -> float:
    return float(span.id_.partition(" ")[0])
