"""Each format loads into the same lexicon, and a faulty file is refused by line and cause."""

import gzip
import os
import pickle
import zipfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from polyseme import InputError, NotFoundError, PolysemeError, Synset, wordnet
from polyseme.lexicon import similarity


def test_tab_file_borrows_what_it_lacks_from_english(spanish):
    lexicon = wordnet(spanish)
    firm, bench = lexicon.senses("Bancos")
    assert (lexicon.language, firm.key, firm.label) == ("es", None, "08420278-n")
    assert firm.definition == wordnet().synset("08420278-n").definition
    assert bench.definition == "asiento largo para varias personas"
    assert bench.examples == ("se sentó en un banco del parque",)
    (dog,), cat = lexicon.senses("perro"), lexicon.synset("02121620-n")
    assert dog.supersense == "noun.animal"
    assert dog.is_a("animal")
    assert not bench.is_a("animal")
    assert "[canine]" in [parent.name for parent in dog.synset.hypernyms]
    english = [synset.convert(wordnet()) for synset in (dog.synset, cat)]
    assert similarity(dog.synset, cat, "wup") == similarity(*english, "wup")


def test_accents_count_but_may_be_left_out(spanish):
    lexicon = wordnet(spanish)
    assert [sense.lemma for sense in lexicon.senses("an\u0303os")] == ["año"]
    assert [sense.lemma for sense in lexicon.senses("ano")] == ["ano"]
    assert lexicon.senses("tarjetas de crédito") == lexicon.senses("tarjeta de credito") != []


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: ("\n" + text.replace("\n", "\n\n")).replace("\n", "\r\n").encode(),
        lambda text: gzip.compress(text.encode()),
    ],
)
@pytest.mark.parametrize("source", ["spanish", "lmf"])
def test_files_as_people_save_them(source, saved, save, request):
    path = request.getfixturevalue(source)
    assert wordnet(save("saved.txt", saved(path.read_text("utf-8")))) == wordnet(path)


def test_language_finds_the_open_multilingual_wordnet(spanish, tmp_path, monkeypatch, refusal):
    assert "polyseme data fetch omw-1.4" in refusal("tag", "hola", "--language", "es")
    assert "cfilt.iitb.ac.in" in refusal("tag", "आम", "--language", "hi")
    (tmp_path / "corpora").mkdir()
    with zipfile.ZipFile(tmp_path / "corpora/omw-1.4.zip", "w") as archive:
        archive.write(spanish, "omw-1.4/mcr/wn-data-spa.tab")
        archive.writestr("omw-1.4/ita/wn-data-ita.tab", "02084071-n\tita:lemma\tGAP!\noops\n")
        archive.writestr("omw-1.4/wn-wikt-*aus-dar.tab", "02084071-n\t*aus-dar:lemma\tdingu\n")
    monkeypatch.setenv("NLTK_DATA", str(tmp_path))
    assert wordnet(language="es") == wordnet(language="SPA") == wordnet(spanish)
    with pytest.raises(InputError, match=r"corpora.omw-1.4.zip.*wn-data-ita.tab, line 2"):
        wordnet(language="it")
    with pytest.raises(NotFoundError, match="no wordnet for de, but es, it"):
        wordnet(language="de")
    with pytest.raises(InputError, match="no language code"):
        wordnet(language="Spanish")
    with pytest.raises(NotFoundError, match="is in en, not es"):
        wordnet("3.0", "es")


def test_lmf_gives_keys_forms_and_both_directions(lmf):
    lexicon = wordnet(lmf)
    (mouse,) = lexicon.senses("mice")
    assert (mouse.key, mouse.supersense) == ("mouse%1:05:00::", "noun.animal")
    assert mouse.examples == ("a mouse ate the cheese",)
    assert mouse.count == wordnet().sense(mouse.key).count > 0
    assert mouse.synset == lexicon.synset("oewn-00000011-n") == lexicon.synset("00000011-n")
    assert lexicon.synset("i35563").hyponyms == (mouse.synset,)
    assert pickle.loads(pickle.dumps(mouse)) == mouse


def test_lmf_agrees_with_the_wn_library(shared):
    from wn import lmf

    for name in "abwn", "mini-lmf-1.0", "mini-lmf-1.1", "mini-lmf-1.4":
        path = shared / f"data/wn-lmf-samples/{name}.xml"
        theirs, ours = lmf.load(path, None)["lexicons"][0], wordnet(path)
        pairs = {
            (entry["lemma"]["writtenForm"].replace(" ", "_"), sense["synset"])
            for entry in theirs["entries"]
            for sense in entry["senses"]
        }
        synsets = [Synset(ours, index) for index in range(ours.synset_count)]
        assert {(form, each.source_id) for each in synsets for form in each.lemmas} == pairs


def test_lmf_extension_adds_to_the_base_beside_it(shared, save):
    path = shared / "data/wn-lmf-samples/mini-lmf-1.1.xml"
    extended = wordnet(path, "en")
    assert extended.senses("info")[0].synonyms == ("information",)
    assert extended.senses("resignate")[0].is_a("fire")
    assert extended.senses("fire")[0].frames == ("Somebody ----s somebody",)
    assert len(extended.senses("illustrate")) == 2
    with pytest.raises(InputError, match=r"line \d+: this extends test-en:1"):
        wordnet(save("alone.xml", path.read_bytes()), "en")


def test_hindi_keeps_its_own_relations(hindi):
    lexicon = wordnet(hindi)
    hot, cold, tepid, read, understand, mango, stone = (lexicon.synset(n) for n in "1234567")
    assert (lexicon.language, hot.id, hot.senses[0].label) == ("hi", "00000001-a", "1")
    assert hot.definition == "जिसमें उष्णता हो"
    assert hot.examples == ("गर्म चाय पियो ।", "दूध गरम है ।")
    assert hot.relations == {"antonym_quality": (cold,), "gradation_temperature": (tepid, cold)}
    assert hot.antonyms == hot.closure("antonym_quality") == (cold,)
    assert mango.related("meronym_component_object") == mango.part_meronyms == (stone,)
    assert understand.troponyms == (read,)
    assert [sense.label for sense in lexicon.senses("पढ़ना")] == ["9", "4"]


@pytest.mark.parametrize(
    "form", ["प\u095dना", "पढ\u093cना", "पढना", "पढ\u093c\u200dना", "प\u095dती", "पढ़ेंगे"]
)
def test_devanagari_spellings_and_forms_are_one_word(hindi, form):
    assert {sense.label for sense in wordnet(hindi).senses(form)} == {"4", "9"}


def test_real_hindi_and_marathi(shared):
    lexicon = wordnet(shared / "data/hindi-wordnet-partial")
    assert (lexicon.language, lexicon.synset_count) == ("hi", 6273 + 516 + 3445)
    assert lexicon.synset("1").related("antonym_quality") == (lexicon.synset("8"),)
    marathi = wordnet(shared / "data/marathi-wordnet-index")
    assert (marathi.language, marathi.senses("अंकुर फुटणे")[0].label) == ("mr", "3741")


def test_indowordnet_links_go_by_gloss_and_never_by_offset(hindi, save):
    header = (
        "hindi_id\tenglish_id\tenglish_category_x\tenglish_synset_words\tenglish_gloss\ttype_link"
    )
    mango = wordnet().sense("mango%1:13:00::").synset
    rows = [
        f"6\t2084071\tNOUN\tmango\t{mango.definition}\tDirect",
        "7\t2084071\tNOUN\tdog\tsomething that no version says\tDirect",
        f"3\t7764155\tNOUN\tmango\t{mango.definition}\tHypernymy",
    ]
    save("hindi/english-hindi-linked.tsv", "\n".join([header, *rows]))
    lexicon = wordnet(hindi)
    assert mango.translations(lexicon) == ("आम",)
    assert lexicon.synset("7").counterparts(wordnet()) == ()
    save("hindi/english-hindi-linked.tsv", "hindi_id\tenglish_id\n6\t2084071\n")
    with pytest.raises(InputError, match=r"offsets are not WordNet 3\.0's"):
        wordnet(hindi)


def test_compiled_once_and_again_after_a_change(spanish, tmp_path, monkeypatch):
    monkeypatch.setenv("POLYSEME_CACHE", str(tmp_path / "cache"))
    first = wordnet(spanish)
    assert wordnet(str(spanish)) is first
    with spanish.open("a", encoding="utf-8") as file:
        file.write("02084071-n\tlemma\tcan\n")
    assert wordnet(spanish).senses("can")
    assert first.senses("perro")[0].synonyms == ()
    assert len(list((tmp_path / "cache/wordnets").rglob("*.*"))) == 1


@pytest.mark.parametrize(
    ("source", "old", "new", "problem"),
    [
        ("spanish", "09213565-n\tlemma\t", "09213565-n lemma ", "line 6: expected a synset id"),
        ("spanish", "-n\t", "-r\t", "line 2: 08420278-r is not in WordNet 3.0"),
        ("lmf", "</Lexicon>", "", "line 22: not well-formed XML: mismatched tag"),
        ("lmf", ' synset="oewn-00000012-n"', ' synset="x"', "line 9: there is no synset 'x'"),
        ("lmf", ' writtenForm="animal"', "", "line 8: <Lemma> has no writtenForm"),
        ("lmf", 'Synset id="oewn-00000014', 'Synset id="oewn-00000013', "line 19: .* used twice"),
        ("lmf", "a beast", "&beast;", "line 16: the entity 'beast'"),
        ("lmf", '1.1.dtd"', '1.1.dtd" [<!ENTITY e SYSTEM "e.txt">]', "line 2: the entity 'e'"),
        ("lmf", "LexicalResource xmlns", "corpus xmlns", "line 3: WN-LMF begins with"),
        ("hindi", "ठंडा 0002", "ठंडा 0003", "line 2: 3 relations are announced"),
        ("hindi", "3302 00000005", "3377 00000005", "line 4: no relation has the code 77"),
        ("hindi", "गुठली 0000 |", "गुठली 0000", "line 7: expected a synset's number"),
        ("hindi", "00000009 03", "00000008 03", "line 9: synset 8 is defined twice"),
    ],
)
def test_faults_are_named_and_leave_no_cache(source, old, new, problem, request, monkeypatch):
    path = request.getfixturevalue(source)
    monkeypatch.setenv("POLYSEME_CACHE", str(path.parent / "cache"))
    file = path / "data_txt" if path.is_dir() else path
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(InputError, match=f"{file.name}, {problem}"):
        wordnet(path)
    assert not Path(os.environ["POLYSEME_CACHE"]).exists()


@pytest.mark.parametrize("content", [b"", b"\0\1\2", b"PK\3\4", b"just some words\n"])
@pytest.mark.parametrize("name", ["x.tab", "x.xml", "x.zip", "data_txt"])
def test_what_is_no_wordnet_is_refused(name, content, save, refusal):
    assert name in refusal("tag", "dog", "--wordnet", save(name, content))


def test_endless_chain_of_hypernyms_is_refused(save):
    lines = (f"{n:08d} 03 01 क{n}ना 0001 3302 {n + 1:08d} | क\n" for n in range(3000))
    with pytest.raises(InputError, match="chain of hypernyms"):
        wordnet(save("data_txt", "".join(lines)))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data(), st.text('<>"/|: \t\n0129-aiक', max_size=4))
def test_any_damage_loads_or_is_reported(spanish, lmf, hindi, tmp_path_factory, data, noise):
    path = data.draw(st.sampled_from([spanish, lmf, hindi / "data_txt"]))
    text = path.read_text("utf-8")
    start = data.draw(st.integers(0, len(text)))
    damaged = tmp_path_factory.mktemp("damaged") / path.name
    damaged.write_text(
        text[:start] + noise + text[start + data.draw(st.integers(0, 30)) :], "utf-8"
    )
    try:
        outcome = wordnet(damaged).sense_count > 0
    except PolysemeError as error:
        outcome = "\n" not in str(error)
    assert outcome
