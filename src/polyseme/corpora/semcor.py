"""SemCor 3.0, from the archive that NLTK distributes or from files in its format."""

import re
import zipfile
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from pathlib import Path, PurePath, PurePosixPath
from typing import NamedTuple
from xml.etree import ElementTree

from polyseme.corpora.files import StrPath, read_text
from polyseme.corpora.markup import archive_texts, attributes, is_archive, unescape
from polyseme.corpora.tagged import Kind, Label, TaggedText, from_tokens
from polyseme.corpora.tagsets import wordnet_pos
from polyseme.errors import InputError
from polyseme.lexicon import Lexicon, Sense, wordnet
from polyseme.text.detokenise import detokenise
from polyseme.text.document import Name
from polyseme.text.passage import NO_SENSE, Passage, Token

_POS_OF_KEY_TYPE = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_NAME_KINDS: dict[str, Kind] = {"person": "person", "group": "group", "location": "location"}
_BARE_AMPERSAND = re.compile(rb"&(?!#?\w+;)")
_SENTENCE_END = re.compile(r"</s\s*>")
_WORD = re.compile(r"<(?:wf|punc)\b([^<>]*)>([^<]+)")
_DOCUMENT_END = re.compile(r"</contextfile\s*>")


class SemcorDocument(NamedTuple):
    passage: Passage
    """Analysed, with a line for each sentence. Tokens with a gold sense are required."""
    keys: dict[str, tuple[str, ...]]
    """The right sense keys of each required token, by its id."""
    names: tuple[Name, ...]
    """The people, groups and locations that have only their kind. Each is one token, a noun."""


class _Word(NamedTuple):
    form: str
    lemma: str | None
    pos: str
    kind: Kind | None
    keys: tuple[str, ...]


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


def read_semcor_documents(
    path: StrPath, wanted: Callable[[str], bool] | None = None, encoding: str | None = None
) -> Iterator[SemcorDocument]:
    """Each document of a zip archive, a folder or one file, in XML or the original SGML.

    Ids are as in `read_semcor`. A document whose id is not `wanted` costs no time.
    """
    word_of = cache(partial(_word, wordnet()))
    found = wanted is not None
    for id, markup in _files(path, wanted or bool, encoding):
        if "<contextfile" not in markup:
            continue
        *closed, rest = _DOCUMENT_END.split(markup)
        if "<contextfile" in rest:
            raise InputError(f"{path}: {id} ends before its </contextfile>")
        for number, document in enumerate(closed, 1):
            found = True
            yield _document(f"{id}.{number}" if len(closed) > 1 else id, document, word_of)
    if not found:
        raise InputError(f"{path} has no <contextfile>, so is not in SemCor's format")


def is_semcor_file(name: PurePath) -> bool:
    tagged = name.parent.name == "tagfiles" or ".xml" in name.suffixes
    return tagged and not name.name.startswith(".")


def _files(
    path: StrPath, wanted: Callable[[str], bool], encoding: str | None
) -> Iterator[tuple[str, str]]:
    def holds_text(name: PurePath) -> bool:
        return is_semcor_file(name) and wanted(_id_of(name))

    if is_archive(path):
        for name, markup in archive_texts(path, holds_text, encoding):
            yield _id_of(name), markup
    elif Path(path).is_dir():
        for file in sorted(filter(holds_text, filter(Path.is_file, Path(path).rglob("*")))):
            yield _id_of(file), read_text(file, encoding)
    elif wanted(_id_of(Path(path))):
        yield _id_of(Path(path)), read_text(path, encoding)


def _id_of(file: PurePath) -> str:
    stem = file.name.removesuffix(".gz").removesuffix(".xml")
    part = file.parent.parent.name if file.parent.name == "tagfiles" else ""
    return f"{part}/{stem}" if part else stem


def _document(id: str, markup: str, word_of: Callable[[str, str], _Word]) -> SemcorDocument:
    lines: list[str] = []
    tokens, keys, names = [], {}, []
    offset = 0
    for sentence in _SENTENCE_END.split(markup):
        words = [word_of(*found) for found in _WORD.findall(sentence)]
        if not words:
            continue
        line, spans = detokenise([word.form for word in words])
        for place, (word, (start, end)) in enumerate(zip(words, spans, strict=True)):
            start, end, token_id = offset + start, offset + end, None
            if word.keys:
                token_id = f"{id}.s{len(lines)}.t{place}"
                keys[token_id] = word.keys
            elif word.kind in _NAME_KINDS:
                names.append(Name(start, end, word.form, word.kind))
            tokens.append(Token(start, end, word.lemma, word.pos, bool(word.keys), token_id))
        lines.append(line)
        offset += len(line) + 1
    return SemcorDocument(Passage("\n".join(lines), id, tokens=tuple(tokens)), keys, tuple(names))


def _word(lexicon: Lexicon, tag: str, written: str) -> _Word:
    named = attributes(tag)
    form = " ".join(unescape(written).replace("_", " ").split()) or "_"
    kind, keys = _label(named, lexicon)
    if keys:
        sense = lexicon.sense(keys[0])
        return _Word(form, sense.lemma, sense.pos, kind, keys)
    pos = "n" if kind in _NAME_KINDS else wordnet_pos(named.get("pos")) or NO_SENSE
    lemma = form.lower().replace(" ", "_")
    if pos != NO_SENSE and kind not in _NAME_KINDS:  # Untagged words seldom state their lemma.
        senses = lexicon.senses(named.get("lemma") or form, pos)
        lemma = max(senses, key=lambda sense: sense.count).lemma if senses else lemma
    return _Word(form, lemma, pos, kind, ())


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
