"""MASC with Google's Oxford dictionary labels, mapped to WordNet."""

import gzip
import tarfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from polyseme.corpora.tagged import Label, TaggedText

_BREAKS = {"NO_BREAK": "", "LINE_BREAK": "\n", "PARAGRAPH_BREAK": "\n\n"}


def read_masc(folder: Path) -> Iterator[TaggedText]:
    """Each document. A label has every WordNet key that its Oxford sense maps to."""
    with gzip.open(folder / "manual_map.txt.gz", "rt", encoding="utf-8") as lines:
        keys = {sense: tuple(mapped.split(",")) for sense, mapped in map(str.split, lines)}
    with tarfile.open(folder / "masc.tar.gz") as archive:
        for member in archive:
            if member.name.endswith(".xml") and (file := archive.extractfile(member)):
                yield _document(ElementTree.parse(file).getroot(), keys, member.name)


def _document(root: ElementTree.Element, keys: dict[str, tuple[str, ...]], id: str) -> TaggedText:
    chunks: list[str] = []
    labels: list[Label] = []
    length = 0
    for word in root.iter("word"):
        form = word.attrib["text"]
        chunks.append(_BREAKS.get(word.get("break_level", ""), " ") + form)
        length += len(chunks[-1])
        if mapped := keys.get(word.get("sense", "")):
            labels.append(Label(length - len(form), length, "sense", mapped))
    return TaggedText("".join(chunks), tuple(labels), id)
