"""Tagged documents as one JSON-LD graph, in which each mentions things of schema.org's types."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import merge
from json import dumps

from polyseme.lexicon import Sense
from polyseme.lexicon.schema_types import NAME_TYPES, schema_type
from polyseme.text.document import Document, GlossarySense, Name, Word

_NIF = "http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#"
_ITS = "http://www.w3.org/2005/11/its/rdf#"
# It is written out, so that no reader needs the network. schema.org has no terms for a span.
_CONTEXT = {
    "@vocab": "https://schema.org/",
    "span": {"@reverse": f"{_ITS}taIdentRef"},
    "start": f"{_NIF}beginIndex",
    "end": f"{_NIF}endIndex",
    "confidence": f"{_ITS}taConfidence",
}
_PIECE_CHARACTERS = 1 << 10


def _json(value: object) -> str:
    # With no "<", no text can end the <script> element that this is put in.
    return dumps(value, separators=(",", ":")).replace("<", "\\u003c")


GRAPH_START = f'{{"@context":{_json(_CONTEXT)},"@graph":['
GRAPH_END = "\n]}\n"


def graph_node(document: Document) -> Iterator[str]:
    """Yield a comma and then the document, in small pieces."""
    identifier = "" if document.id is None else f'"identifier":{_json(str(document.id))},'
    language = f'"inLanguage":{_json(document.language)}'
    yield f',\n{{"@type":"CreativeWork",{identifier}{language},"text":"'
    for start in range(0, len(document.text), _PIECE_CHARACTERS):
        yield _json(document.text[start : start + _PIECE_CHARACTERS])[1:-1]
    yield '","mentions":['
    nouns = (word for word in document.words if word.pos in ("n", None))
    mentions: Iterator[Word | Name] = merge(nouns, document.names, key=lambda each: each.start)
    for number, mention in enumerate(mentions):
        yield f"{',' if number else ''}\n  {_mention(mention)}"
    yield "]}"


def _mention(mention: Word | Name) -> str:
    span = f'"start":{mention.start},"end":{mention.end}'
    if isinstance(mention, Name):
        fields = f'"@type":"{NAME_TYPES[mention.kind]}"'
    else:
        fields = _sense_fields(mention.sense)
        if translations := mention.translations:
            fields += f',"alternateName":{_json(translations)}'
        span += f',"confidence":{mention.confidence:.4f}'
    return f'{{"name":{_json(mention.text)},{fields},"span":{{{span}}}}}'


@lru_cache(1 << 15)
def _sense_fields(sense: Sense | GlossarySense) -> str:
    kind = schema_type(sense) if isinstance(sense, Sense) else "DefinedTerm"
    return _json({"@type": kind, "identifier": sense.label, "description": sense.definition})[1:-1]
