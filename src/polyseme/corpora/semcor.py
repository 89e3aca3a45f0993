"""SemCor 3.0, from the archive that NLTK distributes."""

import re
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree

from polyseme.corpora.tagged import Kind, Label, TaggedText, from_tokens
from polyseme.lexicon import Lexicon, Sense

_POS_OF_KEY_TYPE = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_NAME_KINDS: dict[str, Kind] = {"person": "person", "group": "group", "location": "location"}
_BARE_AMPERSAND = re.compile(rb"&(?!#?\w+;)")


def read_semcor(archive: Path, lexicon: Lexicon) -> Iterator[TaggedText]:
    """Each document, with an id such as ``brown1/br-a01``. ``brownv`` has verbs' senses only."""
    with zipfile.ZipFile(archive) as files:
        for name in sorted(name for name in files.namelist() if name.endswith(".xml")):
            root = ElementTree.fromstring(_BARE_AMPERSAND.sub(b"&amp;", files.read(name)))
            tokens: list[str] = []
            labels: list[Label] = []
            for element in root.iter():
                if element.tag in ("wf", "punc") and element.text:
                    tokens.append(element.text.replace("_", " "))
                if element.tag == "wf" and element.text:
                    kind, keys = _label(element.attrib, lexicon)
                    if kind:
                        labels.append(Label(len(tokens) - 1, len(tokens), kind, keys))
            path = PurePosixPath(name)
            yield from_tokens(tokens, labels, f"{path.parts[-3]}/{path.stem}")


def _label(word: Mapping[str, str], lexicon: Lexicon) -> tuple[Kind | None, tuple[str, ...]]:
    if word.get("pn") in _NAME_KINDS and word.get("lemma") in (word["pn"], None):
        return _NAME_KINDS[word["pn"]], ()
    if "lexsn" in word and "lemma" in word:
        numbers = word.get("wnsn", "0").split(";")
        senses = [
            _sense(word["lemma"], tail, number, lexicon)
            for tail, number in zip(word["lexsn"].split(";"), numbers, strict=False)
        ]
        keys = tuple(Sense(lexicon, sense).key for sense in senses if sense is not None)
        return ("sense" if keys else None), keys
    if word.get("cmd") == "ignore" or word.get("ot") in ("notag", "complexprep", "foreignword"):
        return "none", ()
    return None, ()


def _sense(lemma: str, tail: str, number: str, lexicon: Lexicon) -> int | None:
    """The sense by its key or, where an adjective's key changed in WordNet 3.0, its number."""
    sense = lexicon.sense_index(f"{lemma}%{tail}")
    entry = lexicon.entry(lemma, _POS_OF_KEY_TYPE.get(tail[:1], "n"))
    if sense is not None or entry is None or not number.isdigit():
        return sense
    senses = range(*lexicon.arrays.entry_start[entry : entry + 2])
    return senses[int(number) - 1] if 0 < int(number) <= len(senses) else None
