import csv
import gzip
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from polyseme.corpora import files
from polyseme.corpora.glossary import read_glossary
from polyseme.corpora.inputs import InputOptions, read_passages
from polyseme.errors import InputError

TEXT = "The café’s “bank” – £5.\nA second line.\n"
any_text = st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff"))


def texts(path, **options) -> list[str]:
    return [passage.text for passage in read_passages([path], InputOptions(**options))]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_text_reads_the_same_however_it_was_saved(save, encoding, line_end, pack):
    path = save("text", pack(TEXT.replace("\n", line_end).encode(encoding)))
    assert texts(path) == [TEXT]


def test_named_encoding_is_obeyed(save):
    assert texts(save("a.txt", "банк".encode("koi8-r")), encoding="koi8-r") == ["банк"]


@given(any_text)
def test_valid_utf8_is_never_misread(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    path.write_bytes(text.encode())
    assert texts(path) == [text]


@pytest.mark.parametrize("lead", [2**20 - 1, 2**20 + 9])
def test_utf8_that_starts_as_ascii_is_not_misread(save, lead):
    text = "\x1b".ljust(lead, "a") + "é"
    assert texts(save("a.txt", text)) == [text]


def test_blank_lines_keep_their_place(save):
    passages = read_passages([save("a.txt", "one\n\nthree")], InputOptions(lines=True))
    assert [(each.id, each.text) for each in passages] == [(1, "one"), (2, ""), (3, "three")]


def test_json_lines_keep_ids_and_labels(save):
    path = save("a.JSONL", '{"id": 0, "text": "a", "label": 3}\n\n{"Text": "b"}\n')
    found = [(each.id, each.text, each.label) for each in read_passages([path])]
    assert found == [(0, "a", "3"), (2, "b", None)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'id,text\n1,"Yes, a bank"\n'),
        ("a.csv", "ID; Text \n1;Yes, a bank\n;\n"),
        ("a.csv", 'Export of "text\n\nid,text,\n\n1, "Yes, a bank",\nid,text,\n'),
        ("a.csv", "sep=|\nid|text\n1|Yes, a bank"),
        ("a.csv", "text\nYes, a bank\n"),
        ("a.csv", "text\tid\nYes, a bank\t1\n"),
        ("a.tsv", 'id\ttext\n1\t"Yes, a bank"\n'),
    ],
)
def test_table_reads_the_same_however_it_was_saved(save, name, content):
    assert texts(save(name, content)) == ["Yes, a bank"]


def test_tsv_text_may_open_with_a_quotation(save):
    rows = ['"No," she said.', '"Never closed', "Next"]
    path = save("a.tsv", "n\tbody\n" + "".join(f"1\t{row}\n" for row in rows))
    assert texts(path, column="Body") == rows


@given(st.lists(any_text.map(str.strip).filter(bool), max_size=4), st.sampled_from(",;\t"))
def test_any_text_survives_csv_and_json(tmp_path_factory, rows, separator):
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows([("n", "text"), *enumerate(rows)])
    lines = "".join(json.dumps({"text": row}, ensure_ascii=False) + "\n" for row in rows)
    for name, content in [("any.csv", table.getvalue()), ("any.jsonl", lines)]:
        path = tmp_path_factory.getbasetemp() / name
        path.write_bytes(content.encode())
        assert texts(path) == rows


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        ("a.txt", b"a" * 2**20 + b"\n\xe9", "line 2: not valid utf-8"),
        ("a.txt", "text".encode("utf-16")[:-1], "not valid"),
        ("a.gz", gzip.compress(b"some text")[:-6], "incomplete gzip"),
        ("a.jsonl", '{"text": "a"}\n{"text": ', "line 2: expected one JSON object"),
        ("a.jsonl", '["text"]', "expected one JSON object"),
        ("a.jsonl", "[" * 100_000, "nested too deeply"),
        ("a.jsonl", '{"text": "\\ud800"}', "surrogate"),
        ("a.jsonl", '{"text": 5}', "must be a string"),
        ("a.jsonl", '{"body": "a"}', "no value for 'text'.*body"),
        ("a.csv", "id,body\n1,a\n", "no header that names 'text'.*id,body"),
        ("a.csv", "text,text\na,b\n", "several columns"),
        ("a.csv", "id,text\n1,a\n2,b, c\n", "line 3: expected 2 fields"),
        ("a.csv", 'id,text\n1,"a\n2,b\n', "line 2: a quoted field"),
        ("a.tsv", 'id\ttext\n1\t"a\nb"\n', "--input-format csv"),
        ("a.conllu", "Just a sentence.\n", "line 1: a CoNLL-U row"),
        ("a.xml", "<corpus><text>", "not well-formed"),
        ("a.xml", "", "not well-formed"),
        ("a.xml", "<html/>", "no <text>"),
        ("a.xml", "<text>Plain words</text>", "expected <sentence>"),
        ("a.xml", "<text><sentence><instance>a</instance></sentence></text>", "has no id"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_file_is_refused_with_its_cause(save, name, content, cause):
    with pytest.raises(InputError, match=cause):
        texts(save(name, content))


def test_overlong_document_is_refused_not_cut(save, monkeypatch):
    monkeypatch.setattr(files, "MAX_DOCUMENT_CHARACTERS", 10)
    path = save("a.txt", "12345\n12345\n")
    assert texts(path, lines=True) == ["12345", "12345"]
    with pytest.raises(InputError, match="limited to 10 characters"):
        texts(path)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("g.csv", 'term,definition\nbug,"a fault, in code"\n'),
        ("g.csv", 'bug,"a fault, in code"\n'),
        ("g.csv", "bug;a fault, in code\n"),
        ("g.csv", "Our terms\nMeaning;Word\na fault, in code;bug\n"),
        ("g.tsv", "bug\ta fault, in code\n"),
        ("g.jsonl", '{"term": "bug", "definition": "a fault, in code"}\n'),
    ],
)
def test_glossary_reads_the_same_however_it_was_saved(save, name, content):
    assert read_glossary(save(name, content)) == [("bug", "a fault, in code")]


@pytest.mark.parametrize(
    ("content", "cause"), [("", "no entries"), ("term,definition\nbug,\n", "line 2: an entry")]
)
def test_unusable_glossary_is_refused(save, content, cause):
    with pytest.raises(InputError, match=cause):
        read_glossary(save("g.csv", content))
