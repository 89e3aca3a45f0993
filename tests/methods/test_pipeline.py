"""What the pipeline does for every method: options, ties, fallback, explanations, coarse senses."""

import json
import pickle
from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from polyseme import InputError, NotFoundError, Passage, Tagger, Token
from polyseme.knowledge.coarse import coarse_group
from polyseme.methods import METHODS, Evidence, Method, find_method

TEXT = "The bank raised its rates, and the violinist closed her account."
# The others need SemCor or something of the user's.
READY = sorted(
    METHODS.keys()
    - {"naive-bayes", "decision-list", "knn", "svm", "bootstrap", "supersense", "signature"}
)


@dataclass(frozen=True, kw_only=True)
class Favours(Method):
    """Gives a point to the candidates in these places, and none to the rest."""

    name = "favours"
    places: tuple[int, ...] = ()

    def score(self, context):
        words = context.words
        places = np.arange(len(words.senses)) - words.starts.repeat(words.sizes)
        return Evidence(np.isin(places, self.places) * 1.0, lambda _, at: f"place {places[at]}")


def analysed(*lemmas):
    text, tokens, start = " ".join(lemmas), [], 0
    for lemma in lemmas:
        tokens.append(Token(start, start + len(lemma), lemma, "n"))
        start += len(lemma) + 1
    return Passage(text, tokens=tuple(tokens))


def test_a_word_without_evidence_gets_the_first_sense_and_says_so():
    bank, violinist = Tagger(Favours(), explain=True).tag(analysed("bank", "violinist")).words
    assert (bank.sense.rank, bank.fallback) == (1, True)
    assert "fallback" in bank.explanation
    assert (violinist.fallback, violinist.explanation) == (False, "its only sense")


def test_without_a_fallback_it_gets_no_sense():
    words = Tagger(Favours(), fallback="none").tag(analysed("bank", "violinist")).words
    assert [word.text for word in words] == ["violinist"]


def test_a_random_fallback_leaves_ties_in_order():
    words = Tagger(Favours(places=(4, 5)), fallback="random").tag(analysed(*["bank", "cat"] * 40))
    assert {word.sense.rank for word in words.words} == {5}
    words = Tagger(Favours(), fallback="random").tag(analysed(*["bank"] * 200)).words
    assert {word.sense.rank for word in words} == set(range(1, 11))


@pytest.mark.parametrize(("ties", "ranks"), [("first", {2}), ("random", {2, 4})])
def test_ties(ties, ranks):
    tagger = Tagger(Favours(places=(1, 3)), ties=ties, explain=True)
    words = tagger.tag(analysed(*["bank"] * 50)).words
    assert {word.sense.rank for word in words} == ranks
    assert all(w.explanation == f"place {w.sense.rank - 1}" and not w.fallback for w in words)
    assert words == tagger.tag(analysed(*["bank"] * 50)).words


def test_a_long_analysed_passage_is_tagged_to_its_end():
    assert len(Tagger("first-sense").tag(analysed(*["bank"] * 6_000)).words) == 6_000


@pytest.mark.parametrize("name", READY)
def test_every_method_tags_and_explains_each_kind_of_input(name):
    tagger = pickle.loads(pickle.dumps(Tagger(name, explain=True)))
    words = tagger.tag(TEXT).words
    assert [word.text for word in words] == [word.text for word in Tagger().tag(TEXT).words]
    assert all(word.explanation and 0 < word.confidence <= 1 for word in words)
    assert tagger.disambiguate(TEXT, "bank", pos="n").lemma == "bank"
    assert len(tagger.tag(analysed("bank", "loan")).words) == 2
    assert not tagger.tag("").words
    assert not tagger.tag("of the").words


def test_options_are_read_from_the_name():
    assert find_method("random,seed=7").seed == 7
    assert find_method("neural, prior=No").prior is False


@pytest.mark.parametrize(
    ("method", "error", "message"),
    [
        ("leks", NotFoundError, "use one of neural"),
        ("random,sede=1", InputError, "with seed"),
        ("random,seed=one", InputError, "whole number"),
        ("random,seed=-1", InputError, "negative"),
        ("neural,prior=perhaps", InputError, "yes"),
        (3, InputError, "not int"),
    ],
)
def test_a_wrong_method_is_refused_at_once(method, error, message):
    with pytest.raises(error, match=message):
        Tagger(method)


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.lists(st.sampled_from(TEXT.split()), max_size=30).map(" ".join))
def test_a_coarse_sense_has_its_groups_probability(text):
    pairs = zip(Tagger().tag(text).words, Tagger(coarse=True).tag(text).words, strict=True)
    for fine, coarse in pairs:
        shares = dict(fine.alternatives)
        for sense, probability in coarse.alternatives:
            group = coarse_group(sense)
            assert sense == group[0]
            assert probability == pytest.approx(sum(shares.get(s, 0) for s in group), abs=1e-5)


def test_the_command_shows_explanations_and_fallbacks(run, refusal):
    arguments = "tag", "the mouse", "--method", "lesk"
    (word,) = json.loads(run(*arguments, "--explain", "-f", "jsonl").out)["words"]
    assert word["fallback"] is True
    assert "no evidence" in word["explanation"]
    assert "(fallback)" in run(*arguments).out
    assert "Fallback=Yes" in run(*arguments, "-f", "conllu").out
    assert "--explain" in refusal(*arguments, "--explain", "-f", "inline")
