import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.feature_selection import mutual_info_classif
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from polyseme import InputError, NotFoundError, Tagger
from polyseme.classify import ConceptVectorizer
from polyseme.methods import FirstSense


def concepts_of(text, **settings):
    return set(ConceptVectorizer("concepts", **settings).fit([text]).get_feature_names_out())


def test_terms_are_scikit_learns_tfidf_and_need_no_encoder(training, encoded):
    texts = [*training[0], "Bank, bank and BANK again: loans!"]
    ours = ConceptVectorizer("terms", cache=False).fit(texts)
    theirs = TfidfVectorizer(sublinear_tf=True, stop_words="english").fit(texts)
    order = np.argsort(ours.get_feature_names_out())
    assert list(ours.get_feature_names_out()[order]) == list(theirs.get_feature_names_out())
    expected = theirs.transform(texts).toarray()
    assert ours.transform(texts).toarray()[:, order] == pytest.approx(expected, abs=1e-6)
    assert not encoded


def test_concepts_merge_synonyms_and_separate_meanings():
    texts = [
        "He drove the car.",
        "An automobile was parked.",
        "We fished from the grassy bank of the river.",
        "The bank approved my loan.",
    ]
    rows = ConceptVectorizer("concepts").fit_transform(texts)
    shared = (rows @ rows.T).toarray()
    assert shared[0, 1] > 0
    assert shared[2, 3] == 0


def test_hypernyms_reach_as_many_levels_as_asked():
    text, dog, canine = "A poodle barked.", "02084071-n dog", "02083346-n canine"
    found = [concepts_of(text, hypernyms=levels) & {dog, canine} for levels in range(3)]
    assert found == [set(), {dog}, {dog, canine}]


@pytest.mark.parametrize("mapping", ["first-sense", FirstSense(), "context-cosine", "compact"])
def test_any_method_maps_as_the_tagger_does(mapping):
    text = "The bank raised the interest on loans."
    expected = {word.sense.synset.id for word in Tagger(mapping).tag(text).words}
    assert {name.split()[0] for name in concepts_of(text, mapping=mapping)} == expected


def test_selection_keeps_the_concepts_with_most_mutual_information(training):
    texts, labels = training[0], [label.partition(".")[0] for label in training[1]]
    every = ConceptVectorizer("concepts", hypernyms=3).fit(texts)
    information = mutual_info_classif(every.transform(texts) > 0, labels, discrete_features=True)
    kept = clone(every).set_params(max_concepts=7).fit(texts, labels).get_feature_names_out()
    chosen = np.isin(every.get_feature_names_out(), kept)
    assert chosen.sum() == 7
    assert information[chosen].min() >= information[~chosen].max() - 1e-9


def test_it_pickles_and_gives_zeros_for_an_empty_text(training):
    vectorizer = ConceptVectorizer(hypernyms=1)
    with pytest.raises(NotFittedError):
        vectorizer.transform(["a dog"])
    rows = vectorizer.fit_transform(iter([*training[0], ""]))
    again = pickle.loads(pickle.dumps(vectorizer)).transform(np.array([*training[0], ""]))
    assert (rows != again).nnz == 0
    assert rows.shape[1] == len(vectorizer.get_feature_names_out())
    assert rows[-1].nnz == 0
    assert vectorizer.transform([]).shape == (0, rows.shape[1])


def test_a_grid_search_tags_each_document_once(training, held_out, encoded, tmp_path):
    pipeline = make_pipeline(ConceptVectorizer(cache=tmp_path), LinearSVC())
    grid = {"conceptvectorizer__hypernyms": [0, 2], "conceptvectorizer__max_concepts": [None, 50]}
    search = GridSearchCV(pipeline, grid, cv=2, error_score="raise").fit(*training)
    assert sorted(encoded) == sorted(training[0])
    assert list(search.predict(held_out[0][2:])) == ["medicine", "finance"]


@pytest.mark.parametrize(
    ("settings", "texts", "message"),
    [
        ({"features": "words"}, ["a dog"], "features is one of"),
        ({"hypernyms": -1}, ["a dog"], "hypernyms must be"),
        ({"max_concepts": 5}, ["a dog"], "needs them"),
        ({"threads": 0}, ["a dog"], "threads must be"),
        ({"mapping": "nonesuch"}, ["a dog"], "no method"),
        ({}, "a dog", "list or other iterable"),
        ({}, [None], "must be a string"),
        ({}, np.array([["a dog"]]), "one column"),
        ({}, ["", " "], "no term or concept"),
    ],
)
def test_refusals(settings, texts, message):
    with pytest.raises((InputError, NotFoundError), match=message):
        ConceptVectorizer(**settings).fit(texts)
