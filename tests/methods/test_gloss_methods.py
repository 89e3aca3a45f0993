"""The gloss-overlap methods, on examples small enough to work by hand."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polyseme import InputError, Passage, Tagger, Token, wordnet
from polyseme.analysis.analyser import Analyser
from polyseme.knowledge.gloss_words import gloss_words
from polyseme.methods import ExtendedLesk, Lesk, SenseGraph, Walker, find_method

RESIDUE, ASH_TREE, ASH_WOOD = "ash%1:27:01::", "ash%1:20:00::", "ash%1:20:02::"
METHODS = [
    "lesk",
    "lesk,variant=original",
    "extended-lesk",
    "walker",
    "conceptual-density",
    "sense-graph",
    "context-cosine",
]


def analysed(text):
    """A passage of lemmas, a sentence a line. Each is a noun unless written as "burn/v"."""
    tokens, lines, start = [], [], 0
    for line in text.split("\n"):
        words = [word.partition("/") for word in line.split()]
        for lemma, _, pos in words:
            tokens.append(Token(start, start + len(lemma), lemma, pos or "n", True))
            start += len(lemma) + 1
        lines.append(" ".join(lemma for lemma, _, _ in words))
    return Passage("\n".join(lines), tokens=tuple(tokens))


def last_word(method, text):
    """The last word, with nothing but the method's evidence to decide it."""
    tagger = Tagger(f"{method},prior=no", ties="random", explain=True)
    return tagger.tag(analysed(text)).words[-1]


def chances(word):
    return {sense.key: probability for sense, probability in word.alternatives}


def test_lesk_finds_the_residue_after_burning():
    tagger = Tagger("lesk,prior=no", fallback="none", explain=True)
    word = tagger.disambiguate("On burning coal we get ash.", "ash")
    assert word.sense.key == RESIDUE
    assert word.explanation == "its gloss shares burn with the text"


def test_after_combustion_only_the_extended_form_has_evidence():
    text = "On combustion of coal we get ash."
    assert Tagger("lesk").disambiguate(text, "ash").fallback
    word = Tagger("extended-lesk,prior=no", explain=True).disambiguate(text, "ash")
    assert (word.sense.key, word.fallback) == (RESIDUE, False)
    assert "fuel (through the hyponym fly ash) with coal" in word.explanation


def test_unweighted_lesk_counts_shared_words():
    # The wood's gloss has furniture, tool and tree, the tree's has tree, and the residue's none.
    # A sense's odds are its count plus one.
    word = last_word("lesk,weighted=no", "furniture tool tree tool ash")
    assert chances(word) == pytest.approx({ASH_WOOD: 4 / 7, ASH_TREE: 2 / 7, RESIDUE: 1 / 7})


def test_original_lesk_compares_glosses_with_glosses():
    # A cello is "a large stringed instrument", and so is one viola; another is a "large genus".
    assert last_word("lesk", "cello viola").fallback
    word = last_word("lesk,variant=original,weighted=no", "cello viola")
    expected = {"viola%1:06:00::": 4 / 7, "viola%1:20:01::": 2 / 7, "viola%1:20:00::": 1 / 7}
    assert chances(word) == pytest.approx(expected)
    assert word.explanation.count("with cello") == 3


def test_a_near_word_outweighs_a_far_one():
    filler = "zebra " * 6
    assert last_word("lesk", f"furniture {filler} residue ash").sense.key == RESIDUE
    assert last_word("lesk", f"residue {filler} furniture ash").sense.key == ASH_WOOD


@pytest.mark.parametrize("method", ["lesk", "extended-lesk", "walker", "context-cosine"])
def test_scope_decides_whether_other_sentences_count(method):
    assert last_word(f"{method},scope=sentence", "furniture\nash").fallback
    assert not last_word(f"{method},scope=text", "furniture\nash").fallback


def test_only_the_chosen_relations_are_followed():
    text = "combustion coal ash"
    assert "fly ash" in last_word("extended-lesk,relations=hyponym", text).explanation
    assert "fly ash" not in last_word("extended-lesk,relations=hypernym+meronym", text).explanation
    assert "through" not in last_word("extended-lesk,relations=", text).explanation


def test_context_cosine_is_a_cosine():
    # The residue's gloss is residue, remain, burn and ash. All its weights come from the same
    # table as the sentence's, so a sentence of the other three words differs only by "ash".
    table = gloss_words(wordnet())
    terms = [table.terms.find(term) for term in ("residue", "remain", "burn", "ash")]
    weights = table.weights(np.array(terms))
    cosine = np.linalg.norm(weights[:3]) / np.linalg.norm(weights)
    word = last_word("context-cosine,relations=", "residue remain/v burn/v ash")
    assert word.sense.key == RESIDUE
    assert word.explanation.startswith(f"cosine {cosine:.2f} with the sentence")


def test_context_cosine_reads_hyponyms():
    word = last_word("context-cosine", "fertilizer ash")
    assert word.sense.key == RESIDUE
    assert "fertilizer (through the hyponym bone ash)" in word.explanation


def test_conceptual_density_follows_the_formula():
    # Bowed stringed instruments are 12 synsets in 3 levels: 1 + b + b² = 12.
    branching = (-1 + 45**0.5) / 2
    density = (1 + branching + branching ** (2**0.2)) / 12
    word = last_word("conceptual-density,weighted=no", "violin play/v cello viola")
    assert word.sense.key == "viola%1:06:00::"
    assert word.explanation == (
        f"its densest subtree is bowed stringed instrument (12 synsets, density {density:.3g}), "
        "with cello, violin"
    )


def test_conceptual_density_keeps_to_its_window_and_to_nouns():
    far = last_word("conceptual-density,window=1", "cello pansy viola")
    assert far.sense.key == "viola%1:20:00::"
    assert "cello" not in far.explanation
    assert last_word("conceptual-density", "cello violin play/v").fallback


def test_sense_graph_ranks_a_single_edge():
    # The only edge is "burn", between arson and the residue, so both keep a rank of 1.
    word = last_word("sense-graph,relations=", "arson ash")
    assert word.sense.key == RESIDUE
    assert word.explanation == "PageRank 1.00; its strongest neighbours are arson%1:04:00::"
    assert last_word("sense-graph,relations=,window=1", "arson soon/r ash").fallback


def test_sense_graph_joins_words_across_its_blocks():
    words = [last_word("sense-graph,relations=", "soon/r " * n + "arson ash") for n in (46, 47)]
    assert [word.explanation[:13] for word in words] == ["PageRank 1.00"] * 2


def test_walker_counts_votes_for_wordnets_domains():
    word = last_word("walker", "piano violin organ")
    assert word.sense.supersense == "noun.artifact"
    assert word.explanation.startswith("votes for music")


def test_walker_counts_votes_for_a_users_categories(save):
    table = "bank\tfinance\nmoney\tfinance\nloan\tfinance\nbank\tland\nriver\tland\nslope\tland\n"
    method = f"walker,thesaurus={save('topics.tsv', table)}"
    assert "financial" in last_word(method, "river loan money bank").sense.definition
    word = last_word(method, "loan slope river bank")
    assert word.sense.supersense == "noun.object"
    assert word.explanation.startswith("votes for land")
    assert "from river, slope" in word.explanation
    assert last_word(method, "loan river ash").fallback


def test_walker_reads_rogets_thesaurus(shared):
    roget = shared / "data/roget-1911/roget15aCategories.xml.gz"
    word = last_word(f"walker,thesaurus={roget}", "combustion coal ash")
    assert word.sense.key == RESIDUE
    assert word.explanation.startswith("votes for 384 Calefaction")


@pytest.mark.parametrize("method", METHODS)
def test_a_word_alone_or_repeated_has_no_evidence(method):
    assert last_word(method, "ash").fallback
    assert last_word(method, "ash ash").fallback
    assert not Tagger(method).tag(analysed("the/x")).words


@pytest.mark.parametrize("method", METHODS)
def test_analysed_input_needs_no_encoder(method):
    (context,) = Analyser(load_model=pytest.fail).contexts([analysed("cello violin viola")])
    assert np.ptp(find_method(method).score(context).scores[-3:]) > 0


@pytest.mark.parametrize("method", METHODS)
def test_threads_and_copies_agree(method):
    tagger = Tagger(method, explain=True)
    texts = ["On burning coal we get ash.", "She plays the viola and the cello.", ""] * 2
    expected = [tagger.tag(text).words for text in texts]
    with ThreadPoolExecutor(3) as pool:
        copy = pickle.loads(pickle.dumps(tagger))
        assert [document.words for document in pool.map(copy.tag, texts)] == expected


WORDS = ["ash", "bank", "be/v", "burn/v", "fly_ash", "good/a", "in/r", "1", "the/x", "zzz", "\n"]


@given(st.sampled_from(METHODS), st.lists(st.sampled_from(WORDS), min_size=1, max_size=12))
def test_any_words_get_probabilities_and_reasons(method, words):
    for word in Tagger(method, explain=True).tag(analysed(" ".join([*words, "ash"]))).words:
        assert sum(chances(word).values()) == pytest.approx(1, abs=1e-5)
        assert word.explanation


@pytest.mark.parametrize(
    ("method", "problem"),
    [
        ("extended-lesk,relations=cousin", "no relation is called 'cousin'"),
        ("lesk,variant=adapted", "simplified, original"),
        ("sense-graph,window=0", "from 1 to 50"),
        ("conceptual-density,window=1000000", "from 1 to 200"),
        ("walker,thesaurus=missing.tsv", "cannot read missing.tsv"),
        ("walker,thesaurus=", "a file's path"),
    ],
)
def test_bad_options_are_refused(refusal, method, problem):
    assert problem in refusal("tag", "--method", method, "ash")


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        (Lesk, {"scope": "page"}),
        (ExtendedLesk, {"relations": "hypernym"}),
        (SenseGraph, {"window": 2.5}),
        (Walker, {"thesaurus": 3}),
    ],
)
def test_bad_arguments_are_refused(kind, options):
    with pytest.raises(InputError, match=next(iter(options))):
        kind(**options)
