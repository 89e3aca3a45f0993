import csv
import json

import pytest

from polyseme.corpora.folders import read_labelled


def json_lines(texts, labels):
    pairs = zip(texts, labels, strict=True)
    return "".join(json.dumps({"text": text, "label": label}) + "\n" for text, label in pairs)


@pytest.fixture
def training_file(save, training):
    return save("train.jsonl", json_lines(*training))


@pytest.fixture
def trained(run, training_file, tmp_path):
    assert run("classify", "train", "-i", training_file, "-o", tmp_path / "topics").status == 0
    return tmp_path / "topics"


def test_predict_writes_labels_levels_and_reasons(run, trained, held_out):
    lines = "\n".join([*held_out[0], "", ""]).encode()
    arguments = "classify", "predict", trained, "--lines", "-f", "jsonl"
    *rows, empty = map(json.loads, run(*arguments, "--explain", stdin=lines).out.splitlines())
    assert [(row["id"], row["label"]) for row in rows] == list(enumerate(held_out[1], 1))
    assert [level["label"] for level in rows[0]["levels"]] == ["sport", "sport.football"]
    assert rows[0]["levels"][-1]["score"] == rows[0]["score"] > 0.5
    concepts = {reason["synset"]: reason["words"] for reason in rows[2]["reasons"]}
    assert concepts["10020890-n"] == ["physician"]
    assert (empty["score"], empty["reasons"]) == (0.25, [])


def test_a_table_explains_with_definitions(run, trained):
    table = run("classify", "predict", trained, "We need a physician.", "--explain").out
    assert "medicine" in table
    assert "a licensed medical practitioner" in table


def test_eval_counts_an_unknown_label_as_wrong(run, trained, held_out, save):
    test = save("test.jsonl", json_lines(held_out[0], ["sport.rugby", *held_out[1][1:]]))
    report = json.loads(run("classify", "eval", trained, "-i", test, "--json").out)
    assert (report["accuracy"], report["macro_f1"]) == (75, 75)
    assert report["hierarchical_f1"] == pytest.approx(100 * 5 / 6)
    assert report["accuracy_by_level"] == [100, 50]
    assert "counted as wrong: sport.rugby" in run("classify", "eval", trained, "-i", test).out


def test_folders_and_tables_train_the_same_classifier(run, trained, training, tmp_path):
    with (tmp_path / "train.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("body", "topic"), *zip(*training, strict=True)])
    for number, (text, label) in enumerate(zip(*training, strict=True)):
        folder = tmp_path.joinpath("tree", *label.split("."))
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{number}.txt").write_text(text)
        (folder / ".DS_Store").write_bytes(b"\0")
    columns = "--column", "body", "--label-column", "topic"
    run("classify", "train", "-i", tmp_path / "train.csv", *columns, "-o", tmp_path / "a")
    run("classify", "train", "-i", tmp_path / "tree", "-o", tmp_path / "b")
    folders = trained, tmp_path / "a", tmp_path / "b"
    first, *others = (run("classify", "predict", each, "A tennis ball.").out for each in folders)
    assert "sport.tennis" in first
    assert others == [first, first]


def test_only_subfolders_give_labels(tmp_path, save):
    (tmp_path / "a").mkdir()
    save("a/one.txt", "one")
    other = save("two.jsonl", '{"text": "two", "label": "own"}\n{"text": "three"}')
    found = [(each.text, each.label) for each in read_labelled([tmp_path, other])]
    assert found == [("one", "a"), *[("two", "own"), ("three", None)] * 2]


@pytest.mark.parametrize(
    "options",
    [
        "--method generative --lines --unlabelled -",
        "--method compact --no-label-names",
        "--method terms",
        "--method both --hypernyms 2 --max-concepts 50 --mapping context-cosine",
    ],
)
def test_every_method(run, training_file, held_out, tmp_path, options):
    arguments = "-i", training_file, "-o", tmp_path / "out", *options.split()
    message = run("classify", "train", *arguments, stdin=b"A nurse.\nA loan.\n").err
    assert f"4 classes from 8 labelled and {2 * ('--lines' in options)} unlabelled" in message
    assert "finance" in run("classify", "predict", tmp_path / "out", held_out[0][3]).out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--method nonesuch", "or a classifier: default"),
        ("--method terms --unlabelled -", "cannot use --unlabelled"),
        ("--hypernyms 2", "are for --method concepts"),
        ("--label-column topic", "no document has a label"),
        ("--unlabelled nowhere.txt", "cannot read nowhere.txt"),
    ],
)
def test_train_refuses(refusal, training_file, tmp_path, options, message):
    arguments = "-i", training_file, "-o", tmp_path / "out", *options.split()
    assert message in refusal("classify", "train", *arguments)
    assert not (tmp_path / "out").exists()


def test_other_refusals(refusal, trained, training_file, tmp_path, save):
    assert "already exists" in refusal("classify", "train", "-i", training_file, "-o", tmp_path)
    assert "holds no classifier" in refusal("classify", "predict", tmp_path, "A dog.")
    assert "no documents" in refusal("classify", "eval", trained, "-i", save("none.jsonl", ""))
    assert "has no label" in refusal("classify", "eval", trained, "-i", save("a.txt", "A dog."))
    listed = save("lists.jsonl", json_lines(["A dog.", "A cat."], [["a", "b"], ["a"]]))
    assert "not a list" in refusal("classify", "train", "-i", listed, "-o", tmp_path / "new")
    (tmp_path / "loop").mkdir()
    (tmp_path / "loop/back").symlink_to(tmp_path / "loop")
    assert "links back" in refusal("classify", "predict", trained, "-i", tmp_path / "loop")
