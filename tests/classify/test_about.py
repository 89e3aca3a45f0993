import json

import pytest

from polyseme import InputError
from polyseme.classify.about import about_text, about_texts

MATCH = (
    "Silva curled in a free kick after half time, and the keeper saved a late penalty "
    "as the visitors held on to climb to third in the table."
)
RECIPE = "Whisk the eggs with the sugar, fold in the flour and bake for twenty minutes."


def implied(found):
    return {concept.name: concept for concept in found.concepts if not concept.named}


def test_a_match_report_is_sport_without_saying_so():
    found = about_text(MATCH)
    sport = found.domains[0]
    assert (sport.name, sport.named) == ("sport", False)
    assert sport.score > 0.8
    assert "free kick" in sport.words
    assert "soccer" in implied(found)


def test_several_concepts_imply_what_they_have_in_common():
    found = about_text("Lions, tigers and leopards stalk their prey at dusk.")
    assert set(implied(found)["big cat"].words) == {"Lions", "tigers", "leopards"}
    assert "big cat" not in implied(about_text("Lions stalk their prey at dusk."))


def test_synonyms_are_one_concept():
    found = about_text("The physician left, and another doctor examined the patient.")
    (doctor,) = (concept for concept in found.concepts if concept.name == "physician")
    assert doctor.words == ("physician", "doctor")


def test_the_end_of_a_long_text_counts():
    found = about_text(f"{RECIPE} " * 30 + f"{MATCH} " * 150, top=3)
    assert found.domains[0].name == "sport"
    scores = [concept.score for concept in found.concepts]
    assert len(scores) == 3
    assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize("text", ["", " \n", "the of", "qwzx zzkq", "🙂"])
def test_a_text_with_no_concepts_is_about_nothing(text):
    found = about_text(text)
    assert found.domains == found.concepts == ()


def test_bad_arguments():
    with pytest.raises(InputError, match="top"):
        about_text(MATCH, top=-1)
    with pytest.raises(InputError, match=r"\[text\]"):
        about_texts(MATCH)


def test_command(run, save, refusal):
    records = [{"id": "m", "text": MATCH}, {"id": "e", "text": ""}, {"id": "r", "text": RECIPE}]
    path = save("texts.jsonl", "".join(json.dumps(record) + "\n" for record in records))
    found = [*map(json.loads, run("about", "-i", path, "-f", "jsonl").out.splitlines())]
    assert [each["id"] for each in found] == ["m", "e", "r"]
    assert [[d["name"] for d in each["domains"][:1]] for each in found] == [["sport"], [], ["food"]]
    assert set(found[0]["concepts"][0]) == {
        "name",
        "synset",
        "score",
        "named",
        "words",
        "definition",
    }
    table = run("about", "-i", path).out
    assert table.splitlines()[1].split()[:3] == ["m", "domain", "sport"]
    assert "none fits" in table
    assert "missing.txt" in refusal("about", "-i", "missing.txt")
