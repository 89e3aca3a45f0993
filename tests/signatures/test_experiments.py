import json

import numpy as np
import pytest
from scipy.spatial.distance import cosine, squareform
from scipy.stats import pearsonr, spearmanr

from polyseme import wordnet
from polyseme.evaluation import signature_placing as hiding
from polyseme.evaluation.signature_agreement import agreements
from polyseme.evaluation.signature_experiment import compare
from polyseme.evaluation.signature_heat_map import draw_heat_map
from polyseme.signatures import Index
from polyseme.signatures.corpus import Corpus

CHAIRS = [
    "The armchair has soft cushions.",
    "A gas chamber is an instrument of execution for murderers.",
    "Her professorship came with students and meetings.",
    "The chairperson opened the meetings.",
] * 5


def test_agreement_is_scipys_over_all_words_pairs():
    ours, theirs = np.random.default_rng(0).random((2, 25))
    words = [[squareform(pairs[:10]), squareform(pairs[10:])] for pairs in (ours, theirs)]
    expected = pearsonr(ours, theirs)[0], spearmanr(ours, theirs)[0], 1 - cosine(ours, theirs)
    assert [each.value for each in agreements(*words).values()] == pytest.approx(expected)


def test_shuffling_destroys_agreement_but_leaves_a_high_cosine():
    word = [squareform(np.random.default_rng(0).uniform(1, 2, 45))]
    scores = agreements(word, word)
    assert scores["pearson"].value == pytest.approx(1)
    assert abs(scores["pearson"].control) < 0.05
    assert scores["cosine"].control > 0.9


def test_every_combination_meets_every_reference(save, tmp_path):
    sense_map = save("map", "chair%1:04:00:: 2 chair%1:18:00::\nchair%1:06:00::\ndyke%1:06:00::\n")
    reference = ["A chair with cushions, for murderers, students and meetings."]
    comparison = compare(CHAIRS, reference, sense_map, sources=["unambiguous"])
    assert (comparison.senses, comparison.covered) == (95, 4)
    assert len({each.choices for each in comparison.combinations}) == 5 * 2 * 2
    assert comparison.references == ["resnik", "link-distance", "coarse-groups"]
    # Of the three senses in the map, only the two that it groups share a term.
    assert comparison.combinations[0].scores["coarse-groups"]["pearson"].value == pytest.approx(1)
    assert "link-distance" in str(comparison)
    pytest.importorskip("matplotlib")
    draw_heat_map(comparison, tmp_path / "map.png")
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")


def test_the_command(run, refusal, save):
    corpus = save("chairs.txt", " ".join(CHAIRS))
    report = json.loads(run("signatures", "compare", "-i", corpus, "--json").out)
    assert len(report["combinations"]) == 3 * 5 * 2
    assert ".png" in refusal("signatures", "compare", "-i", corpus, "--plot", "map.doc")
    assert "too few" in refusal("signatures", "compare", "-i", save("none.txt", "Hello."))


def test_a_hidden_noun_leaves_no_trace_and_is_placed_by_its_uses(tmp_path):
    texts = ["He tuned the cello for a concerto.", "She tuned the viola da gamba for a concerto."]
    corpus = Corpus(
        Index.create([*texts, "Hens peck at grain in the yard all day."] * 10, tmp_path / "index"),
        wordnet(),
    )
    hidden = wordnet().senses("cello")
    signatures = hiding.signatures_without(corpus, hidden)
    assert signatures.of("violoncello")[0].examples == 0
    assert "cello" not in dict(signatures.of("violin")[0].terms)
    (outcome,) = hiding.place_hidden(corpus, signatures, hidden)
    assert outcome.placed
