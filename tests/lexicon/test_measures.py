import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from polyseme.errors import InputError, NotFoundError
from polyseme.lexicon import MEASURES, Synset, best_match, similarity, similarity_matrix, wordnet

synsets = st.integers(0, wordnet().synset_count - 1).map(lambda index: Synset(wordnet(), index))


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(synsets, min_size=1, max_size=6), st.sampled_from(MEASURES))
def test_a_matrix_agrees_with_its_pairs(terms, measure):
    matrix = similarity_matrix(terms, measure=measure)
    assert np.array_equal(matrix, matrix.T)
    assert np.isfinite(matrix).all()
    assert np.array_equal(matrix.max(axis=1), matrix.diagonal())
    assert np.allclose(matrix, [[similarity(a, b, measure) for b in terms] for a in terms])


@pytest.mark.parametrize("measure", ["path", "wu-palmer", "lin"])
@pytest.mark.parametrize("key", ["person%1:03:00::", "entity%1:03:00::", "hot%3:00:01::"])
def test_a_sense_is_fully_like_itself(measure, key):
    assert similarity(key, key, measure) == 1.0


@pytest.mark.parametrize("measure", MEASURES)
def test_senses_without_a_shared_hierarchy_score_zero(measure):
    noun, verb = "dog%1:05:00::", "run%2:38:00::"
    assert similarity(noun, verb, measure) == similarity(verb, noun, measure) == 0
    assert similarity("enormous", "tepid", measure) == 0


def test_a_word_counts_as_its_closest_sense(wn):
    score, first, second = best_match("banks", "shore", pos="n")
    assert (first.id, second.lemmas) == ("09213565-n", ("shore",))
    assert score == max(similarity(sense, "shore") for sense in wn.senses("banks", "n"))


def test_a_matrix_takes_every_kind_of_term(wn):
    rows, columns = ["cats", "car"], ["dog%1:05:00::", "02958343-n", wn.senses("violin")[0]]
    expected = [[similarity(row, column, "lin") for column in columns] for row in rows]
    assert np.allclose(similarity_matrix(iter(rows), columns, "lin"), expected)
    assert similarity_matrix(rows, []).shape == (2, 0)
    assert similarity_matrix([]).shape == (0, 0)


def test_bad_arguments_are_named():
    with pytest.raises(NotFoundError, match="cosine"):
        similarity("cat", "dog", "cosine")
    with pytest.raises(NotFoundError, match="doomscrolling"):
        similarity("cat", "doomscrolling")
    with pytest.raises(InputError):
        similarity_matrix(["cat"], "lin")
