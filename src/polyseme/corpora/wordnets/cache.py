"""Opening a wordnet's compiled copy, which is made again when its files change."""

import hashlib
import os
import re
import threading
from contextlib import suppress
from pathlib import Path

from polyseme import lexicon
from polyseme.errors import InputError, NotFoundError, ResourceError
from polyseme.lexicon import Lexicon
from polyseme.lexicon.languages import ENGLISH, language_code
from polyseme.resources.cache import cache_dir

WordnetName = str | os.PathLike[str] | Lexicon | None

_READERS_VERSION = 1
"""Raise this when a reader changes, so that cached wordnets are compiled again."""
_BUNDLED = ("3.0", "wordnet", "wordnet-3.0", "wordnet30")
_LANGUAGE = re.compile("[A-Za-z]{2,3}(-[A-Za-z]{2,4})?")

_opened: dict[Path, Lexicon] = {}
_opening = threading.Lock()


def wordnet(name_or_path: WordnetName = None, language: str | None = None) -> Lexicon:
    """Princeton WordNet 3.0, or the wordnet with this name or path, or for this language.

    Args:
        name_or_path: "3.1", "oewn", "omw", "extended_omw", or a file, folder or zip archive in
            Princeton's format, WN-LMF, the Open Multilingual Wordnet's or IIT Bombay's.
        language: A code such as "es". It also chooses among a source's several languages.
    """
    code = None if language is None else language_code(language)
    if isinstance(name_or_path, Lexicon):
        found = name_or_path
    elif name_or_path in _BUNDLED or (name_or_path is None and code in (None, ENGLISH)):
        found = lexicon.wordnet()
    elif name_or_path is None or isinstance(name_or_path, str | os.PathLike):
        from polyseme.corpora.wordnets.sources import find_source

        found = _compiled(find_source(name_or_path, code), code)
    else:
        raise InputError(f"a wordnet is a name or a path, not {type(name_or_path).__name__}")
    if code not in (None, found.language):
        raise NotFoundError(f"{found.name} is in {found.language}, not {code}")
    return found


def named_or_of_language(name: WordnetName) -> Lexicon:
    """For an option that takes either a language's code or a wordnet's name or path."""
    if isinstance(name, str) and _LANGUAGE.fullmatch(name):
        return wordnet(language=name)
    return wordnet(name)


def _compiled(source: Path, language: str | None) -> Lexicon:
    from polyseme.corpora.wordnets.sources import stamp_of

    folder = cache_dir() / "wordnets" / _digest(source, language)
    stamp = _digest(_READERS_VERSION, stamp_of(source))
    with _opening:
        if folder not in _opened or _opened[folder].stamp != stamp:
            _opened.pop(folder, None)
            with suppress(ResourceError):  # Missing or damaged, so compile it again.
                _opened[folder] = Lexicon(folder)
        if folder not in _opened or _opened[folder].stamp != stamp:
            from polyseme.corpora.wordnets.formats import compile_source

            compile_source(source, language, folder, stamp)
            _opened[folder] = Lexicon(folder)
        return _opened[folder]


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]
