import json
import pickle
import subprocess
import sys

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.matcher import Matcher
from spacy.tokens import Doc, DocBin, Token

import polyseme

TEXTS = [
    "😀 They called the match off and bought ice cream.",
    "",
    "The violin,  the\nwell-known cello & the bank's boats.",
]


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("polyseme", config={"threads": 2})
    return nlp


def senses(doc):
    return [(span.text, span._.sense, span._.confidence) for span in doc.spans["senses"]]


def expected(text):
    return [(w.text, w.sense, float(f"{w.confidence:.4g}")) for w in polyseme.tag(text).words]


def test_spans_are_the_taggers_words(nlp):
    assert [senses(doc) for doc in nlp.pipe(TEXTS)] == list(map(expected, TEXTS))
    assert senses(nlp(TEXTS[0])) == expected(TEXTS[0])


def test_tokens_of_phrases_and_split_verbs(nlp):
    doc = nlp(TEXTS[0])
    lemmas = [token._.sense and token._.sense.lemma for token in doc]
    assert lemmas[2:10] == [
        *("call_off", None, "match", "call_off"),
        *(None, "buy", "ice_cream", "ice_cream"),
    ]
    assert doc[5]._.confidence == doc[2]._.confidence > 0
    assert (doc[8:10]._.sense_key, doc[8:10]._.sense.supersense) == (
        "ice_cream%1:13:00::",
        "noun.food",
    )
    assert doc[8:9]._.sense is doc[7:10]._.confidence is nlp.make_doc("violin")[0]._.sense is None
    matcher = Matcher(nlp.vocab)
    matcher.add("food", [[{"_": {"sense_key": "ice_cream%1:13:00::"}}]])
    assert len(matcher(doc)) == 2


def test_two_words_in_one_token(nlp):
    doc = nlp(Doc(nlp.vocab, ["the", "violin and the cello"]))
    assert [span._.sense.lemma for span in doc.spans["senses"]] == ["violin", "cello"]
    assert doc[1]._.sense.lemma == "violin"


@given(st.lists(st.sampled_from(["ice", "cream", "dog", "'s", "-", "/", " ", "\n", "é", "\u200b"])))
def test_every_word_has_a_span_that_covers_it(nlp, pieces):
    doc = nlp("".join(pieces))
    for span, word in zip(doc.spans["senses"], polyseme.tag(doc.text).words, strict=True):
        assert span.start_char <= word.start < word.end <= span.end_char
        assert all(token._.sense for token in span)


def test_trained_pipeline():
    nlp = pytest.importorskip("en_core_web_sm").load()
    nlp.add_pipe("merge_noun_chunks")
    nlp.add_pipe("polyseme")
    doc = nlp(TEXTS[0])
    assert doc[-2].text == "ice cream"
    assert doc[-2]._.sense.lemma == "ice_cream"


def test_merging_afterwards_gives_no_wrong_sense(nlp):
    doc = nlp(TEXTS[0])
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])
    with pytest.raises(polyseme.InputError, match="merged or split"):
        doc[1]._.sense  # noqa: B018
    assert nlp(doc)[1]._.sense.lemma == "call_off"


def test_processes(nlp):
    docs = nlp.pipe(TEXTS * 2, n_process=2, batch_size=2)
    assert list(map(senses, docs)) == list(map(expected, TEXTS * 2))


def test_joining_filtering_and_pickling(nlp):
    docs = list(pickle.loads(pickle.dumps(nlp)).pipe(TEXTS))
    joined = Doc.from_docs(docs)
    assert senses(joined) == [word for text in TEXTS for word in expected(text)]
    joined.spans["senses"] = [s for s in joined.spans["senses"] if s.label_ == "noun.food"]
    assert [token.text for token in joined[6:] if token._.sense] == ["ice", "cream"]


def test_a_new_process_reads_a_docbin_and_loads_the_pipeline(tmp_path):
    nlp = spacy.blank("en")
    glossary = [["zorble", 'costs $5 or 5%, "or so"']]
    nlp.add_pipe("polyseme", config={"glossary": glossary, "prefix": "own_"})
    nlp.to_disk(tmp_path / "nlp")
    DocBin(docs=[nlp("a zorble and a violin")]).to_disk(tmp_path / "docs")
    program = """
import json, sys, spacy
from spacy.tokens import DocBin, Token
vocab = spacy.blank("en").vocab
assert "polyseme.tagger" not in sys.modules and not Token.has_extension("sense")
nlp = spacy.load("nlp")
for doc in *DocBin().from_disk("docs").get_docs(vocab), nlp("a zorble and a violin"):
    zorble, violin = doc[1]._, doc[4]._
    print(json.dumps([zorble.own_sense.definition, violin.own_sense_key, violin.own_confidence]))
"""
    lines = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path).splitlines()
    assert list(map(json.loads, lines)) == [[glossary[0][1], "violin%1:06:00::", 1.0]] * 2


def test_anothers_extension_is_left_alone():
    Token.set_extension("their_sense", default="theirs")
    with pytest.raises(polyseme.InputError, match="already in use"):
        spacy.blank("en").add_pipe("polyseme", config={"prefix": "their_"})
    assert Token.remove_extension("their_sense")[0] == "theirs"


def test_a_wordnet_without_keys_is_not_mistaken_for_princetons(save):
    rows = "".join(f"04536866-n\teng:lemma\t{word}\n" for word in ("fiddle", "zorble"))
    nlp = spacy.blank("en")
    nlp.add_pipe("polyseme", config={"wordnet": str(save("wn-data-eng.tab", rows))})
    stored = DocBin(docs=nlp.pipe(["She played the zorble.", "He tuned a fiddle."])).to_bytes()
    doc = Doc.from_docs(list(DocBin().from_bytes(stored).get_docs(spacy.blank("en").vocab)))
    zorble, fiddle = (span._ for span in doc.spans["senses"])
    assert (zorble.sense_key, zorble.confidence) == ("zorble@04536866-n", 1)
    assert (zorble.sense.lemma, fiddle.sense.lemma) == ("zorble", "fiddle")
    assert zorble.sense.synonyms == ("fiddle",)


def test_the_pipelines_language_is_the_taggers():
    with pytest.raises(polyseme.PolysemeError, match="omw"):
        spacy.blank("es").add_pipe("polyseme")
    assert spacy.blank("xx").add_pipe("polyseme").tagger.lexicon.is_wordnet
