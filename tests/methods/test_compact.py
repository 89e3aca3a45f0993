import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, product

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from polyseme import InputError, Passage, ResourceError, Tagger, Token, wordnet
from polyseme.analysis.analyser import Analyser
from polyseme.classify.statistics import concept_statistics
from polyseme.knowledge.ontology import load_ontology
from polyseme.methods.compact import LIMIT, Compact
from polyseme.methods.compact_paths import Paths


def analysed(*words):
    """A passage from words written as lemma/pos, which needs no encoder."""
    tokens, text = [], ""
    for lemma, pos in (word.split("/") for word in words):
        tokens.append(Token(len(text), len(text) + len(lemma), lemma, pos, True))
        text += lemma + " "
    return Passage(text, tokens=tuple(tokens))


def matrix_of(ontology):
    return csr_array((ontology.length, ontology.target, ontology.start), (len(ontology.toll),) * 2)


def plain_distances(synsets):
    """By SciPy's search of the whole graph."""
    ontology = load_ontology(wordnet())
    graph, ends = matrix_of(ontology), ontology.toll[synsets] / 2
    found = dijkstra(graph, indices=synsets, limit=LIMIT + 2 * ends.max())[:, synsets]
    return (found - ends - ends[:, None]).clip(0, LIMIT)


def test_paths_are_those_of_a_full_search():
    words = "bank", "river", "money", "water", "person", "make"
    synsets = np.int32([synset.index for word in words for synset in wordnet().synsets(word)[:5]])
    ontology, count = load_ontology(wordnet()), len(synsets)
    paths, everyone = Paths(ontology, synsets, LIMIT), np.arange(count)
    found = paths.nearest(np.array([[at, at + 1, 0, count] for at in range(count)]), everyone)
    expected = plain_distances(synsets)
    assert 0.1 < (expected < LIMIT).mean() < 0.9
    assert found.reshape(count, count) == pytest.approx(expected, abs=1e-4)
    assert paths.nearest(np.array([[0, 5, 0, count]]), everyone) == pytest.approx(
        expected[:5].min(0), abs=1e-4
    )

    graph = matrix_of(ontology)
    for first, second in np.argwhere((expected > 0) & (expected < LIMIT - 0.01)):
        route = paths.route(first, second)
        assert (route[0], route[-1]) == (synsets[first], synsets[second])
        length = graph[route[:-1], route[1:]].sum() - ontology.toll[[route[0], route[-1]]].sum() / 2
        assert length == pytest.approx(expected[first, second], abs=1e-4)


@pytest.mark.parametrize(
    "words",
    [("play/v", "bass/n"), ("pitcher/n", "throw/v", "ball/n"), ("head/n", "run/v", "line/n")],
)
def test_scores_are_those_of_trying_every_combination(words):
    (context,) = Analyser.of().contexts([analysed(*words)])
    distances = plain_distances(context.synsets).tolist()
    senses = np.split(np.arange(len(distances)), context.words.starts[1:])
    lightest = [np.inf] * len(distances)
    for choice in product(*(each.tolist() for each in senses)):
        sides = sorted(distances[a][b] for a, b in combinations(choice, 2))
        for sense in choice:
            lightest[sense] = min(lightest[sense], sum(sides[: len(words) - 1]))
    saved = LIMIT * (len(words) - 1) - np.array(lightest)
    scores = Compact(window=0).score(context).scores
    assert scores / scores.max() == pytest.approx(saved / saved.max(), abs=1e-3)


def test_it_follows_the_context_and_names_the_path():
    tagger = Tagger("compact,prior=no", explain=True)
    fish = tagger.disambiguate("We caught a trout, a perch and a bass.", "bass")
    voice = tagger.disambiguate("The choir has a tenor, a baritone and a bass.", "bass")
    assert fish.sense.supersense in ("noun.food", "noun.animal")
    assert "lowest" in voice.sense.definition
    assert re.match(r"(choir|tenor|baritone) > .*bass \(\d\.\d\)", voice.explanation)
    _, _, ball = tagger.tag(analysed("pitcher/n", "throw/v", "ball/n")).words
    assert ball.explanation.count("(") >= 2


def test_a_word_alone_or_repeated_has_no_evidence():
    tagger = Tagger("compact", fallback="none")
    assert tagger.tag("").words == []
    assert tagger.tag(analysed("bank/n")).words == []
    assert tagger.tag(analysed("bank/n", "bank/n")).words == []


def test_statistics_link_a_verb_to_its_usual_nouns(tmp_path):
    def cranes(method):
        words = Tagger(method, fallback="none").tag(analysed("photocopy/v", "crane/n")).words
        return [word for word in words if word.lemma == "crane"]

    others = [analysed("dog/n", "eat/v", "bread/n")] * 20
    corpus = [analysed("photocopy/v", "crane/n")] * 5 + others
    concept_statistics(corpus, method="first-sense").save(tmp_path)
    assert cranes("compact,prior=no") == []
    (_, crane) = (
        Tagger(Compact(statistics=tmp_path, prior=False), explain=True).tag(corpus[0]).words
    )
    assert crane.sense.rank == 1
    assert crane.explanation.startswith("photocopy > Crane")

    concept_statistics(others, method="first-sense").save(tmp_path)
    assert cranes(f"compact,statistics={tmp_path}") == []


def test_gloss_links_join_what_wordnets_relations_do_not():
    def evidence(**options):
        (context,) = Analyser.of().contexts([analysed("pitcher/n", "throw/v")])
        return Compact(**options).score(context).scores.sum()

    assert evidence(links=("relations", "glosses")) > evidence(links=("relations",))


def test_threads_and_pickles_agree():
    tagger = Tagger("compact")
    passages = [analysed("pitcher/n", "throw/v", noun) for noun in ("ball/n", "party/n", "pot/n")]
    with ThreadPoolExecutor(3) as pool:
        found = [document.words for document in pool.map(tagger.tag, passages)]
    assert found == [each.words for each in pickle.loads(pickle.dumps(tagger)).pipe(passages)]


def test_bad_options(tmp_path):
    with pytest.raises(InputError, match="window"):
        Compact(window=-1)
    with pytest.raises(InputError, match="links"):
        Compact(links=("rumours",))
    with pytest.raises(InputError, match="parser"):
        Compact(parser="none")
    with pytest.raises(ResourceError, match="holds no statistics"):
        Tagger(f"compact,statistics={tmp_path}")
