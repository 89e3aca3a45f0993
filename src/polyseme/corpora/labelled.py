"""A user's labelled examples and seed words, with any names for the senses."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from polyseme.corpora.annotated import annotated_format
from polyseme.corpora.conllu import read_conllu
from polyseme.corpora.examples import Example, keyed_examples
from polyseme.corpora.files import StrPath, display_name, suffix_of
from polyseme.corpora.inputs import InputOptions
from polyseme.corpora.lexical_sample import read_lexical_sample
from polyseme.corpora.records import JSON_LINES_SUFFIXES, Record, field_name, read_json_lines
from polyseme.corpora.sample_keys import sample_keys_beside
from polyseme.corpora.semcor import read_semcor_documents
from polyseme.corpora.tables import read_table
from polyseme.corpora.tagsets import wordnet_pos
from polyseme.corpora.unified import key_file_beside, read_keys, read_unified
from polyseme.corpora.user_corpus import senses_in_misc
from polyseme.errors import InputError
from polyseme.lexicon import spelling, wordnet
from polyseme.text.terms import TermFinder
from polyseme.text.windows import windows

_LABEL_FIELDS = ("label", "labels", "sense", "key", "keys")
_SEED_COLUMNS = {"word": ("lemma", "term"), "label": ("sense", "key"), "seeds": ("seed",)}


def read_examples(
    path: StrPath, gold: StrPath | None = None, options: InputOptions | None = None
) -> Iterator[Example]:
    """Read JSON Lines, CSV, TSV, CoNLL-U, a lexical sample, unified-framework XML or SemCor."""
    options = options or InputOptions()
    encoding, column, stated = options.encoding, options.column or "text", options.format_of(path)
    if stated in ("text", "xml", "senseval"):
        yield from _from_markup(path, stated, gold, encoding)
    elif gold is not None:
        raise InputError("--gold is for XML; other formats hold their own labels")
    elif stated == "conllu":
        for passage in read_conllu(path, encoding):
            for token, label in senses_in_misc(passage):
                yield Example(passage, token.start, token.end, label, token.lemma, token.pos)
    elif stated == "jsonl":
        yield from _from_records(read_json_lines(path, encoding), column)
    else:
        columns = {column: (), "label": _LABEL_FIELDS}
        yield from _from_records(read_table(path, columns, encoding, tsv=stated == "tsv"), column)


def _from_markup(
    path: StrPath, stated: str, gold: StrPath | None, encoding: str | None
) -> Iterator[Example]:
    match stated if stated == "senseval" else annotated_format(path, encoding):
        case "senseval":
            keys = gold or sample_keys_beside(Path(path))
            for id, _, passage, labels in read_lexical_sample(path, keys, encoding):
                yield from keyed_examples([passage], {id: labels})
        case "semcor" if gold:
            raise InputError("--gold is for XML; SemCor holds its own labels")
        case "semcor":
            for document in read_semcor_documents(path, encoding=encoding):
                yield from keyed_examples([document.passage], document.keys)
        case found if found or stated == "xml":
            answers = read_keys(gold or key_file_beside(Path(path)), encoding)
            yield from keyed_examples(read_unified(path, encoding), answers)
        case _:
            raise InputError(
                f"{display_name(path)} must be JSON Lines, CSV, TSV, CoNLL-U or XML with labels; "
                "if it is, say which with --input-format"
            )


def _from_records(records: Iterable[Record], column: str) -> Iterator[Example]:
    for record in map(_without_blanks, records):
        text = record.string(column)
        for word in record.records("words") if record.has("words") else [record]:
            if labels := _labels(word):
                yield from _examples(word, text, labels)


def _without_blanks(record: Record) -> Record:
    return replace(record, fields={k: v for k, v in record.fields.items() if v != ""})


def _is_list(record: Record, name: str) -> bool:
    return any(field_name(k) == name and isinstance(v, list) for k, v in record.fields.items())


def _labels(record: Record) -> tuple[str, ...]:
    """None only where the record says that the word has no sense, as fine-tuning allows."""
    name = next(filter(record.has, _LABEL_FIELDS), None)
    if name is None and record.fields.get("key", "") is None:
        return ()
    if name is None:
        raise record.error("it has no label")
    labels = record.strings(name) if _is_list(record, name) else (str(record.identifier(name)),)
    if not all(map(str.strip, labels)):
        raise record.error("a label is blank")
    return labels


def _examples(record: Record, text: str, labels: tuple[str, ...]) -> Iterator[Example]:
    """The one at the record's span, or else one for each use of its word."""
    lemma = record.string("lemma") if record.has("lemma") else None
    pos = wordnet_pos(record.string("pos")) if record.has("pos") else None
    if record.has("pos") and pos is None:
        raise record.error(f"{record.string('pos')!r} is no part of speech; use n, v, a or r")
    if record.has("start") or record.has("end"):
        numbers = {k: _as_number(v) for k, v in record.fields.items()}
        yield Example(text, *replace(record, fields=numbers).span(text), labels, lemma, pos)
        return
    word = record.string("word") if record.has("word") else lemma
    if word is None:
        raise record.error("it needs a 'word', or a 'start' and an 'end', to say what is labelled")
    spans = [
        (window.spans[match.first][0], window.spans[match.last][1])
        for window in windows(text, lambda _: 1)
        for match in _finder(word.lower()).matches(window)
    ]
    if not spans:
        raise record.error(f"{word!r} is not in the text")
    for start, end in spans:
        is_inflected = spelling(text[start:end]) != spelling(word)
        yield Example(text, start, end, labels, lemma or (word if is_inflected else None), pos)


def _as_number(cell: object) -> object:
    whole = isinstance(cell, str) and re.fullmatch(r"([0-9]{1,12})(?:[.,]0+)?", cell)
    return int(whole[1]) if whole else cell


@lru_cache(256)
def _finder(word: str) -> TermFinder:
    return TermFinder([word], wordnet())


def read_seeds(path: StrPath, encoding: str | None = None) -> dict[str, dict[str, list[str]]]:
    """Each word's labels and their seeds, from CSV, TSV or JSON Lines: word, label, seeds."""
    suffix = suffix_of(path)
    records = (
        read_json_lines(path, encoding)
        if suffix in JSON_LINES_SUFFIXES
        else read_table(path, _SEED_COLUMNS, encoding, tsv=suffix == "tsv", header_optional=True)
    )
    seeds: dict[str, dict[str, list[str]]] = {}
    for record in map(_without_blanks, records):
        listed = record.strings("seeds") if _is_list(record, "seeds") else [record.string("seeds")]
        own = re.findall(r"[^\s,;]+", " ".join(listed))
        for label in _labels(record):
            seeds.setdefault(record.string("word").lower(), {}).setdefault(label, []).extend(own)
    if not seeds:
        raise InputError(f"{display_name(path)} has no seeds")
    return seeds
