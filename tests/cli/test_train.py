import json
import subprocess
import sys

import pytest

SAMPLE = """<corpus><lexelt item="bat.n">
<instance id="1"><answer senseid="animal"/><context><head>Bats</head> fly .</context></instance>
<instance id="2"><answer senseid="club"/><context>Swing a <head>bat</head> .</context></instance>
</lexelt></corpus>"""
CONLLU = """1|Bats|bat|NOUN|_|_|2|nsubj|_|Sense=animal
2|fly|fly|VERB|_|_|0|root|_|_

# newdoc
1|Swing|swing|VERB|_|_|0|root|_|_
2|bat|bat|NOUN|_|_|1|obj|_|Sense=club
""".replace("|", "\t")
FILES = {
    "words.csv": "text,word,label\nBats fly.,bat,animal\nSwing a bat.,bat,club\n",
    "spans.csv": "Sense;Text;Start;End\r\nanimal;Bats fly.;0;4\r\nclub;Swing a bat.;8.0;11.0\r\n",
    "spans.jsonl": '{"text":"Bats fly.","start":0,"end":4,"labels":["animal"]}\n'
    '{"text":"Swing a bat.","words":[{"start":8,"end":11,"key":"club"},'
    '{"start":0,"end":5,"key":null}]}\n',
    "sample.xml": SAMPLE,
    "parsed.conllu": CONLLU,
}


def tagged(run, folder, text):
    return run("tag", "--method", folder, "-f", "inline", text).out.strip()


@pytest.mark.parametrize("name", FILES)
def test_each_format_trains_a_method_that_tags(name, run, save, tmp_path):
    folder = tmp_path / "bats"
    assert run("train", "--method", "svm", "-i", save(name, FILES[name]), "-o", folder).status == 0
    assert tagged(run, folder, "The bats fly.") == "The bats_animal fly."
    assert tagged(run, folder, "Swing that bat.") == "Swing that bat_club."


def test_unified_xml(run, unified_xml, tmp_path):
    run("train", "--method", "decision-list", "-i", unified_xml, "-o", tmp_path / "list")
    assert "otherwise -> dog%1:05:00::" in (tmp_path / "list/rules.txt").read_text()
    assert tagged(run, tmp_path / "list", "It zorbles.") == "It zorbles_close%2:41:00::."


def test_bootstrap(run, save, tmp_path):
    seeds = save("seeds.csv", 'word,label,seeds\nbat,animal,"cave, wing"\nbat,club,ball\n')
    text = save("text.txt", "Bats sleep in caves.\nHis bat hit the ball.\n")
    options = "--method", "bootstrap", "--seeds", seeds, "--lines", "-o", tmp_path / "bats"
    assert run("train", "-i", text, *options).status == 0
    line = run("tag", "--method", tmp_path / "bats", "-f", "jsonl", "A sleeping bat.").out
    assert [word["key"] for word in json.loads(line)["words"]] == ["animal"]


def test_training_a_method_needs_no_pytorch(save, tmp_path):
    code = "import sys; sys.modules['polyseme.training'] = None; "
    code += "from polyseme.cli import main; sys.exit(main())"
    file = save("words.csv", FILES["words.csv"])
    command = "train", "--method", "decision-list", "-i", file, "-o", tmp_path / "list"
    subprocess.run([sys.executable, "-c", code, *command], check=True)
    assert (tmp_path / "list/method.json").is_file()


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("text,label\nA bat.,x\n", [], "line 2: it needs a 'word'"),
        ("text,word,label\nA cat.,bat,x\n", [], "line 2: 'bat' is not in the text"),
        ("text,word,label\nA bat.,bat,\n", [], "line 2: it has no label"),
        ("text,word,label,pos\nA bat.,bat,x,thing\n", [], "no part of speech"),
        ("text,word,label\n", [], "no labelled examples"),
        ("", ["--seeds", "seeds.csv"], "no other method takes it"),
        ("", ["--method", "bootstrap"], "needs --seeds"),
        ("", ["--method", "lesk"], "cannot be trained"),
        ("", ["--epochs", 2], "are for the encoder"),
    ],
)
def test_refusals(content, options, message, refusal, save, tmp_path):
    file, folder = save("examples.csv", content), tmp_path / "out"
    assert message in refusal("train", "--method", "svm", "-i", file, "-o", folder, *options)
    assert not folder.exists()


def test_untrained_methods_say_what_they_need(refusal):
    assert "polyseme data fetch semcor" in refusal("tag", "--method", "svm", "A bank.")
    assert "--seeds" in refusal("tag", "--method", "bootstrap", "A bank.")
