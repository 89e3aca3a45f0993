import pickle
import subprocess
import sys

import pytest

from polyseme.errors import InputError, NotFoundError
from polyseme.lexicon import Sense, Synset


def names(nodes):
    return {node.lemma if isinstance(node, Sense) else node.lemmas[0] for node in nodes}


def test_a_sense_describes_itself(wn):
    dog = wn.senses("dog")[0]
    assert (dog.key, dog.lemma, dog.pos, dog.rank, dog.count) == (
        "dog%1:05:00::",
        "dog",
        "n",
        1,
        42,
    )
    assert (dog.synset.id, dog.supersense) == ("02084071-n", "noun.animal")
    assert dog.synonyms == ("domestic_dog", "Canis_familiaris")
    assert dog.examples == ("the dog barked all night",)
    assert dog.frames == ()
    assert "Somebody ----s somebody something" in wn.senses("give", "v")[2].frames


@pytest.mark.parametrize(
    ("key", "synset"),
    [
        ("mouse%1:06:00::", "03793489-n"),
        ("Mouse%1:06:00::", "03793489-n"),
        ("cheap%5:00:00:stingy:00", "01113114-a"),
        ("cheap%3:00:00:stingy:00", "01113114-a"),
        ("above%5:00:00:preceding(a):00", "00125993-a"),
    ],
)
def test_sense_keys(wn, key, synset):
    assert wn.sense(key).synset.id == synset


def test_satellites_are_adjectives(wn):
    [enormous] = wn.senses("enormous", "a")
    assert enormous.pos == "a"
    assert wn.synset(enormous.synset.id.replace("-a", "-s")) == enormous.synset


@pytest.mark.parametrize("id", ["04544161-n", "99999999-r", "02084071-v", "dog.n.01", ""])
def test_unknown_synset_ids_are_refused(wn, id):
    with pytest.raises(NotFoundError):
        wn.synset(id)


def test_what_is_missing(wn):
    assert wn.senses("delicious", "v") == wn.senses("doomscrolling") == wn.senses("") == []
    assert wn.sense_index("dog%1:99:00::") is None
    assert wn.entry("dogs", "n") is wn.entry("ice cream", "n") is None
    with pytest.raises(NotFoundError):
        wn.sense("dog")
    with pytest.raises(NotFoundError, match="hypernym"):
        wn.synset("02084071-n").related("parent")
    with pytest.raises(InputError):
        wn.senses("dog", "noun")


@pytest.mark.parametrize(
    ("lemma", "form", "case"),
    [("violin", "violin", 0), ("new_york", "New_York", 1), ("nato", "NATO", 2), ("sun", "sun", 0)],
)
def test_written_forms(wn, lemma, form, case):
    entry = wn.entry(lemma, "n")
    sense = Sense(wn, wn.arrays.entry_start[entry])
    assert (wn.entry_lemma(entry), sense.form, sense.rank) == (lemma, form, 1)
    assert wn.arrays.sense_case[sense.index] == case


def test_authors_of_quotations_are_left_out(wn):
    [ringing] = [sense for sense in wn.senses("ring", "n") if "bell" in sense.definition]
    assert ringing.definition == "the sound of a bell ringing"
    assert len(ringing.examples) == 3
    assert not any("Poe" in example for example in ringing.examples)


@pytest.mark.parametrize(
    ("word", "definition", "example"),
    [
        ("hitch", "connect to a vehicle", "hitch the trailer to the car"),
        ("wallow", "roll around", "pigs were wallowing in the mud"),
        ("wood-burning", "fueled by wood", "a wood-burning stove'"),
        ("stride", 'significant progress (especially in the phrase "make strides")', "they made"),
    ],
)
def test_irregular_glosses(wn, word, definition, example):
    [sense] = [sense for sense in wn.senses(word) if sense.definition == definition]
    assert sense.examples[0].startswith(example)


def test_a_word_has_only_its_own_antonyms(wn):
    big, large = wn.sense("big%3:00:01::"), wn.sense("large%3:00:00::")
    assert big.synset == large.synset
    assert (names(big.antonyms), names(large.antonyms)) == ({"little"}, {"small"})
    assert names(big.synset.antonyms) == {"small"}


def test_named_relations(wn):
    tree, walk = wn.synsets("tree", "n")[0], wn.synsets("walk", "v")[0]
    assert names(tree.meronyms) == names(tree.part_meronyms + tree.substance_meronyms)
    assert "forest" in names(tree.member_holonyms)
    assert tree.hyponyms
    assert not tree.troponyms
    assert walk.hyponyms == walk.troponyms == walk.relations["troponym"]
    assert names(wn.synsets("snore", "v")[0].entailments) == {"sleep"}
    assert names(wn.synsets("Einstein")[0].instance_hypernyms) == {"physicist"}


def test_synsets_below_is_the_closure(wn):
    person = wn.sense("person%1:03:00::").synset
    below = wn.synsets_below(person).tolist()
    assert below == sorted(synset.index for synset in person.closure("narrower"))
    assert wn.synsets("Einstein")[0].index in below


@pytest.mark.parametrize("word", ["hot", "warm", "cool", "cold", "tepid", "temperature"])
def test_temperatures_share_a_scale(wn, word):
    scale = wn.senses(word, "n" if word == "temperature" else "a")[0].scale
    assert names(scale.attributes) == {"temperature"}
    grades = {grade.head.lemmas[0]: grade for grade in scale.grades}
    assert set(grades) == {"hot", "warm", "cool", "cold"}
    assert names(grades["hot"].opposites) == {"cold"}
    assert "lukewarm" in names(grades["warm"].similar)


def test_other_words_have_no_scale(wn):
    assert wn.senses("violin")[0].scale is wn.senses("dental")[0].scale is None
    assert wn.senses("rise", "v")[0].scale is None


def test_values_pickle_small_and_equal(wn):
    sense = wn.senses("bank")[0]
    for value in (wn, sense, sense.synset):
        pickled = pickle.dumps(value)
        assert len(pickled) < 200
        assert {pickle.loads(pickled)} == {value}
    assert Sense(wn, 5) != Synset(wn, 5)


def test_threads_can_make_their_first_look_up_together():
    script = """
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from polyseme.lexicon import wordnet
barrier = Barrier(8)
def look_up(_):
    barrier.wait()
    return id(wordnet()), tuple(sense.key for sense in wordnet().senses("banks"))
[(_, keys)] = set(ThreadPoolExecutor(8).map(look_up, range(8)))
assert keys
"""
    subprocess.run([sys.executable, "-c", script], check=True)
