"""WN-LMF's XML as light elements that know their line.

The `wn` library's reader names no line for most faults, and refuses a byte-order mark and the
"relaxed" document type of English WordNet's source files.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.parsers import expat

from polyseme.corpora.files import LineError, error_at
from polyseme.corpora.markup import markup_lines

_DEEPEST = 16


class Element(NamedTuple):
    tag: str
    attributes: dict[str, str]
    """Without their namespaces' prefixes."""
    children: list["Element"]
    pieces: list[str]
    path: Path
    line: int

    @property
    def text(self) -> str:
        return " ".join("".join(self.pieces).split())

    def get(self, name: str) -> str:
        return self.attributes.get(name, "").strip()

    def required(self, name: str) -> str:
        if value := self.get(name):
            return value
        raise self.error(f"<{self.tag}> has no {name}")

    def all(self, *tags: str) -> list["Element"]:
        return [child for child in self.children if child.tag in tags]

    def error(self, problem: str) -> LineError:
        return error_at(self.path, self.line, problem)


def read_lexicons(path: Path) -> Iterator[Element]:
    """Each ``<Lexicon>`` and ``<LexiconExtension>``. No DTD or entity is ever loaded."""
    parser = expat.ParserCreate()
    parser.buffer_text = True
    stack = [Element("", {}, [], [], path, 0)]
    skipped = 0

    def refusal(problem: str) -> LineError:
        return error_at(path, parser.CurrentLineNumber + skipped, problem)

    def start(tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if len(stack) == 1 and tag != "LexicalResource":
            raise refusal(f"WN-LMF begins with <LexicalResource>, not <{tag}>")
        if len(stack) > _DEEPEST:
            raise refusal("elements are nested deeper than in any WN-LMF")
        for name in [name for name in attributes if ":" in name]:
            attributes.setdefault(name.rpartition(":")[2], attributes[name])
        element = Element(tag, attributes, [], [], path, parser.CurrentLineNumber + skipped)
        stack[-1].children.append(element)
        stack.append(element)

    def characters(text: str) -> None:
        if stack[-1].pieces or not text.isspace():
            stack[-1].pieces.append(text)

    def entity(name: str, *_: object) -> None:
        raise refusal(f"the entity {name!r} is not expanded; write out its text")

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: stack.pop()
    parser.CharacterDataHandler = characters
    parser.EntityDeclHandler = parser.SkippedEntityHandler = entity
    try:
        for number, line in markup_lines(path):
            # Nothing may precede the XML declaration, but editors leave blank lines there.
            if number == skipped + 1 and line.isspace():
                skipped += 1
            else:
                parser.Parse(line, False)
        parser.Parse("", True)
    except expat.ExpatError as error:
        problem = f"not well-formed XML: {expat.ErrorString(error.code)}"
        raise error_at(path, error.lineno + skipped, problem) from error
    yield from stack[0].children[0].all("Lexicon", "LexiconExtension")
