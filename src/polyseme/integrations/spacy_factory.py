"""The entry point that lets ``nlp.add_pipe("polyseme")`` work without an import.

spaCy loads this for every pipeline that anyone makes, so it imports nothing heavy and sets no
extension until the component is wanted.
"""

from typing import Any

from spacy.language import Language

_ANY_LANGUAGE = "xx"
_DEFAULTS = {
    "prefix": "",
    "method": "neural",
    "model": "default",
    "wordnet": None,
    "language": None,
    "min_confidence": 0.0,
    "threads": None,
    "coarse": False,
    "fallback": "first-sense",
    "glossary": None,
    "glossary_only": False,
}


@Language.factory("polyseme", default_config=_DEFAULTS, assigns=["doc.spans"])
def make_component(
    nlp: Language,
    name: str,
    prefix: str,
    method: str,
    model: str,
    wordnet: str | None,
    language: str | None,
    min_confidence: float,
    threads: int | None,
    coarse: bool,
    fallback: Any,
    glossary: list[Any] | None,
    glossary_only: bool,
) -> Any:
    from polyseme.integrations.spacy_component import SenseComponent
    from polyseme.tagger import Tagger

    if wordnet is None and language is None and nlp.lang != _ANY_LANGUAGE:
        language = nlp.lang
    tagger = Tagger(
        method,
        model,
        min_confidence=min_confidence,
        threads=threads,
        coarse=coarse,
        fallback=fallback,
        glossary=glossary,
        glossary_only=glossary_only,
        wordnet=wordnet,
        language=language,
    )
    return SenseComponent(tagger, prefix)
