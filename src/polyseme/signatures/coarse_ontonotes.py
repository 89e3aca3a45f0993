"""OntoNotes' groupings of WordNet senses, on which the coarse groups' weights are tuned.

The inventories cite senses by their numbers in WordNet 2.1 or earlier, and 3.0 has reordered many.
So the numbers fix how many senses each group has, and shared words decide which those are.
"""

import re
import tarfile
from collections.abc import Container, Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.feature_extraction.text import TfidfVectorizer

from polyseme.lexicon import Lexicon, Sense

_WORDNET_VERSIONS = ("1.7", "2.0", "2.1")
# Beside a cosine, this settles only cases that the words leave in doubt.
_SAME_NUMBER = 0.03
_WORD_ENDING = re.compile(r"(?<=\w{5})\w+")


def read_ontonotes_groups(
    archive: Path, lexicon: Lexicon, without: Container[str] = ()
) -> dict[int, str]:
    """The group of each sense that has one, by index, leaving out the lemmas in `without`."""
    words = [
        ([sense for sense in lexicon.senses(lemma, pos) if sense.lemma == lemma], slots)
        for lemma, pos, slots in _inventories(archive)
        if lemma not in without and len(slots) > 1
    ]
    texts = [([*map(_gloss, senses)], [*map(_entry, slots.values())]) for senses, slots in words]
    vectoriser = TfidfVectorizer(preprocessor=_stemmed, ngram_range=(1, 2), sublinear_tf=True)
    vectoriser.fit(text for ours, theirs in texts for text in ours + theirs)
    groups: dict[int, str] = {}
    for (senses, slots), (ours, theirs) in zip(words, texts, strict=True):
        fit = (vectoriser.transform(ours) @ vectoriser.transform(theirs).T).toarray()
        moved = np.subtract.outer([sense.rank for sense in senses], list(slots))
        rows, columns = linear_sum_assignment(fit + _SAME_NUMBER / (1 + abs(moved)), maximize=True)
        names = [group.attrib["n"] for group in slots.values()]
        groups |= {senses[r].index: names[c] for r, c in zip(rows, columns, strict=True)}
    return groups


def _inventories(archive: Path) -> Iterator[tuple[str, str, dict[int, Element]]]:
    """Each lemma, its part of speech, and the OntoNotes sense of each WordNet sense number."""
    with tarfile.open(archive) as files:
        for member in files:
            if member.name.endswith(".xml") and (file := files.extractfile(member)):
                root = ElementTree.parse(file).getroot()
                lemma, _, pos = root.attrib["lemma"].rpartition("-")
                slots = {
                    int(number): sense
                    for sense in root.iter("sense")
                    for cited in sense.iter("wn")
                    if cited.get("version") in _WORDNET_VERSIONS
                    and (cited.get("lemma") or lemma) == lemma
                    for number in re.findall(r"\d+", cited.text or "")
                }
                yield lemma, pos, slots


def _gloss(sense: Sense) -> str:
    broader = (lemma for synset in sense.synset.hypernyms for lemma in synset.lemmas)
    return " ".join([*sense.synonyms, sense.definition, *sense.examples, *broader])


def _entry(sense: Element) -> str:
    """Its name counts three times, against many examples."""
    rest = (sense.findtext(part) or "" for part in ("commentary", "examples"))
    return " ".join([*[sense.attrib["name"]] * 3, *rest])


def _stemmed(text: str) -> str:
    return _WORD_ENDING.sub("", text.lower().replace("_", " "))
