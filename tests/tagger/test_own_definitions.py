import pytest

from polyseme import InputError, Tagger

BAT = ["a small flying animal that hunts at night", "a wooden stick for hitting a ball"]
GLOSSARY = {
    "sprint": ["a two-week period of planned software work", "a short, fast running race"],
    "pull request": "a proposal to merge changes into a code repository",
    "kubelet": "the agent that runs on each node of a cluster",
    "IT": "the team that looks after our computers",
}


def test_choose_follows_the_context():
    tagger = Tagger()
    assert tagger.choose("The bat hung in the cave and ate moths.", (4, 7), BAT).index == 0
    assert tagger.choose("He swung the bat and scored a run.", "bat", BAT).definition == BAT[1]


def test_choose_ignores_the_order_of_definitions():
    forward = Tagger().choose("The bat flew away.", "bat", BAT)
    backward = Tagger().choose("The bat flew away.", "bat", BAT[::-1])
    assert forward.probabilities == pytest.approx(backward.probabilities[::-1])
    assert sum(forward.probabilities) == pytest.approx(1)


def test_choose_many_equals_choose_even_deep_in_a_text():
    tagger = Tagger(threads=2)
    questions = [
        ("It was so. " * size + "The bat hung in a cave and ate moths.", "bat", BAT)
        for size in (0, 300)
    ]
    choices = list(tagger.choose_many(questions))
    assert choices == [tagger.choose(*question) for question in questions]
    assert [choice.index for choice in choices] == [0, 0]


@pytest.mark.parametrize("definitions", [[], "one string", ["fine", ""], ["fine", 3], None])
def test_choose_refuses_bad_definitions(definitions):
    with pytest.raises(InputError, match="definition"):
        Tagger().choose("a bat", "bat", definitions)


def test_a_glossary_alone_finds_inflected_and_unknown_terms():
    text = "IT says it merged two pull-requests about kubelets during the last sprints."
    words = Tagger(glossary=GLOSSARY, glossary_only=True).tag(text).words
    assert [(word.text, word.sense.key.partition(":")[0]) for word in words] == [
        ("IT", "it%glossary"),
        ("pull-requests", "pull_request%glossary"),
        ("kubelets", "kubelet%glossary"),
        ("sprints", "sprint%glossary"),
    ]


def test_a_glossary_on_top_of_wordnet_wins_only_where_it_fits():
    tagger = Tagger(glossary=[("mouse", "a hand-held device that moves the pointer on a screen")])
    clicked = tagger.disambiguate("Click the left button of the mouse.", "mouse")
    caught = tagger.disambiguate("The cat caught a mouse in the barn.", "mouse")
    assert (clicked.sense.key, caught.sense.key) == ("mouse%glossary:1", "mouse%1:05:00::")
    assert tagger.disambiguate("The cat caught a mouse.", "cat").sense.key == "cat%1:05:00::"


def test_a_term_is_not_also_a_name():
    document = Tagger(glossary={"Zentrix": "our billing system"}).tag("We asked Zentrix about it.")
    assert "Zentrix" in [word.text for word in document.words]
    assert document.names == ()


def test_a_glossary_needs_terms_and_definitions():
    with pytest.raises(InputError, match="a term and a definition"):
        Tagger(glossary=[("term", " ")])


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("will", "I will call you."),
        ("bill", "Bill Smith arrived."),
        ("CAN", "Open a can of soup."),
        ("call", "They called the meeting off."),
        ("bank", "He works at the blood bank."),
        (".NET", "Sales rose. Net income fell."),
    ],
)
def test_a_term_leaves_lookalikes_alone(term, text):
    document, plain = Tagger(glossary={term: "a thing of ours"}).tag(text), Tagger().tag(text)
    assert (document.words, document.names) == (plain.words, plain.names)


def test_choose_keeps_wordnets_abbreviations_out_of_function_words():
    definitions = ["the thing already mentioned", "information technology; computing"]
    assert Tagger().choose("I dropped it on the floor.", "it", definitions).index == 0
