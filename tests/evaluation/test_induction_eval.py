"""``polyseme eval`` with the induction methods."""

import json

import pytest

from polyseme.evaluation.induction import evaluate_induction
from polyseme.evaluation.induction_data import load_sample
from polyseme.induction import find_uses

CONTEXTS = {
    "river": "We fished from the muddy %% bank %% of the river .",
    "money": "She opened a savings account at the %% bank %% .",
}


@pytest.fixture
def sample(save):
    lines = [f"bank.n | {sense} | {CONTEXTS[sense]}\n" for sense in ["river"] * 20 + ["money"] * 30]
    return save("bank.data", "".join([*lines, "rare.a | 1 | A %% rare %% bird .\n"]))


def test_methods_stand_beside_both_baselines(run, sample, tmp_path):
    methods = "--method", "contextual", "--method", "lda,senses=2"
    status, out, _ = run("eval", sample, *methods, "--json", "--plot", tmp_path / "counts.svg")
    report = json.loads(out)
    assert status == 0
    for result in report["results"]:
        assert result["sense_counts"] == {"bank.n": [2, 2], "rare.a": [1, 1]}
        assert result["v_measure"] == pytest.approx(100)
        assert result["supervised"] > report["baselines"][0]["supervised"] + 30
    assert [each["method"] for each in report["baselines"]] == ["one cluster", "one per use"]
    assert "<svg" in (tmp_path / "counts.svg").read_text()


def test_senses_can_come_from_other_text(sample):
    training = find_uses(["bank"], ["The bank lent us money."] * 6)
    report = evaluate_induction(sample, training=training)
    assert report.results[0].sense_counts["bank.n"] == (1, 2)
    assert "one per use" in str(report)


def test_refusals(refusal, sample, unified_xml):
    assert "lexical sample" in refusal("eval", unified_xml, "--method", "hdp")
    assert "no option" in refusal("eval", sample, "--method", "hdp,colour=3")
    assert ".png" in refusal("eval", sample, "--method", "hdp", "--plot", sample)


def test_the_semeval_folders(shared):
    nouns = load_sample(shared / "data/semeval2007-lexical-sample")
    assert "5,883 of the task's 15,852" in nouns.note
    assert sum(item.official[0].scored.sum() for item in nouns.items.values()) == 2559
    items = load_sample(shared / "data/semeval2010-wsi").items
    assert (len(items), sum(len(item.uses) for item in items.values())) == (100, 8915)
    assert {use.text.lower() for use in items["chip.n"].uses} == {"chip", "chips"}
