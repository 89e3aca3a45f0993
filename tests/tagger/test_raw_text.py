import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import polyseme


def words(text):
    return {word.text: word for word in polyseme.tag(text).words}


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("My boss drove over the pass.", {"boss": "boss", "pass": "pass"}),
        ("She folded her arms.", {"arms": "arm"}),
        ("I saw a fox.", {"saw": "see"}),
        ("GEESE FLED THE FLOOD", {"GEESE": "goose", "FLED": "flee"}),
        ("Small firms drown in red tape.", {"red tape": "red_tape"}),
        ("They called off the strike.", {"called off": "call_off"}),
        ("Two attorneys general resigned.", {"attorneys general": "attorney_general"}),
        ("We bought ice-cream.", {"ice-cream": "ice_cream"}),
        ("We bought ice\ncream.", {"ice\ncream": "ice_cream"}),
        ("We met in a cafe\u0301.", {"cafe\u0301": "cafe"}),
        ("They refused to co-operate.", {"co-operate": "cooperate"}),
        ("credit card", {"credit card": "credit_card"}),
        ("Fire engine!", {"Fire engine": "fire_engine"}),
        ("cheap flights to paris", {"flights": "flight", "paris": "paris"}),
    ],
)
def test_lemmas(text, lemmas):
    found = words(text)
    assert {form: found[form].lemma for form in lemmas} == lemmas


def test_every_base_form_is_a_candidate():
    assert {a.sense.lemma for a in words("I saw a fox.")["saw"].alternatives} == {"saw", "see"}
    assert {a.sense.lemma for a in words("Fold your arms.")["arms"].alternatives} == {"arm", "arms"}


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("The cat licked its paw.", {"cat", "licked", "paw"}),
        ("THE CAT LICKED ITS PAW AND IT LEFT US", {"CAT", "LICKED", "PAW", "LEFT"}),
        ("He has been sleeping, and he will snore.", {"sleeping", "snore"}),
        ("I spent the night doomscrolling.", {"spent", "night"}),
        ("We won’t pay the “bill.” Call us.", {"pay", "bill", "Call"}),
        ("Visit https://example.org/bank or write to fox@example.org", {"Visit", "write"}),
        ("She won´t sing, and I won`t dance.", {"sing", "dance"}),
        ("Read bit.ly/free-house or https://a.com/x—doctors agree", {"Read", "doctors", "agree"}),
        ("Einstein thanked Bill Baker.", {"thanked"}),
    ],
)
def test_only_content_words_get_a_sense(text, kept):
    assert set(words(text)) == kept


def test_offsets_around_quotes_and_emoji():
    found = words("''Mind the step,'' said the \"guard\".")
    assert (found["step"].start, found["step"].end) == (11, 15)
    assert (found["guard"].start, found["guard"].end) == (29, 34)
    assert words("👩‍🎤🎻 violin")["violin"].start == 5


def test_the_same_word_twice():
    text = "After the bank approved our loan, we had a picnic on the bank of the river."
    keys = [word.sense.key for word in polyseme.tag(text).words if word.lemma == "bank"]
    assert keys == ["bank%1:14:00::", "bank%1:17:01::"]


def test_a_split_phrasal_verb_lists_both_parts():
    found = words("Please turn the lights off before you leave.")
    assert found["turn"].lemma == "turn_off"
    assert found["turn"].parts == ((7, 11), (23, 26))
    assert "off" not in found


def test_adjacent_words_need_not_be_a_phrase():
    assert words("She looked up the word in a dictionary.")["looked up"].lemma == "look_up"
    assert words("The children are playing on the beach.")["playing"].lemma == "play"


def test_a_phrase_does_not_cross_a_blank_line():
    assert "ice" in words("Thin ice\n\nCream is fattening.")


def test_names_are_listed_apart():
    document = polyseme.tag("Maria Okafor joined Zentrix Corporation and moved to Paris.")
    assert [(name.text, name.kind) for name in document.names] == [
        ("Maria Okafor", "person"),
        ("Zentrix Corporation", "group"),
    ]
    assert [word.text for word in document.words] == ["joined", "moved", "Paris"]


def test_names_in_a_list_stay_apart():
    names = polyseme.tag("Attendees:\nAlice Smith\nBob Jones").names
    assert [name.text for name in names] == ["Alice Smith", "Bob Jones"]


@pytest.mark.parametrize("filler", range(0, 26, 5))
def test_context_crosses_sentence_ends_wherever_the_windows_fall(filler):
    opening = "It was so. " * (filler + 5)
    river = polyseme.tag(opening + "We paddled the canoe down the river. We reached the bank.")
    money = polyseme.tag(opening + "We needed to deposit the cheque. We reached the bank.")
    assert river.words[-1].sense.key == "bank%1:17:01::"
    assert money.words[-1].sense.key != "bank%1:17:01::"


@pytest.mark.parametrize("filler", ["The dog barked at the moon. ", "dog moon ", "x" * 300, "-"])
def test_a_long_text_is_tagged_to_its_last_word(filler):
    text = filler * 700 + " She plays the violin"
    assert polyseme.tag(text).words[-1].end == len(text)


def test_empty_input():
    assert polyseme.tag("").words == []
    assert polyseme.tag(" \n").words == []
    assert [word.text for word in polyseme.tag(["", "violin"]).words] == ["violin"]


PIECES = [
    "bank",
    "took",
    "off",
    "ice",
    "cream",
    " ",
    " ",
    "-",
    "’s",
    ".",
    "\n",
    "😀",
    "\ud800",
    "İ",
]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join))
def test_words_are_exact_ordered_spans_with_ranked_probabilities(text):
    document = polyseme.tag(text)
    spans = [part for word in document.words for part in word.parts]
    spans = sorted(spans + [(name.start, name.end) for name in document.names])
    assert [edge for span in spans for edge in span] == sorted(e for span in spans for e in span)
    for word in document.words:
        probabilities = [alternative.probability for alternative in word.alternatives]
        assert text[word.start : word.end] == word.text
        assert word.alternatives[0] == (word.sense, word.confidence)
        assert probabilities == sorted(probabilities, reverse=True)
        assert sum(probabilities) == pytest.approx(1, abs=1e-5)
