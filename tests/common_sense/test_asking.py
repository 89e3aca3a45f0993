import json

import pytest

from polyseme import Tagger, wordnet
from polyseme.knowledge.conceptnet import load_conceptnet
from polyseme.knowledge.conceptnet_links import conceptnet_links

ANIMALS = (
    "IsA en/cat en/pet 3",
    "IsA en/tiger en/animal",
    "HasA en/cat en/whisker",
    "HasA en/tiger/n en/whisker",
    "HasA en/tiger en/black_stripe",
    "HasA en/cat en/eye",
    "AtLocation en/tiger en/jungle",
    "NotCapableOf en/cat en/roar",
    "Desires en/dog en/cat",
    "RelatedTo en/cat/v en/vomit",
    "Synonym es/gato en/cat",
    "Causes en/pet_cat en/\x1b[31mjoy",
)


def test_with_nothing_loaded_the_message_says_how_to_load(refusal):
    assert "polyseme data load-conceptnet" in refusal("lookup", "dog", "--conceptnet")
    for method in "extended-lesk", "pagerank":
        assert "load-conceptnet" in refusal("tag", "A dog.", "--method", f"{method},conceptnet=yes")


def test_lookup_shows_assertions_by_relation(dump, run):
    load_conceptnet(dump(*ANIMALS), None)
    shown = run("lookup", "Cats", "--conceptnet").out
    for line in "HasA: whisker, eye", "… Desires cat: dog", "… Synonym cat: gato (es)", "vomit":
        assert line in shown
    assert "vomit" not in run("lookup", "cat", "--conceptnet", "--pos", "n").out
    assert "Synonym: cat (en)" in run("lookup", "gato", "--conceptnet", "--language", "es").out
    assert r"\x1b[31mjoy" in run("lookup", "pet cat", "--conceptnet").out
    report = json.loads(run("lookup", "cat%1:05:00::", "--conceptnet", "-r", "isa", "--json").out)
    ((relation, (assertion,)),) = report["conceptnet"]["cat"].items()
    assert (relation, assertion["end"], assertion["weight"]) == ("IsA", "pet", 3)


def test_lookup_says_what_is_missing(dump, refusal):
    load_conceptnet(dump(*ANIMALS))
    assert "no assertion about 'violin'" in refusal("lookup", "violin", "--conceptnet")
    assert "it has Desires" in refusal("lookup", "dog", "--conceptnet", "-r", "IsA")
    assert "--language es" in refusal("lookup", "gato", "--conceptnet", "--language", "es")


def explained(run, *terms):
    found = json.loads(run("similarity", *terms, "--explain", "--json").out)["explanation"]
    return [
        {f"{each['relation']} {each['value']}" for each in found[field]}
        for field in ("shared", "only_a", "only_b")
    ]


def test_explain_draws_on_hypernyms_parts_and_attributes(run):
    shared, cat, tiger = explained(run, "cat", "tiger")
    assert {"is a feline", "has paw", "member of Felidae"} <= shared
    assert (cat, tiger) == (set(), {"is a big cat", "member of Panthera"})
    assert "attribute temperature" in explained(run, "tepid", "cold")[0]
    assert "load-conceptnet" in run("similarity", "cat", "tiger", "--explain").out


def test_a_kind_shares_everything_with_its_hypernym(run):
    shared, dog, poodle = explained(run, "dog%1:05:00::", "poodle")
    assert "is a dog" in shared
    assert dog == poodle == set()


def test_explain_adds_what_conceptnet_says_of_those_senses(dump, run):
    load_conceptnet(dump(*ANIMALS))
    shared, cat, tiger = explained(run, "cat", "tiger")
    # WordNet gives the tiger a face, and the face its eyes.
    assert {"has whisker", "has eye", "is a animal"} <= shared
    assert cat == {"is a pet", "not capable of roar"}
    assert {"found at jungle", "has black stripe"} <= tiger
    assert explained(run, "tiger", "cat") == [shared, tiger, cat]
    fierce_person = "tiger%1:18:00::"
    assert "has black stripe" not in explained(run, fierce_person, "cat")[1]


def test_an_assertion_links_the_senses_that_fit_each_other(dump):
    wn = wordnet()
    edges = "HasA en/bat en/wing", "CapableOf en/bat en/hit_ball", "NotHasA en/dog en/wing"
    links = conceptnet_links(wn, load_conceptnet(dump(*edges)))
    animal, wing = (wn.sense(key).synset.index for key in ("bat%1:05:00::", "wing%1:05:00::"))
    assert links[[animal]].indices.tolist() == [wing]
    assert not links[[wn.sense("dog%1:05:00::").synset.index]].nnz
    assert not (links != links.T).nnz


@pytest.mark.parametrize("method", ["extended-lesk", "pagerank,links=relations"])
def test_a_method_follows_the_copy_that_is_loaded(dump, method):
    def bird_probability(options):
        word = Tagger(f"{method},prior=no{options}").disambiguate(
            "The crane stood by the trombone.", "crane"
        )
        return next(p for sense, p in word.alternatives if sense.key == "crane%1:05:00::")

    load_conceptnet(dump("RelatedTo en/crane en/wading_bird_trombone"))
    plain = bird_probability("")
    assert bird_probability(",conceptnet=yes") > plain + 0.1
    load_conceptnet(dump("FormOf en/cranes en/crane"))
    assert bird_probability(",conceptnet=yes") == pytest.approx(plain, abs=1e-3)
