import json

import pytest

from polyseme import wordnet
from polyseme.corpora.writers import render
from polyseme.lexicon.schema_types import schema_type


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("violinist%1:18:00::", "Person"),
        ("einstein%1:18:00::", "Person"),
        ("paris%1:15:00::", "City"),
        ("france%1:15:00::", "Country"),
        ("nile%1:17:00::", "RiverBodyOfWater"),
        ("bank%1:14:00::", "BankOrCreditUnion"),
        ("bank%1:17:01::", "Landform"),
        ("sedan%1:06:00::", "Car"),
        ("violin%1:06:00::", "Product"),
        ("measles%1:26:00::", "InfectiousDisease"),
        ("courage%1:07:00::", "Intangible"),
        ("oxygen%1:27:00::", "Thing"),
        ("dog%1:05:00::", "Thing"),
        ("sit%2:35:00::", None),
    ],
)
def test_a_noun_has_the_type_of_its_nearest_hypernym(key, expected):
    assert schema_type(wordnet().sense(key)) == expected


def test_json_ld_lists_nouns_and_names_in_order(run):
    text = "Mr. Zorba Kwint drove his sedan to a hotel in Paris."
    graph = json.loads(run("tag", text, "-f", "jsonld").out)
    assert graph["@context"]["@vocab"] == "https://schema.org/"
    (document,) = graph["@graph"]
    assert document["text"] == text
    assert [each["@type"] for each in document["mentions"]][-4:] == [
        "Person",
        "Car",
        "Hotel",
        "City",
    ]
    for each in document["mentions"]:
        assert text[each["span"]["start"] : each["span"]["end"]] == each["name"]
    assert document["mentions"][-1]["identifier"] == "paris%1:15:00::"


def test_many_documents_are_one_graph_that_is_safe_in_a_page(run, save, tmp_path):
    lines = ["", '</script> "A dog" \\ 😀', "A hotel."]
    output = tmp_path / "out.jsonld"
    run("tag", "-i", save("lines.txt", "\n".join(lines)), "--lines", "-o", output)
    assert "<" not in output.read_text()
    assert [each["text"] for each in json.loads(output.read_text())["@graph"]] == lines
    assert json.loads("".join(render([], "jsonld")))["@graph"] == []


def test_a_glossarys_term_is_a_defined_term(run, save):
    terms = save("terms.csv", "term,definition\nsprint,two weeks of work\n")
    out = run("tag", "The next sprint.", "--glossary", terms, "--glossary-only", "-f", "jsonld").out
    (term,) = json.loads(out)["@graph"][0]["mentions"]
    assert (term["@type"], term["description"]) == ("DefinedTerm", "two weeks of work")
