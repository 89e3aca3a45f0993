import gzip
import json
from pathlib import Path

import pytest

from polyseme.corpora import files
from polyseme.corpora.inputs import InputOptions
from polyseme.corpora.tolerant import read_tolerantly


def read(path, **options):
    rejected = []
    ((_, passages),) = read_tolerantly([str(path)], InputOptions(**options), rejected.append)
    return [(passage.id, passage.text) for passage in passages], rejected


@pytest.mark.parametrize(
    ("name", "opening", "bad", "cause"),
    [
        ("a.jsonl", b"", b'{"text": "cut', "one JSON object"),
        ("a.jsonl", b"", b"[1]", "one JSON object"),
        ("a.jsonl", b"", b'{"body": "two"}', "no value for 'text'"),
        ("a.jsonl", b"", b'{"text": "\\ud800"}', "surrogate"),
        ("a.jsonl", b"", b'{"text": "\xff"}', "not valid utf-8"),
        ("a.txt", b"", b"a \0 b", "NUL"),
        ("a.csv", b"text,n\n", b"two,2,3", "expected 2 fields"),
        ("a.csv", b"text,n\n", b'"two,2', "does not close"),
        ("a.csv", b"text,n\n", b'"two"s,2', "does not close"),
        ("a.csv", b"text,n\n", b'"two\n\xff\nlines",2', "not valid utf-8"),
        ("a.tsv", b"text\tn\n", b"two", "expected 2 fields"),
    ],
)
def test_a_bad_record_keeps_its_place(save, name, opening, bad, cause):
    row = {"a.jsonl": b'{"text": "%s"}', "a.txt": b"%s", "a.csv": b"%s,1", "a.tsv": b"%s\t1"}[name]
    path = save(name, opening + b"\n".join([row % b"one", bad, row % b"three", row % b"four"]))
    documents, (rejected,) = read(path, lines=True, encoding="utf-8")
    assert documents == [(1, "one"), (3, "three"), (4, "four")]
    assert cause in rejected.reason
    assert rejected.record.encode(errors="surrogateescape") == bad


def test_a_line_past_the_limit(save, monkeypatch):
    monkeypatch.setattr(files, "MAX_DOCUMENT_CHARACTERS", 10)
    documents, (rejected,) = read(save("a.txt", f"one\n{'x' * 99}\nthree"), lines=True)
    assert (documents, rejected.line) == ([(1, "one"), (3, "three")], 2)


def test_the_run_goes_on_and_says_so(corpus, run, save, joined, manifest):
    folder = corpus(2, 5)
    good = (folder / "0.jsonl").read_bytes()
    save("corpus/0.jsonl", good + "é\n".encode() * 3 + b"\xff\n")
    save("corpus/0.png", b"\x89PNG\0\0")
    save("corpus/2.jsonl.gz", gzip.compress(good)[:-20])
    arguments = "tag", "-i", "corpus/*", "-o", "out"
    for _ in range(2):
        status, _, err = run(*arguments)
        assert (status, manifest()["set_aside"], manifest()["complete"]) == (3, 6, True)
        assert (
            "set aside 6, listed in out/_rejected.ndjson; the first: corpus/0.jsonl, line 6" in err
        )
    rejected = list(map(json.loads, Path("out/_rejected.ndjson").read_bytes().splitlines()))
    assert [each["record"] for each in rejected] == ["é", "é", "é", "\\xff", None, None]
    assert "damaged" in rejected[-1]["reason"]
    assert joined().count("\n") >= 10
    save("corpus/0.jsonl", good)
    assert run("tag", "-i", "corpus/*.jsonl", "-o", "out").status == 0
    assert not Path("out/_rejected.ndjson").exists()


def test_nothing_readable_is_an_error_and_changes_nothing(corpus, run, refusal, joined):
    corpus(1, 5)
    run("tag", "-i", "corpus/*", "-o", "out")
    before = joined()
    assert "no value for 'body'" in refusal(
        "tag", "-i", "corpus/*", "-o", "out", "--column", "body"
    )
    assert joined() == before != ""
