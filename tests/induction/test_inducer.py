"""`SenseInducer` as an estimator, and the contextual method on real sentences."""

import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.metrics import adjusted_rand_score

from polyseme import InputError, NotFoundError, ResourceError
from polyseme.induction import SenseInducer, Use
from polyseme.induction import inducer as inducer_module
from polyseme.induction.clusters import Clusters


@pytest.mark.parametrize("word", ["cloud", "tablet", "python", "tweet"])
def test_a_sense_that_wordnet_lacks_is_found_and_flagged(sentences, word):
    inducer = SenseInducer(word).fit(sentences[word])
    assert adjusted_rand_score([0] * 8 + [1] * 8, inducer.labels_) > 0.7
    listed, new = (inducer.senses_[label] for label in inducer.labels_[[0, -1]])
    assert new.similarity < listed.similarity - 0.2
    assert not listed.possibly_new
    # The cloud of computing is near enough to "out of touch with reality" to go unflagged.
    assert new.possibly_new or word == "cloud"


def test_one_sense_is_an_answer(sentences):
    [sense] = SenseInducer("tablet").fit(sentences["tablet"][:8]).senses_
    assert (sense.share, sense.count, len(sense.examples)) == (1, 8, 3)
    assert "medicine" in sense.nearest.definition
    assert "day" in sense.words


def test_a_word_that_wordnet_lacks(sentences):
    texts = [text.replace("python", "zorble") for text in sentences["python"][:8]]
    sense = SenseInducer("zorble").fit(texts).senses_[0]
    assert (sense.nearest, sense.possibly_new) == (None, True)


def test_a_use_amid_more_pieces_than_the_encoder_reads(sentences):
    inducer = SenseInducer("tablet").fit(sentences["tablet"])
    noise = "1.;" * 100
    text = f"{noise} {sentences['tablet'][2]} {noise}"
    assert inducer.predict([text]) == inducer.labels_[2]


def test_a_sample_is_linked_and_every_use_is_assigned():
    random = np.random.default_rng(0)
    senses = random.choice(3, 100_000, p=[0.8, 0.15, 0.05])
    points = np.eye(8, dtype="f")[senses] + random.normal(0, 0.1, (len(senses), 8)).astype("f")
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    labels = Clusters.fit(points, 0.33, 0.02, random).weights(points).argmax(1)
    assert adjusted_rand_score(senses, labels) > 0.99


@pytest.mark.parametrize("method", ["contextual", "lda", "hdp"])
def test_the_estimator_contract(sentences, tmp_path, method):
    texts = sentences["cloud"]
    inducer = clone(SenseInducer("cloud", method, seed=3))
    with pytest.raises(NotFittedError):
        inducer.predict(texts)
    weights = inducer.fit(iter(texts)).weights_
    assert weights.sum(1) == pytest.approx(np.ones(16), abs=1e-5)
    counts = [sense.count for sense in inducer.senses_]
    assert counts == sorted(counts, reverse=True)
    assert inducer.predict_proba(["No such word."]).shape == (0, inducer.n_senses_)

    inducer.save(tmp_path / "cloud.npz")
    for copy in (SenseInducer.load(tmp_path / "cloud.npz"), pickle.loads(pickle.dumps(inducer))):
        assert copy.predict_proba(texts[3:]) == pytest.approx(weights[3:], abs=1e-4)
        assert copy.senses_ == inducer.senses_
        assert copy.get_params() == inducer.get_params()
    assert sum(sense.count for sense in inducer.fit(texts[:9]).senses_) == 9


def test_saved_files(sentences, save, tmp_path, monkeypatch):
    inducer, path = SenseInducer("cloud").fit(sentences["cloud"]), tmp_path / "senses"
    with pytest.raises(InputError, match="another name"):
        inducer.save(save("notes.txt", "mine"))
    inducer.save(path)
    inducer.save(path)
    with pytest.raises(NotFoundError, match="senses of cloud"):
        SenseInducer.load(path, "bank")
    with pytest.raises(ResourceError, match="damaged"):
        SenseInducer.load(save("cut", path.read_bytes()[:-300]))
    real = inducer_module.fingerprint
    monkeypatch.setattr(inducer_module, "fingerprint", lambda model: real(model)[::-1])
    with pytest.raises(ResourceError, match="another model"):
        SenseInducer.load(path)


@pytest.mark.parametrize(
    ("options", "corpus", "message"),
    [
        ({}, "a bank", "a list"),
        ({}, [None], "must be a string"),
        ({}, [Use("a ", "bank", ""), "a bank"], "either texts or uses"),
        ({"method": "kmeans"}, [], "no method"),
        ({"senses": 3}, [], "is for lda"),
        ({"method": "lda", "senses": 2.5}, [], "whole number"),
        ({"distance": float("nan")}, [], "from 0.01 to 2"),
        ({"seed": -1}, [], "seed"),
        ({"method": "lda"}, ["a bank"] * 7, "found 7, and lda needs 8"),
    ],
)
def test_refusals(options, corpus, message):
    with pytest.raises(InputError, match=message):
        SenseInducer("bank", **options).fit(corpus)
