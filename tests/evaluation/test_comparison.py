import json

import pytest
from scipy.stats import binomtest

from polyseme.evaluation import evaluate
from polyseme.evaluation.benchmark import load_benchmark
from polyseme.evaluation.scores import Outcome, p_value
from polyseme.evaluation.standard import Standard
from polyseme.methods import Evidence, FirstSense, Method, Random

MONEY = ["the %% bank %% lent money at interest", "a %% bank %% loan of money", "%% bank %% money"]
RIVER = ["fish on the river %% bank %% in mud", "the river %% bank %% was mud"]


class Silent(Method):
    name = "silent"

    def score(self, context):
        return Evidence(0 * context.words.senses, lambda *_: "")


def rows(*labelled):
    return "".join(f"bank.n | {label} | {text}\n" for label, text in labelled)


@pytest.fixture
def training(save):
    return save("train", rows(*(("cash", x) for x in MONEY), *(("shore", x) for x in RIVER)))


@pytest.fixture
def sample(save):
    return save("test", rows(("cash P", MONEY[0]), ("shore", RIVER[0]), ("U", RIVER[1])))


def test_randomisation_agrees_with_mcnemars_exact_test():
    first = [Outcome.RIGHT] * 70 + [Outcome.WRONG] * 10
    second = [Outcome.RIGHT] * 50 + [Outcome.WRONG] * 20 + [Outcome.RIGHT] * 10
    assert p_value(first, second) == pytest.approx(binomtest(20, 30).pvalue, abs=0.01)
    assert p_value(first, first) == 1


def test_ambiguous_words_coverage_and_fallback(unified_xml):
    """Dog has 7 senses and one is right; bank has 10 and two are; red tape has one."""
    first, silent = evaluate(unified_xml, methods=[FirstSense(), Silent()]).results
    assert (first.ambiguous.targets, first.ambiguous.right) == (3, 1)
    assert first.coverage == pytest.approx(200 / 3)
    assert first.random_precision == pytest.approx(100 * (1 / 7 + 2 / 10) / 2)
    assert (first.fallback_share, silent.fallback_share) == (0, 50)
    (strict,) = evaluate(unified_xml, methods=Silent(), fallback="none").results
    assert (strict.coverage, strict.random_precision, strict.overall.answered) == (0, None, 1)


def test_methods_are_compared_in_pairs(run, unified_xml):
    report = evaluate(unified_xml, methods=[Silent(), Silent(), Random(seed=3)], fallback="none")
    assert [each.method for each in report.results] == ["silent", "silent (2)", "random,seed=3"]
    assert len(report.comparisons) == 3
    assert (report.comparisons[0].difference, report.comparisons[0].p_value) == (0, 1)
    assert "targets/s" in run("eval", unified_xml, "--method", "random", "--ties", "random").out


def test_sense_maps_forgive_a_sense_of_the_same_group(save, unified_xml):
    def right(sense_map):
        report = evaluate(unified_xml, gold, methods="first-sense", sense_map=sense_map)
        return report.results[0].overall.right

    gold = save("gold", "semeval2007.d000.s000.t000 bank%1:17:00::\n")
    assert right(None) == 0
    assert right("supersense") == 1
    assert right(save("map", "bank%1:17:00:: 2 bank%1:17:01::\n")) == 1
    assert right(save("map", "bank%1:17:00::,land\nbank%1:17:01::,slope\n")) == 0


def test_a_sample_is_trained_for_and_scored_by_its_own_labels(run, sample, training):
    report = json.loads(run("eval", sample, "--train", training, "--method", "svm", "--json").out)
    (result,) = report["results"]
    assert (result["overall"]["right"], result["overall"]["targets"]) == (2, 3)
    assert result["by_word"]["bank.n"]["baseline_f1"] == pytest.approx(100 / 3)
    assert result["random_precision"] == pytest.approx(100 / 3)
    assert report["settings"]["baseline"] == "most frequent sense in the training data"


def test_a_map_lets_wordnet_methods_answer_other_labels(save, sample):
    sense_map = save("map", "bank%1:17:01:: shore\n")
    assert (
        evaluate(sample, methods="first-sense", sense_map=sense_map).results[0].overall.right == 1
    )


def test_options_that_cannot_work_are_refused(refusal, save, sample, training, unified_xml):
    assert "--train" in refusal("eval", sample)
    assert "supervised" in refusal("eval", unified_xml, "--train", training)
    other = save("other", "run.v | 1 | %% ran %%\n")
    assert "none of the test data's words" in refusal("eval", sample, "--train", other)
    assert "WordNet's keys" in refusal("eval", sample, "--sense-map", "supersense")
    assert "none of the data's" in refusal("eval", unified_xml, "--sense-map", save("m", "a b"))
    assert "line 1" in refusal("eval", unified_xml, "--sense-map", save("m", "a b c"))
    assert "apart" in refusal("eval", sample, "--method", "lda", "--method", "lesk")
    assert "--plot" in refusal("eval", unified_xml, "--plot", "a.png")


def test_senseval3s_most_frequent_sense_has_its_published_score(shared):
    folder = shared / "data/senseval3-lexical-sample"
    test, train = folder / "EnglishLS.test.mod.gz", folder / "EnglishLS.train.gz"
    standard = Standard(load_benchmark(test), load_benchmark(train), str)
    outcomes = standard.outcomes(standard.most_frequent())
    assert round(100 * outcomes.count(Outcome.RIGHT) / len(outcomes), 1) == 55.2
