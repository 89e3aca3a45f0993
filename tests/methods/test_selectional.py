"""Selectional preferences, on counts small enough to work by hand."""

import json
import pickle
from math import log

import numpy as np
import pytest

from polyseme import Tagger, wordnet
from polyseme.errors import InputError, NotFoundError, ResourceError
from polyseme.knowledge.preferences import Preferences, shipped_preferences
from polyseme.methods import find_method
from polyseme.methods.selectional import Selectional
from polyseme.text.passage import NO_SENSE, Passage, Token

DRINK, READ, TOAST = "drink%2:34:00::", "read%2:31:00::", "drink%2:34:02::"
COFFEE, BEER, NOVEL, POEM = (
    "coffee%1:13:00::",
    "beer%1:13:00::",
    "novel%1:10:00::",
    "poem%1:10:00::",
)
BEVERAGE, PORT_WINE = "beverage%1:13:00::", "port%1:13:00::"


def synset(key):
    return wordnet().sense(key).synset


def sentence(*words):
    """From words written as ``form/lemma/pos``, or as a bare form if they have no sense."""
    text, tokens = "", []
    for word in words:
        form, lemma, pos = word.split("/") if "/" in word else (word, None, NO_SENSE)
        tokens.append(Token(len(text), len(text) + len(form), lemma, pos, pos != NO_SENSE))
        text += f"{form} "
    return Passage(text, tokens=tuple(tokens))


def tagged(passage, **options):
    tagger = Tagger(Selectional(prior=False, **options), explain=True)
    return {word.text: word for word in tagger.tag(passage).words}


@pytest.fixture(scope="module")
def tiny():
    """Four objects: "drink" has two beverages and "read" has two writings."""
    pairs = (DRINK, COFFEE), (DRINK, BEER), (READ, NOVEL), (READ, POEM)
    rows = [(wordnet().sense(verb).index, 1, wordnet().sense(noun).index) for verb, noun in pairs]
    return Preferences(wordnet(), np.array(rows))


def test_association_is_resniks(tiny):
    # P(beverage | drink) is 1 and P(beverage) is 1/2. For beer they are 1/2 and 1/4.
    strength = tiny.strength("drink", "object")
    for key, term in (BEVERAGE, log(2)), (BEER, log(2) / 2), (POEM, 0), ("entity%1:03:00::", 0):
        found = tiny.association("drink", "object", synset(key))
        assert found * strength == pytest.approx(term, abs=1e-3)
    assert sum(share for _, share in tiny.preferred("drink", "object", None)) == pytest.approx(1)


def test_a_sense_has_only_its_own_preferences(tiny):
    assert tiny.preferred(wordnet().sense(DRINK), "object") == tiny.preferred("drink", "object")
    assert tiny.preferred(wordnet().sense(TOAST), "object") == []
    assert tiny.strength("drink", "subject") == 0


def test_the_verb_decides_a_noun_that_it_never_had(tiny):
    passage = sentence("They", "drank/drink/v", "the", "port/port/n")
    words = tagged(passage, preferences=tiny, frames=False)
    assert words["port"].sense.key == PORT_WINE
    assert words["port"].explanation.startswith('"drank" prefers objects of the class')
    assert words["drank"].sense.key == DRINK
    assert words["drank"].explanation.endswith('such as "port"')


def test_the_best_class_alone_cannot_part_senses_that_share_it(tiny):
    # Here "physical entity" is as strongly associated as "beverage", and a harbour is one too.
    passage = sentence("They", "drank/drink/v", "the", "port/port/n")
    assert tagged(passage, preferences=tiny, classes="best")["port"].fallback


def test_a_passives_subject_counts_as_the_object(tiny):
    passage = sentence("The", "port/port/n", "was", "drunk/drink/v")
    assert tagged(passage, preferences=tiny)["port"].sense.key == PORT_WINE


def test_frames_decide_a_verb_that_was_never_seen(tiny):
    passage = sentence("We", "grow/grow/v", "rice/rice/n")
    verb = tagged(passage, preferences=tiny)["grow"]
    assert "Somebody ----s something" in verb.sense.frames
    assert verb.explanation.startswith("WordNet's frames allow")
    assert tagged(passage, preferences=tiny, frames=False)["grow"].fallback


def test_a_noun_with_no_verb_goes_to_the_fallback():
    assert tagged(sentence("The", "old/old/a", "port/port/n"))["port"].fallback
    assert tagged("") == {}


def test_the_shipped_table_knows_what_is_drunk():
    preferences = shipped_preferences(wordnet())
    assert preferences.association("drink", "object", synset(BEVERAGE)) > 0.05
    assert preferences.strength("drink", "object") > preferences.strength("have", "object")
    tagger = Tagger("selectional,prior=no")
    assert tagger.disambiguate("They drank the port.", "port").sense.key == PORT_WINE


def test_it_learns_from_text_and_saves(run, save, tmp_path):
    text = save("a.txt", "She sipped coffee. He sipped beer. They read novels. We read poems.")
    assert (
        run("train", "--method", "selectional,frames=no", "-i", text, "-o", tmp_path / "m")[0] == 0
    )
    loaded = pickle.loads(pickle.dumps(find_method(tmp_path / "m")))
    assert not loaded.frames
    assert loaded.preferences.association("sip", "object", synset(BEVERAGE)) > 0
    assert loaded.preferences.preferred("drink", "object") == []
    with pytest.raises(InputError, match="already exists"):
        loaded.save(tmp_path / "m")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("preferences.npz", "junk"),
        ("method.json", json.dumps({"method": "selectional", "options": {"colour": 1}})),
    ],
)
def test_a_damaged_folder_is_named(tiny, tmp_path, name, content):
    Selectional(preferences=tiny).save(tmp_path / "m")
    (tmp_path / "m" / name).write_text(content)
    with pytest.raises(ResourceError, match=f"{name} is damaged"):
        find_method(tmp_path / "m")


def test_bad_input_is_refused(tiny, refusal):
    assert "word-order, spacy" in refusal("tag", "x", "--method", "selectional,parser=stanza")
    with pytest.raises(InputError, match="no verb"):
        Selectional().fit(["", "Yes."])
    with pytest.raises(InputError, match=r"\[text\]"):
        Selectional().fit("Dogs chase cats.")
    with pytest.raises(InputError, match="subject, object"):
        tiny.strength("drink", "agent")
    with pytest.raises(NotFoundError, match="no verb"):
        tiny.strength("zorble", "object")
