"""A sense as the objects of other WordNet libraries."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from polyseme.errors import NotFoundError, ResourceError
from polyseme.extras import require

if TYPE_CHECKING:
    from polyseme.lexicon.senses import Sense


def to_nltk(sense: Sense, reader: Any) -> Any:
    key = _key(sense)
    errors = require("nltk.corpus.reader.wordnet", "nltk")
    if reader is None:
        reader = require("nltk.corpus", "nltk").wordnet
    try:
        from_key = reader.lemma_from_key
    except LookupError as error:  # NLTK loads a corpus when it is first touched.
        raise ResourceError(
            "NLTK has no WordNet; run: python -m nltk.downloader wordnet"
        ) from error
    try:
        return from_key(key)
    except errors.WordNetError as error:
        raise NotFoundError(f"NLTK's WordNet has no sense with the key {key!r}") from error


def to_wn(sense: Sense, wordnet: Any) -> Any:
    key = _key(sense)
    wn, escape = require("wn", "wn"), require("wn.compat.sensekey", "wn").escape
    try:
        if wordnet is None or isinstance(wordnet, str):
            wordnet = wn.Wordnet(wordnet, lang="en")
    except wn.Error as error:
        advice = "for WordNet 3.0, run: python -m wn download omw-en:1.4"
        raise ResourceError(f"wn cannot open a wordnet ({error}); {advice}") from error
    # Some lexicons keep the key as metadata. Open English WordNet escapes it into the id.
    endings = tuple(f"-{escape(key, flavor)}" for flavor in ("oewn", "oewn-v2"))
    for found in wordnet.senses(sense.form.replace("_", " ")):
        if found.id.endswith(endings) or found.metadata().get("identifier") == key:
            return found
    raise NotFoundError(f"wn's wordnet has no sense with the key {key!r}")


def _key(sense: Sense) -> str:
    if sense.key is None:
        raise NotFoundError(f"{sense.lemma} in {sense.lexicon.name} has no sense key to find it by")
    return sense.key
