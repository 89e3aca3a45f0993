"""The Princeton WordNet Gloss Corpus, in its merged XML form."""

import gzip
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from polyseme.corpora.tagged import Label, TaggedText, from_tokens


def read_tagged_definitions(folder: Path) -> Iterator[TaggedText]:
    """The definitions of verbs and adverbs, with the tags that people or Princeton's tools gave."""
    for name in ("verb.xml.gz", "adv.xml.gz"):
        with gzip.open(folder / name) as file:
            for _, element in ElementTree.iterparse(file):
                if element.tag == "def":
                    yield _definition(element)
                elif element.tag == "synset":
                    element.clear()


def _definition(definition: ElementTree.Element) -> TaggedText:
    words = [element for element in definition.iter() if element.tag in ("wf", "cf")]
    labels = [
        Label(index, index + 1, "sense", keys)
        for index, word in enumerate(words)
        if (keys := tuple(tag.attrib["sk"] for tag in word.iter("id")))
    ]
    tokens = ["".join(word.itertext()).strip() for word in words]
    if tokens[-1:] == [";"]:
        tokens.pop()
    return from_tokens(tokens, labels, definition.get("id", ""))
