"""The XML and key files of the unified evaluation framework (Raganato et al. 2017)."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import cast
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from polyseme.corpora.files import StrPath, check_size, display_name, error_at, read_lines
from polyseme.corpora.tagsets import wordnet_pos
from polyseme.errors import InputError
from polyseme.text.detokenise import detokenise
from polyseme.text.passage import Passage, Token

DATA_SUFFIX = ".data.xml"
KEY_SUFFIX = ".gold.key.txt"
_SYNSET = re.compile("[0-9]{8}-[nvars]|[0-9]{1,8}")


def read_unified(path: StrPath, encoding: str | None = None) -> Iterator[Passage]:
    """Yield a passage for each ``<text>``, with a line for each sentence."""
    found = False
    for line_number, element in _text_elements(path, encoding):
        found = True
        try:
            yield _passage(element)
        except InputError as error:
            raise error_at(path, line_number, f"in the <text> that ends here, {error}") from error
        element.clear()
    if not found:
        raise InputError(f"{display_name(path)} has no <text>, so is not unified-framework XML")


def is_sense_label(label: str) -> bool:
    """Return whether it looks like a sense key, a synset's id or, as in Hindi, its number."""
    return "%" in label or bool(_SYNSET.fullmatch(label))


def read_keys(path: StrPath, encoding: str | None = None) -> dict[str, tuple[str, ...]]:
    """Return the sense keys or synset ids of each instance id, from lines of ``id key...``."""
    keys: dict[str, tuple[str, ...]] = {}
    for line_number, line in read_lines(path, encoding):
        if not line.strip():
            continue
        instance, *senses = line.split()
        if not senses or not all(map(is_sense_label, senses)):
            problem = "expected an instance id and then sense keys or synset ids"
            raise error_at(path, line_number, problem)
        keys[instance] = tuple(dict.fromkeys((*keys.get(instance, ()), *senses)))
    return keys


def key_file_beside(data: Path) -> Path:
    """Return the gold key file that belongs to ``NAME.data.xml``."""
    stem = data.name.removesuffix(".gz").removesuffix(DATA_SUFFIX).removesuffix(".xml")
    for name in (stem + KEY_SUFFIX, stem + KEY_SUFFIX + ".gz"):
        if data.with_name(name).is_file():
            return data.with_name(name)
    raise InputError(f"{stem}{KEY_SUFFIX} is not beside {data}; name the key file with --gold")


def _text_elements(path: StrPath, encoding: str | None) -> Iterator[tuple[int, Element]]:
    parser: XMLPullParser[Element] = XMLPullParser(["end"])
    pending_characters = 0
    started = False
    try:
        for line_number, line in read_lines(path, encoding):
            pending_characters += len(line)
            check_size(pending_characters, path, line_number)
            # Nothing may precede the XML declaration, but editors leave blank lines there.
            started = started or not line.isspace()
            parser.feed(line if started else "")
            for element in _finished_texts(parser):
                pending_characters = 0
                yield line_number, element
        parser.close()
        yield from ((line_number, element) for element in _finished_texts(parser))
    except ParseError as error:
        raise InputError(f"{display_name(path)} is not well-formed XML: {error}") from error


def _finished_texts(parser: "XMLPullParser[Element]") -> Iterator[Element]:
    events = cast("Iterator[tuple[str, Element]]", parser.read_events())
    return (element for _, element in events if _tag(element) == "text")


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2].lower()


def _passage(text: Element) -> Passage:
    lines: list[str] = []
    tokens: list[Token] = []
    offset = 0
    for sentence in text:
        if _tag(sentence) != "sentence":
            raise InputError(f"expected <sentence> but found <{_tag(sentence)}>")
        line, spans = detokenise(_form(word) for word in sentence)
        tokens += (
            _token(word, offset + start, offset + end)
            for word, (start, end) in zip(sentence, spans, strict=True)
        )
        lines.append(line)
        offset += len(line) + 1
    if not lines and text.text and text.text.strip():
        raise InputError("expected <sentence> but found plain text")
    return Passage("\n".join(lines), id=text.get("id"), tokens=tuple(tokens))


def _form(word: Element) -> str:
    written = "".join(word.itertext())
    return " ".join(written.replace("_", " ").split()) or written.strip()


def _token(word: Element, start: int, end: int) -> Token:
    if _tag(word) not in ("wf", "instance"):
        raise InputError(f"expected <wf> or <instance> but found <{_tag(word)}>")
    is_instance = _tag(word) == "instance"
    if is_instance and not word.get("id"):
        raise InputError(f"the <instance> {_form(word)!r} has no id")
    return Token(
        start,
        end,
        lemma=word.get("lemma") or None,
        pos=wordnet_pos(word.get("pos")),
        required=is_instance,
        id=word.get("id") if is_instance else None,
    )
