import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.stats import chi2_contingency

from polyseme import InputError, ResourceError, wordnet
from polyseme.knowledge.signature_terms import term_of
from polyseme.signatures import Index, Settings, Signatures, build
from polyseme.signatures.weighting import weigh

SHORE, LENDER = "bank%1:17:01::", "bank%1:14:00::"
COUNTS = np.array([[8, 2, 0], [2, 4, 4]], np.float32)


def terms(signatures, key):
    (signature,) = signatures.of(key)
    return dict(signature.terms)


def weights(weighting, counts=COUNTS, against="senses"):
    frequencies = np.array([10, 10, 80], np.float32)
    words = np.zeros(len(counts), np.intp)
    return weigh(csr_array(counts), words, frequencies, 100, weighting, against).toarray()


def test_a_sense_gets_the_words_of_its_relatives_and_not_its_rivals(bank):
    assert {"stream", "willow", "angler"} <= terms(bank, SHORE).keys() - terms(bank, LENDER).keys()
    assert {"money", "saver"} <= terms(bank, LENDER).keys() - terms(bank, SHORE).keys()
    assert not {"the", "bank"} & terms(bank, LENDER).keys()


def test_a_sense_with_too_few_examples_says_so(texts, tmp_path):
    built = build(texts[:2], tmp_path, ["bank"], pos="n")
    (shore,) = built.of(SHORE)
    assert (shore.examples, shore.too_few, shore.terms) == (4, True, [])


@pytest.mark.parametrize(
    ("weighting", "first", "second"),
    [
        # Each sense has 10 words, so the first term is expected 5 times and the last twice.
        ("t-score", 3 / 8**0.5, 2 / 4**0.5),
        ("chi-squared", 3**2 / 5, 2**2 / 2),
        ("mi", np.log(8 / 5), np.log(4 / 2)),
        ("tf-idf", 0, np.log(2)),
    ],
)
def test_weightings_by_hand(weighting, first, second):
    found = weights(weighting)
    assert [found[0, 0], found[1, 2], found[1, 0]] == pytest.approx([first, second, 0])


def test_the_two_forms_of_tf_idf_differ_below_the_commonest_term():
    counts = np.array([[8, 2, 0], [2, 0, 4]], np.float32)
    assert weights("tf-idf", counts)[0, 1] == pytest.approx(0.25 * np.log(2))
    assert weights("augmented-tf-idf", counts)[0, 1] == pytest.approx(0.625 * np.log(2))


def test_a_sense_without_rivals_is_weighed_against_the_corpus():
    assert weights("mi", COUNTS[:1])[0] == pytest.approx([np.log(8), np.log(2), 0])
    assert weights("mi", against="corpus")[0] == pytest.approx([np.log(8), np.log(2), 0])
    assert weights("tf-idf", COUNTS[:1])[0, 0] == pytest.approx(np.log(10))


@given(st.lists(st.lists(st.integers(1, 50), min_size=3, max_size=3), min_size=2, max_size=4))
def test_chi_squared_agrees_with_scipy(rows):
    counts = np.array(rows, np.float32)
    expected = chi2_contingency(counts).expected_freq
    theirs = (counts - expected).clip(0) ** 2 / expected
    assert weights("chi-squared", counts) == pytest.approx(theirs, abs=1e-3)


def test_ambiguous_relatives_count_only_if_asked(tmp_path):
    corpus = ["Sheep graze on the grassy slope."] * 6  # "slope" is a hypernym, with other senses.
    for source, count in ("relatives", 6), ("unambiguous", 0):
        built = build(corpus, tmp_path / source, ["bank"], settings=Settings(source=source))
        assert built.of(SHORE)[0].examples == count


def test_cousins_count_only_in_the_extended_source(tmp_path):
    corpus = ["She plucked the ukulele."] * 6
    for source, count in ("relatives", 0), ("extended", 6):
        built = build(corpus, tmp_path / source, ["violin"], settings=Settings(source=source))
        assert built.of("violin")[0].examples == count


def test_plurals_of_phrases_are_found(tmp_path):
    built = build(["Credit unions lend to members. Hens peck."] * 5, tmp_path, ["bank"], pos="n")
    assert "member" in terms(built, LENDER)


def test_the_tagger_as_a_source_reads_no_more_than_it_may(tmp_path):
    corpus = ["We fished from the muddy bank of the river.", "The bank raised its loan rates."] * 6
    built = build(corpus, tmp_path / "all", ["bank"], settings=Settings(source="tagger"))
    assert "river" in terms(built, SHORE)
    assert "loan" in terms(built, LENDER)
    few = Settings(source="tagger", tagged_sentences=3)
    assert build(corpus, tmp_path / "few", ["bank"], settings=few).examples.sum() == 3


def test_by_default_the_tagger_and_relatives_both_give_examples(texts, tmp_path):
    built = build([*texts, *["We moored by the bank of the river."] * 5], tmp_path, ["bank"])
    assert {"river", "willow"} <= terms(built, SHORE).keys()
    assert built.of(SHORE)[0].examples == 5 + 12
    assert built.usage[built.find(SHORE)] > built.usage[built.find("bank%1:04:00::")]


def test_the_filter_keeps_only_terms_seen_with_the_word(texts, tmp_path):
    reference = ["Streams wear their banks away.", "Willows bend. Money is in the bank."]
    built = build(texts, tmp_path, ["bank"], pos="n", reference=reference)
    assert [*terms(built, SHORE), *terms(built, LENDER)] == ["stream", "money"]


def test_a_word_gets_the_same_signature_alone_as_among_all_nouns(nouns, tmp_path):
    alone = build(Index(nouns.folder), tmp_path, ["bank"], settings=Settings(source="relatives"))
    assert terms(nouns, SHORE) == pytest.approx(terms(alone, SHORE))


def test_an_index_serves_again(bank, tmp_path):
    again = build(Index(bank.folder), tmp_path, ["bank"], pos="n", settings=Settings(terms=2))
    kept = [weight for _, weight in Signatures.load(tmp_path).of(SHORE)[0].terms]
    assert kept == sorted(terms(bank, SHORE).values(), reverse=True)[:2]
    assert Index(again.folder).size == 48


def test_terms_are_base_forms():
    words = "Rivers", "river", "flower", "mice", "Café", "Zorblet", "were", "1990"
    expected = ["river", "river", "flower", "mouse", "cafe", "zorblet", "", ""]
    assert [term_of(wordnet(), word) for word in words] == expected


@given(st.text("aA .!?\n\"'", min_size=1).map(lambda text: f"x{text}" * 30))
def test_the_index_loses_no_word(tmp_path_factory, text):
    index = Index.create([text], tmp_path_factory.mktemp("index") / "file")
    kept = "".join(index.sentences(np.arange(index.size)))
    assert [*filter(str.isalpha, kept)] == [*filter(str.isalpha, text)]


def test_a_query_is_never_the_engines_syntax(bank):
    queries = [['violin" OR "poodle'], ["viol*"], ["NOT"], [], ["violin", "poodle"]]
    assert [len(found) for found in Index(bank.folder).search(queries)] == [0, 0, 0, 0, 12]


@pytest.mark.parametrize("name", ["signatures.npz", "weights.npy", "columns.npy"])
def test_damage_is_reported(texts, tmp_path, name):
    build(texts, tmp_path, ["bank"])
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:-20])
    with pytest.raises(ResourceError, match="damaged"):
        Signatures.load(tmp_path)


@pytest.mark.parametrize(
    ("corpus", "words"),
    [("one text", ["bank"]), (["a text"], "bank"), (["a"], []), ([" "], ["bank"])],
)
def test_a_refused_build_leaves_nothing(tmp_path, corpus, words):
    with pytest.raises(InputError):
        build(corpus, tmp_path / "out", words)
    assert not any(tmp_path.iterdir())
