import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from polyseme.lexicon import Sense, spelling, wordnet

quick = settings(max_examples=200, derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("GEESE", "geese"),
        ("Café", "cafe"),
        ("cafe\u0301", "cafe"),
        (" ice\u2011_ cream\n", "ice cream"),
        ("Adam’s_apple", "adam 's apple"),
        ("ladies'_room", "ladies ' room"),
        ("o'clock", "o'clock"),
        ("U.S.", "u.s."),
        ("हिन्दी", "हिन्दी"),
    ],
)
def test_spelling(text, expected):
    assert spelling(text) == expected


@pytest.mark.parametrize(
    ("word", "pos", "lemmas"),
    [
        ("boss", None, ["boss"]),
        ("pass", None, ["pass"]),
        ("its", None, []),
        ("was", None, ["be"]),
        ("hoped", None, ["hope"]),
        ("planes", None, ["plane"]),
        ("offer", None, ["offer"]),
        ("dying", "v", ["die"]),
        ("arms", "n", ["arms", "arm"]),
        ("saw", "v", ["saw", "see"]),
        ("axes", "n", ["ax", "axis", "axe"]),
        ("cola", "n", ["cola", "colon"]),
        ("GEESE", None, ["goose"]),
        ("FLED", None, ["flee"]),
        ("blogged", None, ["blog"]),
        ("firemen", None, ["fireman"]),
        ("sooner", "r", ["sooner", "soon"]),
        ("red tape", None, ["red_tape"]),
        ("ice-cream", None, ["ice_cream"]),
        ("ice creams", None, ["ice_cream"]),
        ("called off", None, ["call_off"]),
        ("took place", None, ["take_place"]),
        ("attorneys general", None, ["attorney_general"]),
        ("mothers-in-law", None, ["mother-in-law"]),
        ("double-checked", None, ["double-check"]),
        ("wined and dined", None, ["wine_and_dine"]),
        ("Adam’s apples", None, ["adam's_apple"]),
        ("take places", None, []),
        ("banks account", None, []),
        ("pick ups", "v", []),
    ],
)
def test_base_forms(wn, word, pos, lemmas):
    assert list(dict.fromkeys(sense.lemma for sense in wn.senses(word, pos))) == lemmas


def test_entries_say_which_are_inflected(wn):
    assert dict(wn.morphology.entries("saw")) == {
        wn.entry("saw", "n"): False,
        wn.entry("saw", "v"): False,
        wn.entry("see", "v"): True,
    }


def test_phrases_can_be_followed_word_by_word(wn):
    assert wn.morphology.stems("took") == ("took", "take")
    assert wn.morphology.stems("zzzs") == ("zzzs",)
    assert all(map(wn.starts_phrase, ["take", "take into", "adam 's", "bogged"]))
    assert not any(map(wn.starts_phrase, ["tak", "take into account", ""]))


@quick
@given(st.integers(0, wordnet().sense_count - 1))
def test_a_sense_is_found_by_its_form_and_by_its_key(wn, index):
    sense = Sense(wn, index)
    assert sense in wn.senses(sense.form.upper(), sense.pos)
    assert wn.sense(sense.key) == sense


@quick
@given(st.text(st.characters() | st.sampled_from("s'’ -_\ud800")))
def test_any_text_can_be_looked_up(wn, text):
    assert wn.senses(text) == wn.senses(spelling(text))
    assert wn.sense_index(text) is None
