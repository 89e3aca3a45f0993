import json
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

from polyseme import InputError, ResourceError
from polyseme.classify import (
    ConceptClassifier,
    GenerativeClassifier,
    LinearClassifier,
    accuracy_by_level,
    hierarchical_f1,
    load_classifier,
)
from polyseme.corpora.inputs import read_passages
from polyseme.evaluation.classification_curves import Labelled, learning_curve, plot_curves

EVERY = pytest.mark.parametrize(
    "kind", [ConceptClassifier, GenerativeClassifier, LinearClassifier], ids=lambda k: k.__name__
)


@pytest.fixture(scope="module")
def default(training):
    return ConceptClassifier().fit(*training)


def test_two_examples_a_class_are_enough(default, held_out):
    assert list(default.predict(held_out[0])) == held_out[1]


@EVERY
def test_cloning_pickling_and_saving_keep_the_predictions(kind, training, held_out, tmp_path):
    with pytest.raises(NotFittedError):
        kind().predict(["a dog"])
    fitted = kind(mapping="lesk,prior=no").fit(*training)
    expected = fitted.predict_proba(held_out[0])
    assert expected.sum(1) == pytest.approx(1)
    fitted.save(tmp_path / "saved")
    copies = pickle.loads(pickle.dumps(fitted)), load_classifier(tmp_path / "saved")
    for copy in (clone(fitted).fit(*training), *copies):
        assert copy.get_params() == fitted.get_params()
        assert copy.predict_proba(held_out[0]) == pytest.approx(expected, abs=1e-5)


@EVERY
def test_in_a_pipeline_and_a_grid_search(kind, training, held_out):
    pipeline = make_pipeline(kind())
    grid = {f"{kind.__name__.lower()}__mapping": ["neural", "first-sense"]}
    search = GridSearchCV(pipeline, grid, cv=2, scoring="neg_log_loss", error_score="raise")
    assert list(search.fit(*training).predict(held_out[0][2:])) == ["medicine", "finance"]


@EVERY
def test_one_example_a_class_numbers_for_labels_and_empty_texts(kind, training, held_out):
    texts = training[0]
    fitted = kind().fit([texts[5], texts[7], "", texts[0]], [7, 3, -1, None])
    assert list(fitted.predict(held_out[0][2:])) == [7, 3]
    assert fitted.predict_proba(["", " \n"]) == pytest.approx(0.5, abs=0.1)
    assert fitted.predict([]).shape == (0,)
    assert fitted.explain("") == []


@EVERY
@settings(max_examples=8)
@given(texts=st.lists(st.text(max_size=12), min_size=2, max_size=2))
def test_any_texts_give_probabilities(kind, texts):
    fitted = kind(cache=False).fit([*texts, "dog"], ["a", "b", "c"])
    assert fitted.predict_proba(texts).sum(1) == pytest.approx(1)


def test_a_prediction_does_not_depend_on_the_other_texts(default, held_out):
    alone = default.predict_proba(held_out[0][:1])
    assert default.predict_proba(held_out[0])[:1] == pytest.approx(alone, abs=1e-4)


def test_descriptions_stand_in_for_meaningless_labels(training):
    texts, text = [training[0][4], training[0][6]], ["The orchestra played a symphony."]
    for expected, names in enumerate(
        [("medicine, music", "finance"), ("medicine", "banks, music")]
    ):
        fitted = ConceptClassifier(label_names=dict(enumerate(names))).fit(texts, [0, 1])
        assert fitted.predict(text) == [expected]
    with pytest.raises(InputError, match="no words for the label 1"):
        ConceptClassifier(label_names={0: "medicine"}).fit(texts, [0, 1])


def test_the_generative_model_reaches_a_synonym_that_it_never_saw():
    fitted = GenerativeClassifier().fit(["He drove the car.", "She saw a doctor."], ["a", "b"])
    probabilities = fitted.predict_proba(["an automobile", "a physician"])
    assert probabilities.diagonal().min() > 0.52


def test_unlabelled_texts_link_words_to_topics():
    labelled = ["The doctor came.", "The bank closed."], ["health", "money"]
    links = ["The doctor treated the fever.", "The bank paid a dividend."] * 3
    texts = ["a fever", "a dividend"]
    assert GenerativeClassifier().fit(*labelled).predict_proba(texts) == pytest.approx(0.5)
    assert list(GenerativeClassifier().fit(*labelled, links).predict(texts)) == ["health", "money"]


@settings(max_examples=20)
@given(labels=st.lists(st.sampled_from(["a", "b", "c", None, None]), min_size=10, max_size=10))
def test_the_objective_never_falls(training, held_out, labels):
    fitted = GenerativeClassifier().fit([*training[0], *held_out[0]], ["a", "b", *labels])
    assert np.diff(fitted.objectives_).min() > -1e-9
    assert fitted.objectives_[-1] > fitted.objectives_[0]


def test_unlabelled_posts_help_on_real_text(shared, tmp_path):
    groups = "sci.med", "sci.space", "rec.autos", "comp.graphics", "talk.politics.guns"
    every = read_passages([shared / "data/20newsgroups/train.jsonl.gz"])
    posts = [post for post in every if post.label in groups and 150 < len(post.text) < 400][:450]
    readings = ConceptClassifier().read([post.text for post in posts])
    labels = [post.label for post in posts]
    parts = Labelled(readings[:300], labels[:300]), Labelled(readings[300:], labels[300:])
    curves = {}
    for estimator in ConceptClassifier(label_names=False), GenerativeClassifier():
        for more in False, True:
            curve = learning_curve(estimator, *parts, [2], draws=3, unlabelled=more)
            curves[f"{estimator} {more}"] = list(curve)
        alone, helped = (points[0].accuracy for points in list(curves.values())[-2:])
        assert helped > alone > 25
    plot_curves({"Posts": curves}, tmp_path / "curves.png")
    assert (tmp_path / "curves.png").read_bytes().startswith(b"\x89PNG")


@EVERY
def test_a_reasons_weight_is_what_its_words_add(kind, training):
    fitted, text = kind().fit(*training), "Yesterday a doctor saw the patient."
    reasons = fitted.explain(text, top=2)
    assert {reason.words for reason in reasons} == {("doctor",), ("patient",)}
    assert reasons[0].weight >= reasons[1].weight > 0
    doctor = next(reason for reason in reasons if reason.words == ("doctor",))
    assert doctor.definition == "a licensed medical practitioner"
    assert [text[start:end] for start, end in doctor.spans] == ["doctor"]
    shares = fitted.predict_proba([text, text.replace("doctor", "")])[:, 1]
    with_it, without = np.log(shares / (1 - shares))
    assert doctor.weight == pytest.approx(with_it - without, rel=0.3)


def test_each_level_sums_the_classes_below_it(default, held_out):
    text = held_out[0][:1]
    shares = dict(zip(default.classes_, default.predict_proba(text)[0], strict=True))
    ((top, leaf),) = default.predict_levels(text)
    assert top == ("sport", pytest.approx(shares["sport.football"] + shares["sport.tennis"]))
    assert leaf == ("sport.football", pytest.approx(shares["sport.football"]))


def test_tree_scores_by_a_worked_example():
    gold, predicted = ["a.b.c", "a.b", "d", "St. Louis"], ["a.b.e", "a.b.c", "a.b", "St. Paul"]
    # The paths share 2 + 2 + 0 + 0 topics, of 7 true and 9 predicted.
    assert hierarchical_f1(gold, predicted) == pytest.approx(2 * 4 / (7 + 9))
    assert accuracy_by_level(gold, predicted) == [0.5, 1, 0]
    with pytest.raises(InputError):
        hierarchical_f1(gold, predicted[1:])


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (["a"], "2 documents but 1 labels"),
        (["a", "a"], "all are labelled 'a'"),
        ([None, float("nan")], "none has a label"),
        (["a", 1], "all strings or all whole numbers"),
        ([0.5, 1], "not 0.5"),
        ([["a"], ["b"]], "one string or whole number"),
        (None, "list of labels"),
    ],
)
def test_bad_labels_are_refused_before_tagging(labels, message, encoded):
    with pytest.raises(InputError, match=message):
        ConceptClassifier(cache=False).fit(["a dog", "a cat"], labels)
    assert not encoded


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "in format 2"),
        ({"model_digest": "another"}, "has changed since training"),
        ({"classes": ["a", "b"]}, "damaged"),
        ({"kind": "GenerativeClassifier"}, "damaged"),
        ({}, "weights.npz is damaged"),
    ],
)
def test_a_damaged_or_stale_folder_is_refused(default, tmp_path, change, message):
    default.save(tmp_path)
    path, weights = tmp_path / "classifier.json", tmp_path / "weights.npz"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    if not change:
        weights.write_bytes(weights.read_bytes()[:5000])
    with pytest.raises(ResourceError, match=message):
        load_classifier(tmp_path)
