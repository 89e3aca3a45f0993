import gzip
import json
import re
from html.parser import HTMLParser

import pytest

import polyseme
from polyseme.text import html

SENTENCE = "The violin and the “trombone”."


def records(output: str) -> list[dict]:
    return [json.loads(line) for line in output.splitlines()]


def test_jsonl_has_the_promised_fields(run):
    (document,) = records(run("tag", SENTENCE, "-f", "jsonl").out)
    assert list(document) == ["id", "text", "words"]
    assert document["text"] == SENTENCE
    violin, trombone = document["words"]
    assert 0 < violin.pop("confidence") <= 1
    assert violin == {
        "start": 4,
        "end": 10,
        "text": "violin",
        "lemma": "violin",
        "pos": "n",
        "key": "violin%1:06:00::",
        "synset": "04536866-n",
    }
    assert SENTENCE[trombone["start"] : trombone["end"]] == "trombone"


def test_split_phrasal_verb_lists_its_parts(run):
    (document,) = records(run("tag", "They called the match off.", "-f", "jsonl").out)
    assert document["words"][0]["parts"] == [[5, 11], [22, 25]]


def test_long_document_is_written_whole(run):
    text = 'A violin 🎻, "a" trombone.\n' * 600
    (document,) = records(run("tag", "-f", "jsonl", stdin=text.encode()).out)
    assert document["text"] == text
    assert [word["text"] for word in document["words"]] == ["violin", "trombone"] * 600


def test_documents_come_out_in_input_order(run, save):
    first = save("a.jsonl.gz", gzip.compress(b'{"id": "x", "text": "violin"}\n{"text": ""}\n'))
    second = save("b.csv", "text\ntrombone\n")
    found = records(run("tag", "-i", first, "-i", second, "-f", "jsonl").out)
    assert [(each["id"], len(each["words"])) for each in found] == [("x", 1), (2, 0), (3, 1)]


def test_standard_input_in_a_named_format(run):
    arguments = ["--input-format", "csv", "--column", "body", "-f", "inline"]
    assert (
        run("tag", *arguments, stdin=b"n,body\n1,a violin\n").out == "a violin_violin%1:06:00::\n"
    )


def test_inline_keeps_the_lines(run):
    assert run("tag", "a violin.\n\nthe", "--lines", "-f", "inline").out == (
        "a violin_violin%1:06:00::.\n\nthe\n"
    )


def test_table_shows_ids_for_several_documents_and_never_escapes(run):
    assert run("tag", SENTENCE).out.split()[:5] == ["word", "sense", "conf", "definition", "violin"]
    lines = '{"id": "[red]\\u001b[2J", "text": "violin"}\n{"text": "trombone"}\n'
    table = run("tag", "--input-format", "jsonl", stdin=lines.encode()).out
    assert table.splitlines()[1].startswith("[red]\\x1b[2J  violin")


def test_keys_answer_instances_only(run, unified_xml):
    assert run("tag", "-i", unified_xml, "-f", "keys", "--method", "first-sense").out == (
        "a.d000.s000.t000 dog%1:05:00::\n"
        "a.d000.s000.t001 red_tape%1:04:00::\n"
        "semeval2007.d000.s000.t000 bank%1:17:01::\n"
    )


def test_conllu_gains_senses_and_nothing_else(run, conllu_file, save):
    output = run("tag", "-i", conllu_file, "-f", "conllu").out
    assert re.search(r"\tbark\t.*\tSpaceAfter=No\|Sense=bark%2.*\|Synset=\d{8}-v\|Conf", output)
    bare = re.sub(r"\|?Sense=.*", "", output).replace("\t\n", "\t_\n")
    assert bare == conllu_file.read_text()
    assert run("tag", "-i", save("again.conllu", output), "-f", "conllu").out == output


def test_raw_text_becomes_conllu_that_reads_back(run, save):
    output = run("tag", "We hate red tape. A violin!", "-f", "conllu").out
    assert "\tred tape\tred_tape\tNOUN\t" in output
    (document,) = records(run("tag", "-i", save("a.conllu", output), "-f", "jsonl").out)
    assert document["text"] == "We hate red tape.\nA violin!"


def test_xml_keeps_its_sentences_as_conllu(run, unified_xml):
    output = run("tag", "-i", unified_xml, "-f", "conllu").out
    assert re.findall("# text = (.*)", output) == [
        "Dogs hate red tape.",
        "Why?",
        "The bank zorbled",
    ]


class Elements(HTMLParser):
    def __init__(self, page: str) -> None:
        super().__init__()
        self.names = set()
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.names |= {tag, *dict(attrs)}


def test_page_is_self_contained_and_escapes_everything(run, save):
    glossary = save("g.csv", "widget,<img src=x>\n")
    record = {"id": "<script>", "text": "<script>alert(1)</script> a violin, a widget"}
    source = save("a.jsonl", json.dumps(record))
    page = run("tag", "-i", source, "-f", "html", "--glossary", glossary, "--glossary-only").out
    assert page.startswith("<!DOCTYPE html>")
    assert "&lt;img src=x&gt;" in page
    assert not Elements(page).names & {"script", "img", "link", "src", "href"}


def test_notebook_view_shows_definitions_and_says_when_it_stops(monkeypatch):
    document = polyseme.tag(SENTENCE)
    assert "a brass instrument" in document._repr_html_()
    monkeypatch.setattr(html, "NOTEBOOK_WORDS", 1)
    assert "first 1 of 2" in document._repr_html_()
    assert "trombone" not in document._repr_html_()


def test_glossary_word_has_a_definition_and_no_synset(run, save):
    glossary = save("g.csv", "term,definition\nfrobnitz,a part of our product\n")
    arguments = ["A violin and a frobnitz.", "--glossary", glossary, "-f", "jsonl"]
    violin, frobnitz = records(run("tag", *arguments).out)[0]["words"]
    assert "definition" not in violin
    assert (frobnitz["synset"], frobnitz["definition"]) == (None, "a part of our product")
    assert len(records(run("tag", *arguments, "--glossary-only").out)[0]["words"]) == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-i", "nonesuch.txt"], "cannot read nonesuch.txt"),
        (["-i", "nonesuch/*"], "no input file matches"),
        (["-i", "x" * 5000], "too long"),
        (["a", "-i", "b"], "either a text or files"),
        (["a \udcff"], "not valid Unicode"),
        (["a", "-f", "keys"], "instance ids"),
        (["a", "-f", "yaml"], "yaml"),
        (["a", "--method", "nonesuch"], "nonesuch"),
        (["a", "--model", "nonesuch"], "nonesuch"),
        (["a", "--min-confidence", "2"], "min-confidence"),
        (["a", "--glossary-only"], "needs --glossary"),
        (["--column", "body"], "--input-format"),
        (["--encoding", "nonesuch"], "not a text encoding"),
        (["a", "-o", "nonesuch/out"], "cannot write nonesuch/out"),
        (["a", "-o", "."], "directory"),
        (["a", "-o", "nonesuch/"], "directory"),
        (["--nonesuch\x1b[2J"], "--nonesuch\\x1b[2J"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_misuse_gives_one_line(refusal, arguments, cause):
    assert cause in refusal("tag", *arguments)
