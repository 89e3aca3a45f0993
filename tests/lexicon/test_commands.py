import json

import pytest
import typer
from typer.testing import CliRunner

from polyseme.cli.lookup import lookup
from polyseme.cli.similarity import similarity
from polyseme.errors import NotFoundError
from polyseme.lexicon import MEASURES


def run(command, *arguments):
    app = typer.Typer()
    app.command()(command)
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


def test_senses_are_shown_under_their_own_lemma():
    cola, colon = run(lookup, "cola").split("colon (noun)")
    assert "carbonated drink" in cola
    assert "large intestine" in colon


def test_a_relation_is_followed_as_a_tree():
    arguments = ("violin%1:06:00::", "--relation", "hypernym", "--depth", "2")
    [sense] = json.loads(run(lookup, *arguments, "--json"))["senses"]
    [parent] = sense["relations"].pop("hypernym")
    assert not sense["relations"]
    assert [node["lemmas"] for node in parent["next"]] == [["stringed_instrument"]]
    assert "└── stringed instrument" in run(lookup, *arguments)


def test_an_adjective_shows_its_scale():
    assert "scale of temperature" in run(lookup, "tepid", "--pos", "a", "--depth", "20")


def test_brackets_are_not_markup():
    [bracket] = json.loads(run(lookup, "square bracket", "--json"))["senses"]
    assert "[" in bracket["definition"]
    assert bracket["definition"] in " ".join(run(lookup, "square bracket").split())


@pytest.mark.parametrize("query", ["[/red]", "", "dog%1:99:00::", "04544161-n"])
def test_what_is_not_there_is_an_error(query):
    with pytest.raises(NotFoundError):
        run(lookup, query)


def test_similarity_gives_every_measure_or_those_asked_for():
    assert all(measure in run(similarity, "cat", "dog") for measure in MEASURES)
    report = json.loads(run(similarity, "cat", "dog%1:05:00::", "--measure", "path", "--json"))
    assert report["results"] == [
        {"measure": "path", "score": 0.2, "synsets": ["02121620-n", "02084071-n"]}
    ]


def test_lookup_says_what_kind_of_thing_a_word_is():
    [sense] = json.loads(run(lookup, "poodle", "--json"))["senses"]
    kinds = [kind["lemmas"][0] for kind in sense["kinds"]]
    assert kinds[:5] == ["dog", "canine", "carnivore", "placental", "mammal"]
    assert kinds.index("mammal") < kinds.index("animal")
    assert "is a: dog, canine" in run(lookup, "poodle")


def test_a_name_leads_to_the_things_named_after_it():
    place, namesakes = run(lookup, "Labrador").split("may be short for")
    assert "is a: geographical area" in place
    assert "is a: retriever, sporting dog, hunting dog, dog" in namesakes
    assert "short for" not in run(lookup, "dog") + run(lookup, "labrador%1:15:00::")
