"""The induction scorers, on worked examples and against the shared tasks' own files."""

import numpy as np
import pytest

from polyseme.corpora.induction_tasks import read_archived_keys
from polyseme.evaluation.induction_scores import (
    Answers,
    Split,
    cluster_scores,
    supervised_recall,
    supervised_score,
)


def answers(gold, clusters):
    return Answers.named([[label] for label in gold], [{name: 1} for name in clusters])


def split(scored):
    return Split(~np.array(scored, bool), np.array(scored, bool))


def from_keys(gold, key, words):
    return [
        Answers.named([list(own) for own in gold[word].values()], map(key[word].get, gold[word]))
        for word in words
    ]


def test_a_worked_example():
    scores = cluster_scores([answers("aaab", "xxyy")])
    # One of three gold pairs is found, among two induced. B-cubed has P = 3/4 and R = 2/3.
    assert scores.paired_f == pytest.approx(40)
    assert scores.b_cubed == pytest.approx(100 * 12 / 17)
    assert scores.v_measure == pytest.approx(34.37, abs=0.01)


def test_renamed_senses_are_perfect():
    perfect = [answers("aab" * 10, "yyx" * 10)]
    assert (*cluster_scores(perfect), supervised_score(perfect)) == pytest.approx([100] * 4)


def test_the_mapping_uses_weights_and_never_sees_a_scored_use():
    clusters = [{"x": 3, "y": 1}, {"y": 1}, {"x": 2, "y": 1}, {"x": 1, "y": 9}, {"z": 1}]
    word = Answers.named([["a"], ["b"], ["c", "a"], ["b"], ["a"]], clusters)
    assert supervised_recall([word], [[split([0, 0, 1, 1, 1])]]) == pytest.approx(200 / 3)


def test_the_baselines_get_the_commonest_sense_and_nothing():
    gold = "aaab" * 25
    assert supervised_score([answers(gold, "x" * 100)]) == pytest.approx(75, abs=2)
    assert supervised_score([answers(gold, map(str, range(100)))]) == 0


def test_semeval_2007s_baseline_and_participants(shared):
    keys = read_archived_keys(shared / "data/semeval2007-lexical-sample/task2-keys.tar.gz", "*.key")
    gold, test = keys["keys/senseinduction.key"], keys["keys/senseinduction_test_nouns.key"]
    splits = [[split([id in test[word] for id in gold[word]])] for word in test]
    for name, recall in {
        "keys/baseline/1word1cluster/1word1cluster_train_test.key": 80.9,
        "systems/I2R.key": 86.8,
        "systems/UMND2.key": 84.5,
        "systems/upv_si.key": 82.5,
        "systems/UOY.key": 81.6,
        "systems/UBC-AS.key": 80.7,
    }.items():
        found = supervised_recall(from_keys(gold, keys[name], test), splits)
        assert found == pytest.approx(recall, abs=0.06), name


def test_semeval_2010s_baselines(shared):
    keys = read_archived_keys(shared / "data/semeval2010-wsi/splits-and-baselines.tar.gz", "*.key")
    tests = [keys[f"sup_eval/80_20/all/test.{number}.key"] for number in range(1, 6)]
    mapping = keys["sup_eval/80_20/all/mapping.1.key"]
    gold = {word: {**mapping[word], **tests[0][word]} for word in mapping}
    splits = [[split([id in test[word] for id in gold[word]]) for test in tests] for word in gold]
    for name, expected in {"mfs_all": (0, 63.5, 64.1, 58.7), "1cl1inst": (31.7, 0, 8, 0)}.items():
        words = from_keys(gold, keys[f"unsup_eval/baselines/{name}.key"], gold)
        found = *cluster_scores(words), supervised_recall(words, splits)
        assert found == pytest.approx(expected, abs=0.07), name
