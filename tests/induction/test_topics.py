"""The topic models, on text with planted senses."""

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from polyseme.induction import SenseInducer, Use, topics


def planted(shares, size, seed=0):
    """Uses whose words come from their sense's own forty, or three times in ten from a pool."""
    random = np.random.default_rng(seed)
    senses = random.choice(len(shares), size, p=shares)
    uses = []
    for sense in senses:
        owners = np.where(random.random(20) < 0.3, "pool", f"own{sense}x")
        words = [f"{owner}{random.integers(40)}" for owner in owners]
        uses.append(Use(" ".join(words[:10]) + " ", "blick", " " + " ".join(words[10:])))
    return uses, senses


@pytest.mark.parametrize("shares", [[0.5, 0.5], [0.6, 0.3, 0.1], [1 / 7] * 7])
def test_the_hdp_finds_how_many_senses_were_planted(shares):
    uses, senses = planted(shares, 300)
    inducer = SenseInducer("blick", "hdp").fit(uses)
    assert inducer.n_senses_ == len(shares)
    assert adjusted_rand_score(senses, inducer.labels_) > 0.95


def test_lda_recovers_senses_and_assigns_new_uses():
    uses, senses = planted([0.4, 0.3, 0.3], 200)
    inducer = SenseInducer("blick", "lda", senses=3).fit(uses[:150])
    assert adjusted_rand_score(senses, [*inducer.labels_, *inducer.predict(uses[150:])]) > 0.95
    assert all(word.startswith("own") for word in inducer.senses_[0].words)


def test_a_large_corpus_learns_from_the_uses_after_its_sample(monkeypatch):
    monkeypatch.setattr(topics, "_BURN_IN_USES", 100)
    uses, senses = planted([0.5, 0.5], 1000)
    uses[:20] = [use._replace(before=f"only{n} " * 3) for n, use in enumerate(uses[:20])]
    inducer = SenseInducer("blick", "lda", senses=2).fit(uses)
    assert adjusted_rand_score(senses, inducer.labels_) > 0.95
    cues = [Use(use.before, "blick", "") for use in uses[:20]]
    assert np.array_equal(inducer.predict(cues), inducer.labels_[:20])


@pytest.mark.parametrize("method", ["lda", "hdp"])
def test_a_seed_fixes_the_result(method):
    uses, _ = planted([0.5, 0.5], 30)
    first, again, other = (SenseInducer("blick", method, seed=s).fit(uses) for s in (1, 1, 2))
    assert np.array_equal(first.weights_, again.weights_)
    assert not np.array_equal(first.weights_, other.weights_)


def test_uses_with_nothing_in_common():
    forms = ["go", "goes", "went", "gone", "going"]
    assert SenseInducer("go", "hdp").fit(forms).weights_.sum(1) == pytest.approx([1] * 5)
