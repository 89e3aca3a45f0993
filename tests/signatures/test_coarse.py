import numpy as np
import pytest

from polyseme import wordnet
from polyseme.knowledge.coarse import (
    coarse_group,
    coarse_groups,
    read_groups,
    shuffled_groups,
    write_groups,
)
from polyseme.signatures.coarse import (
    WEIGHTS,
    build_groups,
    fit_weights,
    judged_pairs,
    merge_probabilities,
)
from polyseme.signatures.coarse_features import Pairs, pair_features
from polyseme.signatures.coarse_ontonotes import read_ontonotes_groups

LEXICON = wordnet()
ENTRIES = LEXICON.arrays.sense_entry


def together(first, second):
    return LEXICON.sense(second) in coarse_group(LEXICON.sense(first))


def pairs_of(word):
    pairs = Pairs.of(LEXICON)
    own = ENTRIES[pairs.first] == LEXICON.entry(word, "n")
    return Pairs(pairs.first[own], pairs.second[own])


def test_related_senses_merge_and_homonyms_do_not():
    assert together("bank%1:14:00::", "bank%1:06:00::")  # The firm and its building.
    assert not together("bank%1:14:00::", "bank%1:17:01::")
    assert not together("plant%1:06:01::", "plant%1:03:00::")
    assert all(coarse_group(sense) == (sense,) for sense in LEXICON.senses("Adams"))


def test_a_group_is_named_by_its_first_sense_and_has_one_entry():
    groups = coarse_groups(LEXICON)
    assert (groups <= np.arange(len(groups))).all()
    assert np.array_equal(groups[groups], groups)
    assert np.array_equal(ENTRIES[groups], ENTRIES)


def test_the_control_keeps_each_words_group_sizes():
    def sizes(groups):
        names, counts = np.unique(groups, return_counts=True)
        return np.sort(ENTRIES[names].astype(np.int64) << 8 | counts)

    groups = coarse_groups(LEXICON)
    control = shuffled_groups(LEXICON, groups)
    assert np.array_equal(sizes(control), sizes(groups))
    assert np.array_equal(ENTRIES[control], ENTRIES)
    assert (control != groups).sum() > 10_000


def test_groups_merge_by_their_mean_probability(tmp_path):
    pairs = pairs_of("mouse")
    # Of the pairs 12, 13, 14, 23, 24 and 34, the second is close, and the last is close too, but
    # the fourth sense is too far from the first to join them.
    groups = build_groups(LEXICON, pairs, np.array([0.1, 0.9, 0.1, 0.1, 0.1, 0.8]), 0.5)
    first = pairs.first[0]
    assert (groups[first : first + 4] - first).tolist() == [0, 1, 0, 3]
    assert len(set(groups.tolist())) == LEXICON.sense_count - 1
    write_groups(tmp_path / "groups.npz", LEXICON, groups)
    assert np.array_equal(read_groups(tmp_path / "groups.npz", LEXICON), groups)


def test_fitting_finds_the_feature_that_tells():
    pairs = pairs_of("head")
    gold = {int(sense): str(sense % 3) for sense in np.unique(pairs)}
    _, same = judged_pairs(pairs, gold)
    noise = np.random.default_rng(0).random(len(same))
    weights = fit_weights(pairs, {"telling": 1.0 * same, "noise": noise}, gold)
    assert weights["telling"] > 5 > 1 > abs(weights["noise"])


def test_ontonotes_senses_are_found_despite_their_old_numbers(shared):
    archive = shared / "data/semeval2007-lexical-sample/sense-inventories.tar.gz"
    groups = read_ontonotes_groups(archive, LEXICON, without={"kill"})
    # WordNet 3.0 swapped the last two.
    assert [groups[sense.index] for sense in LEXICON.senses("buy", "v")] == [*"12113"]
    assert not any(sense.index in groups for sense in LEXICON.senses("kill"))


def test_the_recipe_gives_the_shipped_table(shared):
    pairs = Pairs.of(LEXICON)
    features = pair_features(LEXICON, pairs, shared / "data/masc-noad/manual_map.txt.gz")
    assert set(features) == set(WEIGHTS) - {"constant"}
    rebuilt = build_groups(LEXICON, pairs, merge_probabilities(LEXICON, pairs, features))
    assert (rebuilt != coarse_groups(LEXICON)).mean() == pytest.approx(0, abs=1e-4)
