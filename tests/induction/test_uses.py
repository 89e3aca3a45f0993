"""Finding a word's uses by their forms."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from polyseme import InputError
from polyseme.induction import Use, find_uses


def forms(word, text):
    return [use.text for use in find_uses([word], [text])[word]]


@pytest.mark.parametrize(
    ("word", "text", "expected"),
    [
        ("bank", "Mr. Banks banked at a BANK's (bank-like) embankment.", "Banks banked BANK bank"),
        ("mouse", "Two mice, one mouse and a mousetrap.", "mice mouse"),
        ("zorble", "Zorbles zorbled and kept zorbling.", "Zorbles zorbled zorbling"),
        ("cafe", "A café, two Cafés.", "café Cafés"),
        ("IT", "IT is what it is.", "IT"),
        ("bank", "See https://bank.com/bank or write to bank@example.com", ""),
    ],
)
def test_forms(word, text, expected):
    assert forms(word, text) == expected.split()


def test_a_phrase_takes_no_uses_from_its_words():
    found = find_uses(["bank account", "bank"], iter(["No.", "Bank\naccounts at a bank. Account"]))
    assert [(use.document, use.text) for use in found["bank account"]] == [(1, "Bank\naccounts")]
    assert [use.start for use in found["bank"]] == [0, 19]


def test_a_long_document_is_searched_to_its_end():
    text = "riverbank and bank " * 10_000
    uses = find_uses(["bank"], [text])["bank"]
    assert [use.start for use in uses] == list(range(14, len(text), 19))
    assert set((uses[500].before + uses[500].after).split()) == {"riverbank", "and", "bank"}


@given(st.lists(st.sampled_from(["bank", "Banks", "xbank", "(bank)", "😀", "é"])), st.data())
def test_spans_point_into_the_text(chunks, data):
    text = "".join(chunk + data.draw(st.sampled_from(" \n\xa0\u2003")) for chunk in chunks)
    uses = find_uses(["bank"], [text])["bank"]
    assert len(uses) == sum(chunk in ("bank", "Banks", "(bank)") for chunk in chunks)
    for use in uses:
        around = text[use.start - len(use.before) : use.end + len(use.after)]
        assert around == use.before + use.text + use.after


def test_refusals():
    with pytest.raises(InputError, match="list"):
        find_uses(["bank"], "a bank")
    with pytest.raises(InputError, match="1 to 24 words"):
        find_uses([" "], ["a bank"])
    with pytest.raises(InputError, match="no word"):
        Use.at("a bank", 2, 9)
