import json

import pytest

from polyseme import Tagger
from polyseme.corpora.user_corpus import read_tagged

training = pytest.importorskip("polyseme.training", exc_type=ImportError)

MACHINE = "crane%1:06:00::"
BIRD = "crane%1:05:00::"
SENTENCES = ["A crane lifted the steel beam.", "They hired a crane.", "That crane is rusty."]


@pytest.fixture
def corpus(save):
    words = [
        {"start": s.index("crane"), "end": s.index("crane") + 5, "key": BIRD} for s in SENTENCES
    ]
    records = [{"text": text, "words": [word]} for text, word in zip(SENTENCES, words, strict=True)]
    return save("birds.jsonl", "\n".join(map(json.dumps, records)))


def test_fine_tuning_resumes_learns_the_corpus_and_keeps_other_answers(
    corpus, tmp_path, monkeypatch
):
    monkeypatch.setattr("polyseme.training.fit._SECONDS_BETWEEN_CHECKPOINTS", 0)
    steps = []

    def interrupt(stage, done, total):
        if stage == "Training" and done == 3:
            raise KeyboardInterrupt

    def note(stage, done, total):
        steps.extend([done] if stage == "Training" else [])

    with pytest.raises(KeyboardInterrupt):
        training.fine_tune(read_tagged(corpus), tmp_path / "model", progress=interrupt)
    assert not (tmp_path / "model").exists()
    monkeypatch.undo()
    training.fine_tune(read_tagged(corpus), tmp_path / "model", progress=note)
    assert steps[0] == 4

    before, after = Tagger(), Tagger(model=tmp_path / "model")
    assert before.disambiguate("The crane lifted a beam.", "crane").sense.key == MACHINE
    assert after.disambiguate("The crane lifted a beam.", "crane").sense.key == BIRD
    other = "The bank approved our loan, so Ann Lee bought a violin."
    assert [w.sense for w in after.tag(other).words] == [w.sense for w in before.tag(other).words]


@pytest.mark.parametrize("format", ["jsonl", "conllu"])
def test_what_tag_writes_is_a_corpus(run, tmp_path, format):
    run("tag", "Dogs hate red tape.", "-o", tmp_path / f"tagged.{format}")
    (tagged,) = read_tagged(tmp_path / f"tagged.{format}")
    labels = [(tagged.text[label.start : label.end], label.keys) for label in tagged.labels]
    assert labels == [(w.text, (w.sense.key,)) for w in Tagger().tag("Dogs hate red tape.").words]


def test_a_bad_corpus_or_folder_is_refused(refusal, save, corpus, tmp_path):
    unknown = save("unknown.jsonl", corpus.read_text().replace(BIRD, "crane%9"))
    assert "no sense key" in refusal("train", "-i", unknown, "-o", tmp_path / "model")
    assert "no word tagged" in refusal("train", "-i", save("empty.jsonl", ""), "-o", tmp_path / "m")
    assert "already exists" in refusal("train", "-i", corpus, "-o", tmp_path)
    assert "no recipe" in refusal("train", "--model", "huge", "-o", tmp_path / "model")
