"""Language codes, and base forms in languages other than English."""

import re
from collections.abc import Iterator

from polyseme.errors import InputError

ENGLISH = "en"
_SHORT_CODE = re.compile("[a-z]{2}")
_CODE = re.compile("[a-z]{2,3}([-_][a-z0-9]{2,8})*")
_SIMPLEMMA_NAMES = {"hr": "hbs", "sr": "hbs", "bs": "hbs", "no": "nb"}

# An ending and what replaces it. Hindi's regular forms fill the gaps in simplemma's list.
_HINDI_VERB_ENDINGS = "ता ती ते तीं ने नी कर ा ी े ीं ो ें या यी ये यीं ई ईं ए एं एँ ओ िए इए"
_HINDI_FUTURE_ENDINGS = "ेगा ेगी ेंगे ेंगी ोगे ोगी ूँगा ूँगी एगा एगी एँगे एंगे एँगी ओगे ऊँगा"
_ENDINGS = {
    "hi": [
        *(
            (end, "ना")
            for end in ("", *_HINDI_VERB_ENDINGS.split(), *_HINDI_FUTURE_ENDINGS.split())
        ),
        *((end, "ा") for end in ("ी", "े", "ों")),
        *((end, "") for end in ("ों", "ें", "ओं", "एँ", "एं")),
        *((end, "ाँ") for end in ("ीं", "ें")),
        *((end, "ी") for end in ("ियाँ", "ियां", "ियों")),
    ],
}
# Forms that simplemma reads another way, such as की, which is also a postposition.
_IRREGULAR = {
    "hi": {"की": "करना", "कीं": "करना", "ली": "लेना", "लिए": "लेना", "दी": "देना"}
    | dict.fromkeys(("है", "हैं", "हूँ", "था", "थी", "थे", "थीं"), "होना")
    | dict.fromkeys(("हुई", "हुईं", "हुए"), "हुआ")
}


def language_code(written: str) -> str:
    """The shortest standard code for a language: "es" for "ES", "spa" or "es-MX"."""
    code = str(written).strip().lower()
    if _SHORT_CODE.fullmatch(code):
        return code
    if not _CODE.fullmatch(code):
        raise InputError(f"{written!r} is no language code; write one such as es, it or hi")
    from langcodes import standardize_tag

    return standardize_tag(code[:3].rstrip("-_"), macro=True).partition("-")[0]


def possible_bases(word: str, language: str) -> Iterator[str]:
    """What `word` could be a form of: its lemma, that lemma's own, and what rules give."""
    from simplemma import lemmatize
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    if word and (name := _SIMPLEMMA_NAMES.get(language, language)) in SUPPORTED_LANGUAGES:
        # A participle's lemma may be an adjective, whose own is then the verb.
        yield (lemma := lemmatize(word, name))
        yield lemmatize(lemma, name)
    if base := _IRREGULAR.get(language, {}).get(word):
        yield base
    for ending, replacement in _ENDINGS.get(language, ()):
        if word.endswith(ending) and len(word) > len(ending):
            yield word.removesuffix(ending) + replacement
