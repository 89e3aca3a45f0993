import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polyseme.classify.reader import Reader


def tagged(reading):
    return [reading.text[start:end] for start, end in reading.words[["start", "end"]].tolist()]


def test_encoded_files_do_not_reach_the_encoder(encoded):
    text = "M" + ">'AX" * 15 + "\nA dog."
    (reading,) = Reader(cache=False).read([text])
    assert encoded[0].split() == ["A", "dog."]
    assert tagged(reading) == ["dog"]


def test_symbols_addresses_and_numbers_are_skimmed():
    plain = "Write to the bank, which lent $ in 1993... It failed."
    noisy = 'Write to <jo@x.org> the "bank", which lent $40 (3%) in 1993-1995... * It failed.'
    one, other = Reader(cache=False).read([plain, noisy])
    assert np.array_equal(one.vector, other.vector)
    assert one.words["sense"].tolist() == other.words["sense"].tolist()
    assert tagged(other) == ["Write", "bank", "lent", "failed"]


def test_symbols_and_numbers_alone_point_nowhere():
    (reading,) = Reader(cache=False).read(["(502) | * 😍"])
    assert not reading.vector.any()
    assert not tagged(reading)


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("She paid by credit card.", "credit card"),
        ("He is a well-known actor.", "well-known"),
        ("She got credit (card not needed).", None),
        ("It failed in 3 cases.", None),
    ],
)
def test_phrases_follow_the_whole_text(text, phrase):
    (reading,) = Reader(cache=False).read([text])
    assert [word for word in tagged(reading) if not word.isalpha()] == ([phrase] if phrase else [])


@given(st.lists(st.sampled_from(["12", "1993", "(", "|", ".", ",", "\n\n", "a@b.org"])))
def test_words_survive_any_clutter(tokens):
    text = " ".join(["The dog barked.", *tokens * 20, ". The cat purred."])
    (reading,) = Reader(cache=False).read([text])
    assert np.linalg.norm(reading.vector) == pytest.approx(1, abs=1e-5)
    assert tagged(reading) == ["dog", "barked", "cat", "purred"]
