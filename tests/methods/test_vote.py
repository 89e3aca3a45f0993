import pickle
from dataclasses import dataclass

import numpy as np
import pytest

from polyseme import Tagger
from polyseme.corpora.examples import Example
from polyseme.corpora.unified import read_unified
from polyseme.errors import PolysemeError
from polyseme.methods import Evidence, Method, Vote, find_method
from polyseme.text.passage import Passage, Token

VIOLA = Passage("viola", tokens=(Token(0, 5, "viola", "n", True),))
"""It has three senses, none of them ever tagged."""


@dataclass(frozen=True, kw_only=True)
class Fixed(Method):
    name = "fixed"
    odds: tuple[float, ...]
    prior: float = 0.0

    @property
    def prior_weight(self):
        return self.prior

    def score(self, context):
        return Evidence(np.log(self.odds), lambda *_: "because")


def shares(*members, weights=(), **options):
    (word,) = Tagger(Vote(methods=members, weights=weights), **options).tag(VIOLA).words
    return word, [
        each.probability for each in sorted(word.alternatives, key=lambda a: a.sense.rank)
    ]


def test_weighted_mean_worked_by_hand():
    members = Fixed(odds=(8, 1, 1)), Fixed(odds=(1, 6, 3)), Fixed(odds=(1, 1, 1))
    word, found = shares(*members, weights=(1, 3, 100), explain=True)
    assert found == pytest.approx([1.1 / 4, 1.9 / 4, 1 / 4])
    first, second, third = word.explanation.split("; ")
    assert "gives it 0.10 and viola%" in first
    assert second.endswith("(weight 3) gives it 0.60 [because]")
    assert third.endswith("abstains")


def test_a_members_prior_counts_only_when_it_has_evidence():
    alone = Fixed(odds=(1, 2, 6), prior=1)
    assert shares(alone)[1] == pytest.approx(
        sorted(each.probability for each in Tagger(alone).tag(VIOLA).words[0].alternatives)
    )
    assert shares(Fixed(odds=(1, 1, 1), prior=1))[0].fallback


def test_neural_votes_as_it_tags(unified_xml):
    for text in "He sat on the bank of the river.", next(read_unified(unified_xml)):
        alone, voted = (Tagger(name).tag(text).words for name in ("neural", "vote,methods=neural"))
        assert {word.sense for word in alone} <= {word.sense for word in voted}
        assert not any(word.fallback for word in voted)


def test_members_with_their_own_labels_are_trained_and_pooled(tmp_path):
    examples = [
        Example("a mouse ate cheese", 2, 7, "animal"),
        Example("a mouse has buttons", 2, 7, "device"),
    ]
    find_method("naive-bayes").fit(examples[::-1]).save(tmp_path / "saved")
    vote = Vote(methods=("svm", tmp_path / "saved")).fit(examples)
    (word,) = pickle.loads(pickle.dumps(Tagger(vote))).tag("my mouse ate cheese").words
    assert [each.sense.key for each in word.alternatives] == ["animal", "device"]


def test_defaults_need_no_data_and_members_take_options():
    assert Tagger("vote").disambiguate("She banked the cheque.", "cheque").sense.lemma == "cheque"
    assert not Tagger("vote").tag("the of").words
    assert not find_method("vote,methods=lesk:prior=no+random:seed=2,weights=1+2").uses_encoder


@pytest.mark.parametrize(
    "options", ["methods=", "methods=nonesuch", "weights=1", "methods=lesk,weights=nan"]
)
def test_bad_options(options):
    with pytest.raises(PolysemeError):
        find_method(f"vote,{options}")
