import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from polyseme.corpora.inputs import InputOptions, read_passages
from polyseme.corpora.lexical_sample import read_lexical_sample
from polyseme.corpora.sense_map import read_sense_map
from polyseme.errors import InputError

SAMPLE = """<?xml version="1.0" encoding="iso-8859-1" ?>
<corpus lang='english'>
<lexelt item="bank.n">
<instance id="bank.1" docsrc="x">
<answer instance="bank.1" senseid="U"/><answer instance="bank.1" senseid="shore"/>
<context>
A café &mdash; by AT&T . [/p] [p]
The &bquo;<head>banks</head>do n't , like the <head>bank</head> , <sat id="x">flood</sat> .
</context>
</instance>
</lexelt>
</corpus>
"""


def marked(instance):
    (token,) = instance.passage.tokens
    return instance.passage.text[token.start : token.end], token.lemma, token.pos


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8", "utf-8-sig", "utf-16"])
def test_loose_markup_becomes_running_text(save, encoding):
    path = save("a.xml", SAMPLE.replace("\n", "\r\n").encode(encoding))
    (instance,) = read_lexical_sample(path)
    assert instance.passage.text == "A café — by AT&T.\nThe “ banks don't, like the bank, flood."
    assert marked(instance) == ("banks", "bank", "n")
    assert (instance.id, instance.item, instance.labels) == ("bank.1", "bank.n", ("shore", "U"))


def test_key_file_overrides_inline_answers(save):
    keys = save("a.key", "bank bank.1 P money/0.7 pile/0.3 !! unsure\n")
    (instance,) = read_lexical_sample(save("a.xml", SAMPLE), keys)
    assert instance.labels == ("money", "pile", "P")


def test_archive_of_tagged_contexts(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("s/README", "not data")
        archive.writestr(
            "s/hard.pos",
            '<lexelt item="hard-a"><instance id="h"><answer senseid="HARD1"/><context> '
            '<wf pos="RB">so</wf> <head> <wf pos="JJ">hard</wf></head> <wf pos=".">.</wf>'
            "</context></instance></lexelt>",
        )
    (instance,) = read_lexical_sample(tmp_path / "a.zip")
    assert (instance.item, instance.passage.text) == ("hard.a", "so hard.")


@given(st.text("ab ,.'&(", max_size=12), st.text("ab ,.'&)", max_size=12))
def test_the_token_is_always_on_the_marked_word(tmp_path_factory, left, right):
    path = tmp_path_factory.getbasetemp() / "rows.data"
    path.write_text(f"run.v | 2 | {left} %% ran %% {right}\n")
    (instance,) = read_lexical_sample(path)
    assert (marked(instance), instance.labels) == (("ran", "run", "v"), ("2",))


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (SAMPLE.replace("head>", "b>"), "line 10: the <instance> marks no word"),
        (SAMPLE.partition("</context>")[0], "bank.1 is not closed"),
        (SAMPLE.replace(' item="bank.n"', ""), "line 4: an <instance> needs"),
        ("<corpus/>", "not a lexical sample"),
        ("run.v | 2 | we %% ran %% .\nrun.v | 1 | no mark\n", "line 2"),
    ],
)
def test_faults_are_located(save, content, problem):
    with pytest.raises(InputError, match=problem):
        list(read_lexical_sample(save("a.xml", content)))


def test_tag_reads_samples(save, run):
    assert run("tag", "-i", save("a.xml", SAMPLE), "-f", "keys").out.startswith("bank.1 bank%1")
    (passage,) = read_passages([save("a.train", SAMPLE)], InputOptions("senseval"))
    assert passage.id == "bank.1"


def test_sensevals_parents_connect_senses(save):
    groups = read_sense_map(save("map", "a 2 b\nb 3 c\nd\ne 2 f\na 2 g\n"))
    assert groups["a"] == groups["b"] == groups["c"] == groups["g"] != groups["e"] == groups["f"]


@pytest.mark.parametrize("line", ["a x\n", "a\tx\r\n", '\ufeff"a", "x"\n', "# note\na;x"])
def test_two_columns(save, line):
    assert read_sense_map(save("map", line)) == {"a": "x"}


@pytest.mark.parametrize(
    ("data", "keys", "count"),
    [
        ("senseval2-lexical-sample/eng-lex-samp.evaluation.xml.gz", "Senseval2.key", 4328),
        ("senseval3-lexical-sample/EnglishLS.train.gz", None, 7860),
        ("semeval2007-lexical-sample/training_data4.data.gz", None, 5571),
    ],
)
def test_every_published_instance_gets_its_labels(shared, data, keys, count):
    path = shared / "data" / data
    instances = read_lexical_sample(path, keys and path.with_name(keys))
    assert sum(bool(instance.labels) for instance in instances) == count
