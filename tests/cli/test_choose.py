import json

import pytest

QUESTION = {
    "text": "The bank approved our loan.",
    "start": 4,
    "end": 8,
    "definitions": ["the land beside a river", "a business that lends money"],
}


def lines(*questions: dict) -> bytes:
    return "".join(json.dumps(question) + "\n" for question in questions).encode()


def test_answers_follow_the_callers_order(run):
    swapped = {**QUESTION, "definitions": QUESTION["definitions"][::-1]}
    output = run("choose", "-f", "jsonl", stdin=lines({**QUESTION, "id": "q"}, swapped)).out
    first, second = map(json.loads, output.splitlines())
    assert [(first["id"], first["choice"]), (second["id"], second["choice"])] == [("q", 1), (2, 0)]
    assert sum(first["probabilities"]) == pytest.approx(1)


def test_table_shows_the_chosen_definition(run, save):
    assert "lends money" in run("choose", "-i", save("q.jsonl", lines(QUESTION))).out


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"end": 99}, "4:99 marks no word"),
        ({"start": "4"}, "whole number"),
        ({"definitions": []}, "at least one"),
        ({"definitions": "a bank"}, "list of strings"),
    ],
)
def test_bad_question_names_its_line(refusal, fault, cause):
    message = refusal("choose", stdin=lines(QUESTION, QUESTION | fault))
    assert "line 2" in message
    assert cause in message
