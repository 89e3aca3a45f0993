"""Textbook metonymies. Several resemble training frames, so these check behaviour, not accuracy."""

import pytest

from polyseme.figurative import FigureFinder
from polyseme.knowledge.conceptnet import load_conceptnet


@pytest.mark.parametrize(
    ("text", "noun", "pattern", "read"),
    [
        ("The kettle boiled.", "kettle", "container-for-contents", "water"),
        ("I'm parked outside.", "I", "possessor-for-possessed", "my "),
        (
            "The bank called me this morning.",
            "bank",
            "institution-for-representative",
            "of the bank",
        ),
        ("He filled up the car with petrol.", "car", "whole-for-part", "of the car"),
        ("There are new faces in the class.", "faces", "part-for-whole", "person"),
        ("The whole town mourned.", "town", "place-for-people", "people"),
        ("Washington has agreed to talks.", "Washington", "place-for-institution", "government"),
        ("Brazil won the cup.", "Brazil", "place-for-people", "people"),
        ("IBM announced a new chip.", "IBM", "institution-for-representative", "of IBM"),
        ("She reads Shakespeare.", "Shakespeare", "producer-for-product", "by Shakespeare"),
        ("The newspaper fired its editor.", "newspaper", "product-for-producer", "newspaper"),
        ("The trumpet echoed through the hall.", "trumpet", "cause-for-result", "sound"),
        ("The garlic wafted up the stairs.", "garlic", "cause-for-result", "smell"),
        ("The violin has the flu.", "violin", "possessed-for-possessor", "violinist"),
    ],
)
def test_each_pattern_has_a_reading(figure_at, text, noun, pattern, read):
    figure = figure_at(text, noun)
    assert (figure.kind, figure.pattern, figure.vehicle) == ("metonymy", pattern, noun)
    assert read in figure.reading


@pytest.mark.parametrize(
    "text",
    [
        "She dropped the kettle.",
        "He drank a bottle of wine.",
        "I parked the car outside.",
        "We flew to Washington.",
        "Shakespeare had three children.",
        "Mary announced her engagement.",
        "She washed her face.",
    ],
)
def test_the_same_words_can_be_literal(text):
    assert FigureFinder(kinds=["metonymy"]).find(text).figures == ()


def test_running_text_has_them_too(figure_at):
    text = "The kettle boiled. We had no time for tea, because I'm parked outside. Prices rose."
    assert figure_at(text, "I").pattern == "possessor-for-possessed"


def test_the_reason_names_the_clash(figure_at):
    why = figure_at("He drank the whole bottle.", "bottle").why
    assert why.startswith('"drink" prefers a liquid as its object, and "bottle" is a container')


def test_contents_that_were_just_named_are_the_reading(figure_at):
    figure = figure_at("The cider was so good that he drank the whole bottle.", "bottle")
    assert figure.reading == "the cider in the bottle"


def test_a_repaired_verb_is_no_metaphor():
    assert [figure.text for figure in FigureFinder().find("The kettle boiled.").figures] == [
        "kettle"
    ]


def test_conceptnet_adds_readings_and_grounds(figure_at, save, tmp_path, monkeypatch):
    before = figure_at("She sipped the thermos.", "thermos")
    assert figure_at("He is like an otter.", "like an otter").ground is None
    monkeypatch.setenv("POLYSEME_CONCEPTNET", str(tmp_path / "net.sqlite"))
    load_conceptnet(
        save("net.txt", "AtLocation\tcocoa\tthermos\t2\nHasProperty\totter\tplayful\t2\n")
    )
    after = figure_at("She sipped the thermos.", "thermos")
    assert before.tenor != after.tenor == "cocoa"
    assert "ConceptNet" in after.why
    assert figure_at("He is like an otter.", "like an otter").ground == "playful"
