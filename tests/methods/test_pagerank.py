"""Personalised PageRank, against a worked example and plain power iteration."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from polyseme import Tagger, wordnet
from polyseme.errors import InputError, ResourceError
from polyseme.knowledge.gloss_links import gloss_links, read_links, write_links
from polyseme.methods.pagerank import PageRank, walk_graph
from polyseme.methods.walks import WalkGraph, walks
from polyseme.text.passage import Passage, Token

RIVER_BANK, MONEY_BANK = "bank%1:17:01::", "bank%1:14:00::"


def power_iteration(graph, start, damping, iterations):
    steps = csr_array((graph.chances, graph.neighbours, graph.start), shape=(len(start),) * 2).T
    ranks = start
    for _ in range(iterations):
        ranks = (1 - damping) * start + damping * (steps @ ranks)
    return ranks


def nouns(*lemmas):
    text, tokens = "", []
    for lemma in lemmas:
        tokens.append(Token(len(text), len(text) + len(lemma), lemma, "n", True))
        text += f"{lemma} "
    return Passage(text, tokens=tuple(tokens))


def index(key):
    return wordnet().sense(key).synset.index


def test_a_path_of_three_worked_by_hand():
    # From a, with damping 1/2: a = 1/2 + b/4, b = (a + c)/2 and c = b/4.
    path = WalkGraph.of(csr_array([[0.0, 1, 0], [1, 0, 1], [0, 1, 0]]))
    (ranks,) = walks(path, csr_array([[1.0, 0, 0]]), np.arange(3), 0.5, 1e-7)
    assert ranks == pytest.approx([7 / 12, 4 / 12, 1 / 12], abs=1e-5)


@given(st.integers(0, 999), st.floats(0.1, 0.95), st.sampled_from([1e-2, 1e-4, 1e-6]))
def test_pushes_are_within_their_tolerance_of_power_iteration(seed, damping, tolerance):
    random = np.random.default_rng(seed)
    links = np.triu(random.random((30, 30)) < 0.08) * 1.0
    graph = WalkGraph.of(csr_array(links + links.T))
    starts = random.dirichlet(np.full(30, 0.1), 2)
    found = walks(graph, csr_array(starts), np.arange(30), damping, tolerance)
    for start, ranks in zip(starts, found, strict=True):
        errors = abs(ranks - power_iteration(graph, start, damping, 300))
        assert (errors <= tolerance * graph.degrees + 2e-6).all()


def test_it_ranks_as_one_power_iteration_for_the_target_does():
    lexicon, method = wordnet(), PageRank(pooling="sum", prior=False)
    graph = walk_graph(lexicon, frozenset(method.links))
    start = np.zeros(lexicon.synset_count)
    for lemma in "loan", "deposit":  # They are equally near, so they weigh the same.
        synsets = [synset.index for synset in lexicon.synsets(lemma, "n")]
        start[synsets] += 0.5 / len(synsets)
    ranks = power_iteration(graph, start, method.damping, 30)
    alternatives = Tagger(method).tag(nouns("loan", "bank", "deposit")).words[1].alternatives
    synsets = [sense.synset.index for sense, _ in alternatives]
    expected = ranks[synsets] / ranks[synsets].sum()
    assert [chance for _, chance in alternatives] == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize("options", ["", ",prior=no", ",links=relations+glosses,window=3"])
@pytest.mark.parametrize(
    ("text", "key", "source"),
    [
        ("The canoe drifted down the river to the muddy bank.", RIVER_BANK, "river"),
        ("The bank lends money at low interest.", MONEY_BANK, "lend"),
    ],
)
def test_the_context_decides_and_is_named(options, text, key, source):
    word = Tagger(f"pagerank{options}", explain=True).disambiguate(text, "bank")
    assert word.sense.key == key
    assert source in word.explanation


def test_a_word_gives_itself_no_evidence():
    tagger = Tagger("pagerank,window=1")
    assert not tagger.tag("").words
    assert all(word.fallback for word in tagger.tag(nouns("bank", "bank")).words)
    words = tagger.tag(nouns("bank", "bank", "river")).words
    assert [word.fallback for word in words[:2]] == [True, False]


def test_a_definition_links_to_the_senses_of_its_words():
    # "a financial institution that accepts deposits and channels the money into lending activities"
    linked = gloss_links(wordnet())[[index(MONEY_BANK)]].indices
    assert {synset.index for synset in wordnet().synsets("money")} & set(linked)
    assert index("river%1:17:00::") not in linked


def test_links_are_stored_exactly_and_damage_is_named(tmp_path):
    lexicon, path = wordnet(), tmp_path / "links.npz"
    last = lexicon.synset_count - 1
    links = csr_array(([1, 1], ([0, last], [last, 70_000])), shape=(last + 1, last + 1))
    write_links(path, lexicon, {"gloss": links, "collocation": links})
    assert (read_links(path, lexicon)["gloss"] != links).nnz == 0
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(ResourceError, match="damaged"):
        read_links(path, lexicon)


@pytest.mark.parametrize(
    "options",
    [
        {"damping": 1},
        {"damping": float("nan")},
        {"links": ()},
        {"links": "glosses"},
        {"links": ("web",)},
        {"window": 0},
        {"pooling": "max"},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError, match=next(iter(options))):
        PageRank(**options)
