"""A tagged document as one line of JSON."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from json import dumps
from json.encoder import encode_basestring_ascii as quoted
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from polyseme.lexicon import Sense
    from polyseme.text.document import Document, GlossarySense

_PIECE_CHARACTERS = 1 << 10


def json_line(document: Document) -> Iterator[str]:
    """Yield the line in small pieces. It is ASCII, so no reader or terminal can mistake it."""
    text = document.text
    yield f'{{"id":{dumps(document.id)},"text":"'
    for start in range(0, len(text), _PIECE_CHARACTERS):
        yield quoted(text[start : start + _PIECE_CHARACTERS])[1:-1]
    yield '","words":['
    comma = ""
    for word in document.words:
        parts = word.parts
        yield (
            f'{comma}{{"start":{word.start},"end":{word.end},"text":{quoted(word.text)},'
            f'{_sense_fields(word.sense)},"confidence":{word.confidence:.4g}'
            f"{_parts_field(parts) if len(parts) > 1 else ''}"
        )
        if word.fallback:
            yield ',"fallback":true'
        if (translations := word.translations) is not None:
            yield f',"translations":{_compact(translations)}'
        why = word.explanation
        yield "}" if why is None else f',"explanation":{quoted(why)}}}'
        comma = ","
    yield "]}\n"


@lru_cache(maxsize=1 << 15)
def _sense_fields(sense: Sense | GlossarySense) -> str:
    fields = {"lemma": sense.lemma, "pos": sense.pos, "key": sense.key}
    if sense.synset is None:
        fields |= {"synset": None, "definition": sense.definition}
    else:
        fields["synset"] = sense.synset.id
    return _compact(fields)[1:-1]


def _parts_field(parts: tuple[tuple[int, int], ...]) -> str:
    return f',"parts":{_compact(parts)}'


def _compact(value: object) -> str:
    return dumps(value, separators=(",", ":"))
