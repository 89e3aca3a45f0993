"""The API answers as the command does, and names what is wrong with a request."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from polyseme import Tagger, wordnet
from polyseme.methods import NaiveBayes

TEXT = "😀 She sat on the bank, and they called the match off. <b>Zoë</b> left."
QUESTION = {
    "text": "The bank approved our loan.",
    "start": 4,
    "end": 8,
    "definitions": ["the land beside a river", "a business that lends money"],
}
JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize(
    ("fields", "options"),
    [
        ({}, []),
        ({"method": "first-sense", "explain": True}, ["--method", "first-sense", "--explain"]),
        ({"coarse": True, "min_confidence": 0.6}, ["--coarse", "--min-confidence", "0.6"]),
    ],
)
def test_tag_answers_with_the_commands_line(client, run, fields, options):
    answer = client.post("/api/tag", json={"text": TEXT, **fields})
    assert answer.text == run("tag", TEXT, "-f", "jsonl", *options).out
    assert answer.json()["words"]


def test_a_long_text_is_tagged_to_its_end(client):
    text = "Dogs bark." + " " * 30_000 + "Boats float."
    words = client.post("/api/tag", json={"text": text}).json()["words"]
    assert [word["text"] for word in words] == ["Dogs", "bark", "Boats", "float"]


@given(st.lists(st.sampled_from(["bank", "😀", "e\u0301", "\r\n", " ", "\0", "ran"]) | st.text()))
def test_offsets_count_code_points_of_the_text_as_sent(client, pieces):
    text = " ".join(pieces)
    document = client.post("/api/tag", json={"text": text}).json()
    assert document["text"] == text
    assert all(text[word["start"] : word["end"]] == word["text"] for word in document["words"])


def test_a_batch_keeps_its_order_and_ids(client):
    texts = [TEXT, {"id": "b", "text": "Banks lend."}, "", {"id": 0, "text": "Dogs bark."}]
    documents = client.post("/api/tag/batch", json={"texts": texts}).json()["documents"]
    assert [document["id"] for document in documents] == [1, "b", 3, 0]
    for document in documents:
        alone = client.post("/api/tag", json={"id": document["id"], "text": document["text"]})
        assert alone.json() == document
    assert client.post("/api/tag/batch", json={"texts": []}).json() == {"documents": []}


def test_alternatives_are_the_librarys(client):
    text = "Mr. Brown sat on the bank."
    document = client.post("/api/tag", json={"text": text, "alternatives": True}).json()
    tagged = Tagger().tag(text)
    assert document["names"] == [name._asdict() for name in tagged.names] != []
    for fields, word in zip(document["words"], tagged.words, strict=True):
        for listed, (sense, chance) in zip(fields["alternatives"], word.alternatives, strict=True):
            assert listed == {"id": sense.key, "probability": pytest.approx(chance, rel=1e-3)}
            assert document["senses"][sense.key]["definition"] == sense.definition


def test_every_offered_method_works_without_any_corpus(client):
    for method in client.get("/api/server").json()["methods"]:
        question = {"text": "Boats passed the bank.", "method": method, "explain": True}
        *_, word = client.post("/api/tag", json=question).json()["words"]
        assert wordnet().sense(word["key"]).lemma == "bank"
        assert word["explanation"]


def test_choose_answers_with_the_commands_line(client, run):
    expected = run("choose", "-f", "jsonl", stdin=json.dumps(QUESTION).encode()).out
    answer = client.post("/api/choose", json=QUESTION)
    assert answer.text == expected
    assert answer.json()["choice"] == 1


@pytest.mark.parametrize(
    ("path", "command"),
    [
        ("lookup?query=banks&pos=n", "lookup banks --pos n"),
        ("lookup?query=pug&relation=hypernym&depth=3", "lookup pug -r hypernym --depth 3"),
        ("similarity?a=dog&b=cat&explain=true", "similarity dog cat --explain"),
        ("similarity?a=run&b=walk&measure=lin&pos=v", "similarity run walk -m lin --pos v"),
    ],
)
def test_the_lexicon_answers_as_the_command_does(client, run, path, command):
    assert client.get(f"/api/{path}").json() == json.loads(run(*command.split(), "--json").out)


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("tag", "{}", 422, "text: Field required"),
        ("tag", "[]", 422, "expected a JSON object"),
        ("tag", '{"text": "a"', 422, "not JSON"),
        ("tag", '{"text": 7}', 422, "text: Input should be a valid string"),
        ("tag", '{"text": "\\ud83d dog"}', 422, "text: "),
        ("tag", '{"text": "a", "min_confidence": NaN}', 422, "min_confidence: "),
        ("tag", '{"text": "a", "model": "accurate"}', 422, "no field 'model'"),
        ("tag", b'{"text": "caf\xe9"}', 400, "parsing the body"),
        pytest.param("tag", "[" * 100_000, 400, "parsing the body", id="nested"),
        ("tag/batch", '{"texts": ["a", {"text": 1}]}', 422, "texts.1.text: "),
        ("choose", json.dumps(QUESTION | {"end": 80}), 422, "no span"),
        ("choose", json.dumps(QUESTION | {"definitions": [" "]}), 422, "every definition"),
        ("choose", json.dumps(QUESTION | {"definitions": []}), 422, "definitions: "),
        ("lookup?query=zorble", None, 404, "no word 'zorble'"),
        ("lookup?query=dog&relation=cousin", None, 404, "no relation"),
        ("lookup?query=dog&depth=21", None, 422, "depth: "),
        ("similarity?a=dog", None, 422, "b: Field required"),
        ("similarity?a=dog&b=cat&measure=feel", None, 404, "no measure"),
    ],
)
def test_a_bad_request_is_told_why(client, path, body, status, cause):
    answer = client.request("POST" if body else "GET", f"/api/{path}", content=body, headers=JSON)
    assert answer.status_code == status
    assert cause in answer.json()["detail"]


def test_a_body_may_begin_with_a_byte_order_mark(client):
    body = json.dumps({"text": TEXT}, ensure_ascii=False).encode("utf-8-sig")
    assert client.post("/api/tag", content=body, headers=JSON).json()["text"] == TEXT


@pytest.fixture
def snakes(tmp_path):
    examples = [("The python swallowed a rat.", 4, 10, "snake"), ("Python code", 0, 6, "language")]
    NaiveBayes().fit(examples).save(tmp_path / "snakes")
    return str(tmp_path / "snakes")


def test_a_request_cannot_name_a_folder_an_option_or_a_method_that_trains(client, snakes):
    for method in snakes, f"walker,thesaurus={snakes}", "lesk,prior=no", "svm", "supersense", "":
        answer = client.post("/api/tag", json={"text": "python", "method": method})
        assert answer.status_code == 422
        assert answer.json()["detail"].startswith("method: choose from neural, ")


def test_a_folder_given_at_the_start_is_offered_by_its_own_name(start, snakes, tmp_path):
    client = start(None, [f"{snakes}/", "random,seed=3"])
    assert client.get("/api/server").json()["methods"][:3] == ["neural", "snakes", "random,seed=3"]
    assert str(tmp_path) not in client.get("/openapi.json").text
    question = {"text": "The python swallowed a rat.", "method": "snakes", "alternatives": True}
    assert [word["key"] for word in client.post("/api/tag", json=question).json()["words"]] == [
        "snake"
    ]


def test_another_wordnet_serves_every_route(start, save):
    rows = "".join(f"04536866-n\teng:lemma\t{word}\n" for word in ("fiddle", "zorble"))
    client = start(Tagger(wordnet=save("wn-data-eng.tab", rows), translate="3.0"))
    question = {"text": "She played the zorble, and he tuned a fiddle.", "alternatives": True}
    document = client.post("/api/tag", json=question).json()
    assert [sense["lemma"] for sense in document["senses"].values()] == ["fiddle", "zorble"]
    assert document["words"][0]["translations"] == ["violin", "fiddle"]
    assert client.get("/api/lookup?query=zorble").json()["senses"][0]["synset"] == "04536866-n"
    assert client.get("/api/similarity?a=zorble&b=fiddle").json()["results"][0]["score"] == 1
