"""A user's own sense-tagged corpus, for fine-tuning."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

from polyseme.corpora.conllu import ConlluSource, read_conllu
from polyseme.corpora.files import StrPath, display_name
from polyseme.corpora.inputs import InputOptions
from polyseme.corpora.records import Record, read_json_lines
from polyseme.corpora.tagged import Label, TaggedText
from polyseme.corpora.unified import key_file_beside, read_keys, read_unified
from polyseme.errors import InputError
from polyseme.lexicon import wordnet
from polyseme.text.passage import Passage, Token

_SENSE_IN_MISC = re.compile(r"[\t|]Sense=([^|\t]+)[^\t]*$")


def read_tagged(
    path: StrPath, gold: StrPath | None = None, encoding: str | None = None
) -> Iterator[TaggedText]:
    """Read what ``tag`` writes as JSON Lines or CoNLL-U, or unified-framework XML and its keys."""
    match InputOptions().format_of(path):
        case "xml":
            texts = _from_xml(path, gold or key_file_beside(Path(path)), encoding)
        case _ if gold is not None:
            raise InputError("--gold is for XML; other formats hold their own keys")
        case "jsonl":
            texts = map(_from_record, read_json_lines(path, encoding))
        case "conllu":
            texts = _from_conllu(path, encoding)
        case _:
            raise InputError(f"{display_name(path)} must be a .jsonl, .conllu or .xml file")
    for text in texts:
        for key in (key for label in text.labels for key in label.keys):
            if wordnet().sense_index(key) is None:
                raise InputError(f"{display_name(path)}: {key!r} is no sense key of WordNet 3.0")
        yield text


def _from_record(record: Record) -> TaggedText:
    text = record.string("text")
    words = record.records("words") if record.has("words") else [record]
    labels = sorted(_label(word, text) for word in words)
    if any(before.end > after.start for before, after in pairwise(labels)):
        raise record.error("its words overlap")
    return TaggedText(text, tuple(labels))


def _label(word: Record, text: str) -> Label:
    if word.has("keys"):
        keys = word.strings("keys")
    else:
        keys = () if word.fields.get("key", "") is None else (word.string("key"),)
    return Label(*word.span(text), "sense" if keys else "none", keys)


def _from_xml(path: StrPath, gold: StrPath, encoding: str | None) -> Iterable[TaggedText]:
    keys = read_keys(gold, encoding)
    for passage in read_unified(path, encoding):
        tagged = ((token, keys.get(token.id or "")) for token in passage.tokens or ())
        labels = (Label(token.start, token.end, "sense", own) for token, own in tagged if own)
        yield TaggedText(passage.text, tuple(labels))


def _from_conllu(path: StrPath, encoding: str | None) -> Iterable[TaggedText]:
    for passage in read_conllu(path, encoding):
        labels = (Label(t.start, t.end, "sense", (key,)) for t, key in senses_in_misc(passage))
        yield TaggedText(passage.text, tuple(labels))


def senses_in_misc(passage: Passage) -> Iterator[tuple[Token, str]]:
    """The tokens of a CoNLL-U passage that have a ``Sense=`` in their last column, with it."""
    source = passage.source
    assert isinstance(source, ConlluSource)
    for token in passage.tokens or ():
        if found := _SENSE_IN_MISC.search(source.lines[source.line_at[token.start]]):
            yield token, found[1]
