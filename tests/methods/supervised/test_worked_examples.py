"""Each classifier on examples small enough to work by hand."""

from math import exp, log

import pytest

from polyseme import Tagger
from polyseme.errors import InputError, NotFoundError
from polyseme.methods import find_method


@pytest.fixture
def forms(example):
    """With morphology alone, a use has two features: its form and its tag.

    "bats" and NNS occur 3 times as an animal. "bat" and NN occur once as that, twice as a club.
    """
    uses = [("[bats]", "animal")] * 3 + [("[bat]", "animal")] + [("[bat]", "club")] * 2
    return [example(f"the {word}", label) for word, label in uses]


def answer(method, examples, text):
    (word,) = Tagger(find_method(method).fit(examples), explain=True).tag(text).words
    return word


def share(odds):
    return odds / (1 + odds)


def test_naive_bayes(forms):
    word = answer("naive-bayes,features=morphology,smoothing=0.5,evidence=1", forms, "the bat")
    # All four features are equally common, so each count gains 1, and each sense's total 4.
    club, animal = 2 / 6 * (3 / 8) ** 2, 4 / 6 * (2 / 12) ** 2
    assert (word.sense.key, word.confidence) == ("club", pytest.approx(share(club / animal), 1e-3))
    assert f'form "bat" +{log((3 / 8) / (2 / 12)):.2f}' in word.explanation


def test_decision_list(example):
    uses = ["red"] * 3 + ["green"] * 2 + ["blue"] * 2
    examples = [example(f"[light] x y z w {colour}", f"is-{colour}") for colour in uses]
    trained = find_method("decision-list,features=context,smoothing=0.3").fit(examples)
    # Five tokens away, a word weighs this much. Each of three senses' counts gains 0.1.
    weight = 0.5 * 1.4 * 5**-0.25
    strengths = [log((count * weight + 0.1) / 0.2) for count in (3, 2, 2)]
    rules = trained.rules("light")
    assert [rule.strength for rule in rules[:3]] == pytest.approx(strengths, 1e-5)
    assert str(rules[0]) == f'{strengths[0]:5.2f}  context "red" -> is-red'
    assert rules[-1] == (pytest.approx(log(3 / 4)), "otherwise", "is-red")

    # The strongest rule decides alone, however near or many the weaker ones are.
    (word,) = Tagger(trained, explain=True).tag("green light, blue and green, then red").words
    assert word.sense.key == "is-red"
    assert word.explanation == f'the deciding rule: context "red", of strength {strengths[0]:.2f}'
    with pytest.raises(NotFoundError, match="no rules"):
        trained.rules("dark")


def test_nearest_neighbours(forms):
    # The three uses of "bat" have a cosine of 1 and the others of 0, so the clubs win two to one.
    word = answer("knn,features=morphology", forms, "the bat")
    assert word.sense.key == "club"
    assert word.explanation == '2 of the 3 nearest examples: "the [bat]" 1.00, "the [bat]" 1.00'
    assert answer("knn,features=morphology,k=1", forms, "the bat").sense.key == "animal"


def test_support_vectors(example):
    examples = [example("the [bats]", "animal"), example("the [bat]", "club")]
    word = answer("svm,features=morphology,cost=0.25", examples, "the bat")
    # By symmetry all four weights have one size, and 2w² + 2C(1 - 2w)² is least at w = 1/4.
    # The margin is then 1/2 for one sense and -1/2 for the other, and a margin is 3 in log-odds.
    assert (word.sense.key, word.confidence) == ("club", pytest.approx(share(exp(3)), abs=0.01))
    assert word.explanation.count("+1.") == 2


PLANTS = [
    "Plant life needs sunlight.",
    "Without sunlight the plant wilts.",
    "Our plant wilts.",
    "The manufacturing plant hired workers.",
    "Workers went on strike at a plant.",
    "Strike closes plant.",
]
SEEDS = {"plant": {"living": ["life"], "factory": ["manufacturing"]}}


@pytest.mark.parametrize("learner", ["naive-bayes", "decision-list"])
def test_bootstrap_follows_a_chain_of_shared_words(learner):
    # life, sunlight, wilts; manufacturing, workers, strike.
    trained = find_method(f"bootstrap,learner={learner},features=context").from_seeds(SEEDS, PLANTS)
    documents = Tagger(trained, explain=True).pipe(["Plants wilt.", "A plant on strike."])
    living, factory = (document.words[0] for document in documents)
    assert (living.sense.key, factory.sense.key) == ("living", "factory")
    assert 'context "wilt"' in living.explanation


def test_bootstrap_keeps_one_sense_per_discourse():
    text = "The manufacturing plant. " + "And so on. " * 30 + "That plant."

    def last(options):
        trained = find_method(f"bootstrap,features=context{options}").from_seeds(SEEDS, PLANTS)
        return Tagger(trained, explain=True).tag(text).words[-1]

    assert last(",discourse=no").fallback
    assert last("").sense.key == "factory"
    assert "one sense per discourse" in last("").explanation


def test_bootstrap_learns_from_a_discourse():
    texts = [*PLANTS, "The manufacturing plant. " + "And so on. " * 30 + "Smoky plant."]
    trained = find_method("bootstrap,features=context").from_seeds(SEEDS, texts)
    assert Tagger(trained).tag("A smoky plant.").words[0].sense.key == "factory"


@pytest.mark.parametrize(
    ("seeds", "message"),
    [
        ({"plant": ["life"]}, "seeds must be like"),
        ({"plant": {"living": ["life"]}}, "at least two senses"),
        ({"plant": {"a": ["plant life"], "b": ["strike"]}}, "one word"),
        ({"plant": {"a": ["life"], "b": ["zebra"]}}, "give 'b' commoner seeds"),
        ({"bank": {"a": ["river"], "b": ["loan"]}}, "no use of 'bank'"),
    ],
)
def test_unusable_seeds(seeds, message):
    with pytest.raises(InputError, match=message):
        find_method("bootstrap").from_seeds(seeds, PLANTS)
