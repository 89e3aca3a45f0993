"""Tagging with other wordnets and in other languages."""

import json
import pickle
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from polyseme import InputError, Passage, ResourceError, Tagger, Token, wordnet
from polyseme.encoder.folder import find_model
from polyseme.encoder.model import load_model
from polyseme.evaluation import evaluate
from polyseme.text.tokens import token_spans

KNOWLEDGE_BASED = [
    "first-sense", "random", "lesk", "extended-lesk", "walker", "conceptual-density",
    "sense-graph", "pagerank", "context-cosine", "compact",
]  # fmt: skip


@pytest.fixture(scope="module")
def multilingual() -> None:
    try:
        load_model(find_model("multilingual"))
    except ResourceError as error:
        pytest.skip(f"needs the multilingual base encoder: {error}")


def labels(document):
    return {word.text: word.sense.label for word in document.words}


def test_unseen_senses_are_scored_by_their_definitions(lmf):
    tagger = pickle.loads(pickle.dumps(Tagger(wordnet=lmf)))
    soup = tagger.disambiguate("She ate a bowl of hot blorp for supper.", "blorp")
    boat = tagger.disambiguate("We sailed our blorp across the lake.", "blorp")
    assert (soup.sense.key, boat.sense.key) == ("blorp%1:13:00::", "blorp%1:06:00::")
    assert labels(Tagger(wordnet=lmf, coarse=True).tag("Mice ran.")) == {"Mice": "mouse%1:05:00::"}


def test_two_banks_translate_differently(spanish, run):
    text = "They fished from the muddy bank of the river.\nThe bank raised its interest rates."
    _, out, _ = run("tag", text, "--lines", "--translate", spanish, "-f", "jsonl")
    words = [word for line in out.splitlines() for word in json.loads(line)["words"]]
    assert [w["translations"] for w in words if w["text"] == "bank"] == [["orilla"], ["banco"]]
    assert words[0]["translations"] == []
    assert Tagger().tag("dogs").words[0].translations is None


@pytest.mark.parametrize("method", KNOWLEDGE_BASED)
@pytest.mark.parametrize(
    ("source", "forms"),
    [("lmf", "blorp mouse blorp"), ("spanish", "gato perro banco"), ("hindi", "पढ़ना समझना")],
)
def test_methods_work_unchanged(method, source, forms, request):
    tokens = tuple(
        Token(start, end, forms[start:end], "v" if source == "hindi" else "n")
        for start, end in token_spans(forms, "hi")
    )
    tagger = Tagger(method, wordnet=request.getfixturevalue(source), explain=True)
    words = tagger.tag(Passage(forms, tokens=tokens)).words
    assert [word.lemma for word in words] == forms.split()
    assert all(word.explanation for word in words)


def test_lesk_reads_hindi_glosses(hindi):
    text = "बात देखकर पढ़ना समझना"
    tokens = tuple(Token(*span, text[slice(*span)], "v") for span in token_spans(text, "hi"))
    document = Tagger("lesk,prior=no", wordnet=hindi).tag(Passage(text, tokens=tokens))
    assert labels(document)["पढ़ना"] == "4"


def test_what_cannot_apply_is_refused(lmf, spanish, hindi):
    for method in "svm", "selectional", "supersense", "vote,methods=lesk+svm":
        with pytest.raises(InputError, match=r"works with WordNet 3\.0 only"):
            Tagger(method, wordnet=lmf)
    with pytest.raises(InputError, match="reads only English"):
        Tagger(model="accurate", wordnet=spanish)
    with pytest.raises(InputError, match="coarse senses need English"):
        Tagger(wordnet=spanish, coarse=True)
    with pytest.raises(InputError, match=r"english-hindi-linked\.tsv"):
        Tagger(translate=hindi)


def test_evaluation_leaves_out_keys_that_do_not_convert(lmf, save):
    cases = [("Mice squeak", "mouse%1:05:00::"), ("Dogs bark", "dog%1:05:00::")]
    lines = (json.dumps({"text": t, "start": 0, "end": 4, "keys": [key]}) for t, key in cases)
    report = evaluate(save("cases.jsonl", "\n".join(lines)), wordnet=lmf)
    assert (report.results[0].overall.f1, report.settings["instances_not_converted"]) == (100, 1)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("वह लड़\u200dका पढ़ता है।", ["वह", "लड़\u200dका", "पढ़ता", "है", "।"]),
        ("L’acqua dell'anno", ["L’", "acqua", "dell'", "anno"]),
        ("银行ok。", ["银", "行", "ok", "。"]),
    ],
)
def test_tokens_of_other_languages(text, expected):
    assert [text[start:end] for start, end in token_spans(text, "it")] == expected


@given(st.text("aé' -।ढ़ि्\u200d银ก้\n.1"))
def test_tokens_cover_all_but_spaces(text):
    covered = "".join(text[start:end] for start, end in token_spans(text, "hi"))
    assert covered == "".join(text.split())


def test_spanish(multilingual, spanish, run, save):
    tagger = Tagger(wordnet=spanish, translate="en")
    money = tagger.tag("Los bancos prestan dinero y dan tarjetas de crédito.")
    assert labels(money) == {
        "bancos": "08420278-n",
        "dinero": "13384557-n",
        "tarjetas de crédito": "13376012-n",
    }
    seat = tagger.disambiguate("Nos sentamos en un banco de madera del parque.", "banco")
    assert seat.translations == ("bench",)
    word = json.loads(run("tag", "el perro", "--wordnet", spanish, "-f", "jsonl").out)["words"][0]
    assert (word["key"], word["synset"]) == (None, "02084071-n")
    assert (
        "\tSynset=02084071-n|" in run("tag", "el perro", "--wordnet", spanish, "-f", "conllu").out
    )
    case = {"text": "el perro", "start": 3, "end": 8, "keys": ["02084071-n"]}
    assert evaluate(save("c.jsonl", json.dumps(case)), wordnet=spanish).results[0].overall.f1 == 100


def test_hindi_comes_out_as_its_corpora_are_tagged(multilingual, hindi: Path, run):
    text = "वह मीठा आम खाकर किताब प\u095d\u200dता है।"
    document = Tagger(wordnet=hindi, language="hi").tag(text)
    assert [text[word.start : word.end] for word in document.words] == ["आम", "प\u095d\u200dता"]
    assert "आम_6 " in run("tag", text, "--wordnet", hindi, "-f", "inline").out


def test_real_french_has_elision_and_inflection(multilingual, nltk_data):
    document = Tagger(language="fr").tag("L'avocat défendait ses clients devant le juge.")
    found = {word.text: word for word in document.words}
    assert found["avocat"].sense.synset.convert(wordnet()).is_a("lawyer")
    assert found["clients"].lemma == "client"
