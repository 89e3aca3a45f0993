import json

import numpy as np
import pytest

from polyseme import NotFoundError, Passage, Tagger, Token, wordnet
from polyseme.analysis.analyser import Analyser
from polyseme.corpora.writers import render
from polyseme.knowledge.conceptnet import load_conceptnet
from polyseme.lexicon.schema_types import schema_type
from polyseme.methods import ExtendedLesk, PageRank

WORDS = {
    "cat%1:05:00::": "gato",
    "jack%1:06:00::": "gato",
    "tiger%1:05:00::": "tigre",
    "feline%1:05:00::": "felino",
    "paw%1:05:00::": "pata",
    "bank%1:14:00::": "banco",
    "bank%1:17:01::": "orilla del río",
    "paris%1:15:00::": "París",
}


@pytest.fixture(scope="module")
def spanish(tmp_path_factory):
    """A tab file of the Open Multilingual Wordnet's kind, with no word for "big cat"."""
    rows = (f"{wordnet().sense(key).synset.id}\tspa:lemma\t{word}\n" for key, word in WORDS.items())
    path = tmp_path_factory.mktemp("spanish") / "wn-data-spa.tab"
    path.write_text("# Tiny\tspa\thttp://example.org\tMIT\n" + "".join(rows), encoding="utf-8")
    return path


def test_lookup_names_a_kind_in_english_where_the_language_has_no_word(run, spanish):
    shown = run("lookup", "tigres", "--wordnet", spanish).out
    assert "is a: [big cat], felino" in shown
    assert "None" not in shown
    (sense,) = json.loads(run("lookup", "tigre", "--wordnet", spanish, "--json").out)["senses"]
    assert sense["key"] is None
    assert [each["name"] for each in sense["relations"]["hypernym"]] == ["[big_cat]"]


def test_types_come_through_the_links_to_english(spanish):
    types = [schema_type(wordnet(spanish).senses(word)[0]) for word in ("banco", "París", "gato")]
    assert types == ["BankOrCreditUnion", "City", "Thing"]


def test_explain_uses_conceptnet_only_in_the_wordnets_language(dump, run, spanish):
    def explained():
        arguments = "gato", "tigre", "--wordnet", spanish, "--explain", "--json"
        found = json.loads(run("similarity", *arguments).out)["explanation"]
        return found["conceptnet"], {each["value"] for each in found["shared"]}

    path = dump("HasA es/gato es/bigote", "HasA es/tigre es/bigote", "HasA en/tigre en/fur")
    load_conceptnet(path, "en")
    used, shared = explained()
    assert not used
    assert {"felino", "pata"} <= shared
    load_conceptnet(path, ["en", "spa"])
    assert explained() == (True, shared | {"bigote"})
    assert "HasA: bigote" in run("lookup", "tigres", "--conceptnet", "--wordnet", spanish).out


@pytest.mark.parametrize("method", [ExtendedLesk, PageRank])
def test_a_method_needs_conceptnet_in_the_wordnets_language(dump, spanish, method):
    tokens = Token(0, 4, "gato", "n", True), Token(5, 10, "banco", "n", True)
    analyser = Analyser.of(encode=False, lexicon=wordnet(spanish))
    (context,) = analyser.contexts([Passage("gato banco", tokens=tokens)])
    path = dump("IsA en/cat en/pet", "AtLocation es/gato es/banco")
    load_conceptnet(path, "en")
    with pytest.raises(NotFoundError, match="--language es"):
        method(conceptnet=True).score(context)
    load_conceptnet(path, "es")
    assert np.isfinite(method(conceptnet=True).score(context).scores).all()


def test_translations_reach_every_plain_format(spanish):
    tokens = Token(0, 4, "bank", "n", True), Token(5, 8, "dog", "n", True)
    document = Tagger("first-sense", translate=spanish).tag(Passage("bank dog", tokens=tokens))
    inline, table, graph = ("".join(render([document], f)) for f in ("inline", "table", "jsonld"))
    assert inline == "bank_bank%1:17:01::=orilla_del_río dog_dog%1:05:00::\n"
    header, bank, _ = table.splitlines()
    assert header.index("translation") == bank.index("orilla del río")
    mentions = json.loads(graph)["@graph"][0]["mentions"]
    assert [each.get("alternateName") for each in mentions] == [["orilla del río"], None]
