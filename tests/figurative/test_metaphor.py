import pytest

from polyseme.figurative import count_mappings, find_figures


@pytest.mark.parametrize(
    ("text", "words", "kind", "alankara", "tenor"),
    [
        ("She fought like a lion.", "like a lion", "simile", "upamā", "She"),
        ("She was a lion.", "lion", "metaphor", "rūpaka", "She"),
        ("The lion fought on.", "lion", "metaphor", "atiśayokti", None),
    ],
)
def test_three_ways_to_compare(figure_at, text, words, kind, alankara, tenor):
    figure = figure_at(text, words)
    assert find_figures(text).figures == (figure,)
    assert (figure.kind, figure.alankara, figure.tenor) == (kind, alankara, tenor)
    assert (figure.vehicle, figure.ground, figure.mapping) == (
        "lion",
        "courage",
        "person as animal",
    )


def test_an_image_is_taken_up_again():
    first, second = find_figures("My aunt was a lion. At last the lion slept.").figures[:2]
    assert (first.alankara, second.alankara, second.tenor) == ("rūpaka", "atiśayokti", "aunt")


@pytest.mark.parametrize(
    "text",
    [
        "I like lions.",
        "Lions like meat.",
        "The lion slept in the shade.",
        "The lion fought the hyenas.",
        "She looks like her aunt.",
        "Animals like wolves and bears live in these forests.",
        "I feel like a walk.",
        "The rope is as long as the ladder.",
        "She works as a translator.",
        "An oak is a tree.",
        "She is not a lion.",
        "The prize is a car.",
        "Rex is a labrador.",
        "He is a big fan of jazz.",
        "Behind the man was a tree.",
        "The tail of the dog was wet.",
        "She ate a piece of cake.",
        "The ball hit the roof of the garage.",
        "He spilled the beans over the floor.",
        "They opened a credit card account.",
    ],
)
def test_no_rule_fires_on_plain_talk(text):
    figures = find_figures(text).figures
    assert [each for each in figures if each.kind != "metonymy" and each.pattern != "verb"] == []


@pytest.mark.parametrize(
    ("text", "words", "tenor", "ground"),
    [
        ("He is as brave as a lion.", "as brave as a lion", "He", "brave"),
        ("Her skin was white as snow.", "white as snow", "skin", "white"),
        ("She cried like a baby.", "like a baby", "She", "cried"),
        ("Like a ghost, she drifted away.", "Like a ghost", "she", None),
        ("Life is like a box of chocolates.", "like a box of chocolates", "Life", None),
        ("She had a voice like thunder.", "like thunder", "voice", None),
    ],
)
def test_similes(figure_at, text, words, tenor, ground):
    figure = figure_at(text, words)
    assert (figure.kind, figure.tenor, figure.ground) == ("simile", tenor, ground)


@pytest.mark.parametrize(
    ("text", "words", "pattern", "mapping", "schema"),
    [
        ("Her anger boiled over.", "boiled over", "verb", "anger as heat", None),
        ("Prices rose sharply.", "rose", "verb", "more as up", "up-down"),
        ("He attacked my argument.", "attacked", "verb", "argument as war", "force"),
        ("Life is a journey.", "journey", "x-is-y", "life as journey", "path"),
        ("Time is money.", "money", "x-is-y", "time as money", None),
        ("We camped at the foot of the mountain.", "foot", "y-of-x", "nature as body", None),
        ("She felt a wave of anger.", "wave", "y-of-x", "anger as liquid", None),
        (
            "She climbed out of debt.",
            "out of",
            "state-as-place",
            "difficulty as container",
            "container",
        ),
    ],
)
def test_domains_and_schemas(figure_at, text, words, pattern, mapping, schema):
    figure = figure_at(text, words)
    assert (figure.kind, figure.pattern) == ("metaphor", pattern)
    assert (figure.mapping, figure.schema) == (mapping, schema)


def test_a_verb_is_set_against_its_basic_sense(figure_at):
    figure = figure_at("I finally grasped the idea.", "grasped")
    assert "hold firmly" in figure.why
    assert figure.reading == "get the meaning of something"
    assert find_figures("The water boiled.").figures == ()


@pytest.mark.parametrize(
    ("text", "words", "read"),
    [
        (
            "The old man kicked the bucket last year.",
            "kicked the bucket",
            "pass from physical life",
        ),
        ("He let the cat out of the bag.", "let the cat out of the bag", "divulge"),
        ("He pulled my leg.", "pulled my leg", "hoax"),
        ("The exam was a piece of cake.", "piece of cake", "easy"),
        ("I feel under the weather.", "under the weather", "ill"),
    ],
)
def test_idioms(figure_at, text, words, read):
    figure = figure_at(text, words)
    assert (figure.kind, figure.pattern) == ("metaphor", "idiom")
    assert read in figure.reading


def test_mappings_are_counted():
    document = find_figures("Prices rose sharply. Costs soared. Time is money.")
    assert count_mappings(document.figures) == {"more as up": 2, "time as money": 1}
