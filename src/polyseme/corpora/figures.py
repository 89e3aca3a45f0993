"""Readers of the corpora that label metaphor and metonymy."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from polyseme.corpora.files import read_text
from polyseme.corpora.tables import read_table
from polyseme.errors import InputError
from polyseme.text.detokenise import detokenise

# Where each lies under a data folder.
VUA = {
    "train": "metaphor-vua-verbs/VUA_formatted_train.csv.gz",
    "val": "metaphor-vua-verbs/VUA_formatted_val.csv",
    "test": "metaphor-vua-verbs/VUA_formatted_test.csv",
}
MOH = "metaphor-moh/Data-metaphoric-or-literal.txt"
LOCATIONS = "metonymy-semeval2007/semeval_{}.json"
ORGANISATIONS = "metonymy-semeval2007/companies_{}.json"
COMMON_NOUNS = "metonymy-pedinotti-lenci/DatasetMetonymies.csv"

_MOH_ROW = re.compile(r"\S+\t\S+\t(.*?)<b>(.+?)</b>(.*)\t(literal|metaphorical)\t")
_RENAMED = {
    "container-for-content": "container-for-contents",
    "location-for-located": "place-for-people",
    "causer-for-result": "cause-for-result",
}


class Use(NamedTuple):
    """A word in its sentence, with its label."""

    text: str
    start: int
    end: int
    label: str
    """"literal", "metaphor", a pattern of metonymy, or "metonymy" if the pattern is not given."""
    group: str = ""
    """What a split must keep together: a document, or a noun."""
    meant: str = ""
    """A word for what it means, if the corpus gives one."""


def read_vua(path: Path) -> Iterator[Use]:
    """The verbs of the VU Amsterdam Metaphor Corpus, as Gao et al. (2018) formatted them."""
    columns = dict.fromkeys(["text idx", "sentence", "verb idx", "label"], ())
    for record in read_table(path, columns, "latin-1"):
        document, sentence, verb, label = (str(record.fields[name]) for name in columns)
        text, spans = detokenise(sentence.split())
        yield Use(text, *spans[int(verb)], "metaphor" if label == "1" else "literal", document)


def read_moh(path: Path) -> Iterator[Use]:
    """Mohammad, Shutova and Turney's (2016) verbs in WordNet's examples."""
    for line in read_text(path).splitlines():
        if found := _MOH_ROW.match(line):
            before, verb, after, label = found.groups()
            label = "metaphor" if label == "metaphorical" else "literal"
            yield Use(before + verb + after, len(before), len(before + verb), label)


def read_semeval_names(path: Path) -> Iterator[Use]:
    """SemEval-2007's task 8, as Li et al. (2020) converted it. Mixed readings are metonymies."""
    for sample in json.loads(read_text(path)):
        text, spans = detokenise(sample["sentence"])
        first, stop = sample["pos"]
        label = "metonymy" if sample["label"] else "literal"
        yield Use(text, spans[first][0], spans[stop - 1][1], label)


def read_common_nouns(path: Path) -> Iterator[Use]:
    """Pedinotti and Lenci's (2020) pairs: each noun's metonymic sentence, then its literal one."""
    columns = {
        "noun": ["Target Word"],
        "type": ["Type of Metonymy"],
        "figure": ["Metonymic Sentence"],
        "plain": ["Literal Sentence"],
        "meant": ["Metonymic Paraphrase"],
    }
    for record in read_table(path, columns):
        noun, pattern, figure, plain, meant = (str(record.fields[name]) for name in columns)
        pattern = _RENAMED.get(pattern.lower(), pattern.lower())
        whole, stem = re.escape(noun), re.escape(noun[:-1])
        for text, label in (figure, pattern), (plain, "literal"):
            found = re.search(rf"\b{whole}(?:e?s)?\b", text) or re.search(rf"\b{stem}\w*", text)
            if not found:
                raise InputError(f"{path}: {noun!r} is not in {text!r}")
            yield Use(text, *found.span(), label, noun, meant if text == figure else "")
