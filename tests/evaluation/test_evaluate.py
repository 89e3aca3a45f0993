import json

import pytest

from polyseme.evaluation import evaluate


def test_scores_worked_out_on_paper(unified_xml):
    (result,) = evaluate(unified_xml, methods=["first-sense"]).results
    overall = result.overall
    assert (overall.targets, overall.answered, overall.right) == (4, 3, 2)
    assert (overall.precision, overall.recall, overall.f1) == pytest.approx((200 / 3, 50, 400 / 7))
    assert {name: each.f1 for name, each in result.by_set.items()} == {
        "a": 100,
        "semeval2007": 0,
        "without semeval2007": 100,
    }
    assert {name: each.targets for name, each in result.by_pos.items()} == {"nouns": 3, "verbs": 1}
    assert result.by_rank["non-first senses"].right == 0


def test_raw_hides_the_given_lemma(save):
    save("a.gold.key.txt", "t trombone%1:06:00::\n")
    instance = '<instance id="t" lemma="trombone" pos="NOUN">violin</instance>'
    data = save("a.data.xml", f"<corpus><text><sentence>{instance}</sentence></text></corpus>")
    assert evaluate(data).results[0].overall.right == 1
    assert evaluate(data, raw=True).results[0].overall.right == 0


def test_cases_get_one_answer_each_and_may_forbid_a_sense(save):
    cases = [
        ("right", 4, 10, ["violin%1:06:00::"]),
        ("rightly none", 0, 3, []),
        ("wrongly tagged", 4, 10, []),
        ("the longer overlap answers", 4, 23, ["violin%1:06:00::"]),
    ]
    text = "The violin and trombone"
    lines = (
        json.dumps({"text": text, "start": start, "end": end, "keys": keys, "kind": kind})
        for kind, start, end, keys in cases
    )
    report = evaluate(save("cases.jsonl", "\n".join(lines)))
    assert report.settings["raw"]
    assert [each.right for each in report.results[0].by_set.values()] == [1, 1, 0, 0]


def test_command_states_its_settings(run, unified_xml, save):
    gold = save("other.txt", "a.d000.s000.t000 dog%1:05:00::\nstray dog%1:05:00::\n")
    arguments = [
        "eval",
        unified_xml,
        "--gold",
        gold,
        "--method",
        "neural",
        "--method",
        "first-sense",
    ]
    report = json.loads(run(*arguments, "--json").out)
    assert [result["method"] for result in report["results"]] == ["neural", "first-sense"]
    assert report["settings"]["instances_without_keys"] == 3
    assert report["settings"]["keys_without_instances"] == 1
    assert "model: default" in run(*arguments).out


def test_unusable_data_gives_one_line(refusal, unified_xml, save):
    assert "polyseme data fetch all-words" in refusal("eval", "all")
    assert "--gold" in refusal("eval", save("alone.xml", unified_xml.read_text()))
    assert "nothing to score" in refusal("eval", unified_xml, "--gold", save("k", "x dog%1\n"))
    assert "not a test set" in refusal("eval", save("notes.txt", ""))


def test_first_sense_baseline_has_its_published_score(shared, monkeypatch):
    monkeypatch.setenv("POLYSEME_DATA", str(shared / "data"))
    (result,) = evaluate("ALL", methods=["first-sense"]).results
    assert (result.overall.targets, round(result.overall.f1, 1)) == (7253, 65.2)
    assert round(result.by_set["semeval2007"].baseline_f1, 1) == 55.2
