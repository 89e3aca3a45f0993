import pickle
import zipfile
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polyseme import Tagger
from polyseme.corpora.examples import Example
from polyseme.errors import InputError, ResourceError
from polyseme.methods import Supersense, find_method
from polyseme.methods.supersense.perceptron import TRANSITIONS, Chain, decode
from polyseme.methods.supersense.tokens import word_shape

FOOD, BIRD = "chicken%1:13:00::", "chicken%1:05:01::"
LESSONS = [
    ("We ate roast chicken for dinner.", "chicken", FOOD),
    ("They ate cold chicken for lunch.", "chicken", FOOD),
    ("The chicken laid an egg.", "chicken", BIRD),
    ("A chicken laid three eggs.", "chicken", BIRD),
    ("We met Mr. Quorl today.", "Mr. Quorl", "person%1:03:00::"),
    ("They drove to Vexmoor today.", "Vexmoor", "location%1:03:00::"),
]


@pytest.fixture(scope="module")
def trained():
    examples = (Example(t, t.index(w), t.index(w) + len(w), key) for t, w, key in LESSONS)
    return Supersense().fit(examples)


def test_word_shapes():
    assert list(map(word_shape, ["Merrill", "3.14", "U.S."])) == ["Xx*", "d.d*", "X.X."]


@given(st.lists(st.integers(2, 3), min_size=1, max_size=4), st.integers(0, 99))
def test_decoding_agrees_with_trying_every_path(sizes, seed):
    random = np.random.default_rng(seed)
    weights, transitions = random.random(99, "f"), random.random(TRANSITIONS, "f")
    labels = np.concatenate([np.arange(size) for size in sizes])
    features = random.integers(1, 90, (len(sizes), 1), np.int32)
    gaps = np.minimum(np.arange(len(sizes)), 1)
    chain = Chain(gaps, np.cumsum([0, *sizes]), labels, features, np.zeros((len(labels), 1), "i"))

    def score(path):
        links = transitions[gaps, [0, *path[:-1]], path]
        return links.sum() + weights[features[:, 0] + path].sum()

    paths = list(product(*map(range, sizes)))
    best, through = decode(chain, chain.sentences(), weights, transitions)
    assert tuple(labels[best]) == max(paths, key=score)
    assert through[0] == pytest.approx(max(score(p) for p in paths if p[0] == 0), rel=1e-5)


def test_context_chooses_the_supersense(trained):
    tagger = Tagger(trained, explain=True)
    eaten = tagger.disambiguate("You ate chicken for supper.", "chicken")
    laying = tagger.disambiguate("My chicken laid one.", "chicken")
    assert (eaten.sense.supersense, laying.sense.supersense) == ("noun.food", "noun.animal")
    assert laying.explanation.startswith("noun.animal rather than noun.")
    assert '"laid" +' in laying.explanation


def test_it_finds_names_that_wordnet_lacks(trained):
    names = Tagger(trained).tag("I met Mr. Zarn there. You drove to Plimdale.").names
    assert [name[2:] for name in names] == [("Mr. Zarn", "person"), ("Plimdale", "location")]


@pytest.mark.parametrize("text", ["", " \n", "the of", "Zarn", "quickly"])
def test_texts_without_a_noun_or_verb(trained, text):
    assert all(word.fallback for word in Tagger(trained).tag(text).words)


def test_saving_changes_no_answer_and_damage_is_reported(trained, tmp_path):
    trained.save(tmp_path / "saved")
    text = "The chicken ran to the bank."
    loaded = pickle.loads(pickle.dumps(find_method(tmp_path / "saved")))
    assert Tagger(loaded).tag(text).words == Tagger(trained).tag(text).words
    (tmp_path / "saved/weights.npz").write_bytes(b"PK")
    with pytest.raises(ResourceError, match="damaged"):
        find_method(tmp_path / "saved")


def test_it_learns_from_semcor_at_first_use(tmp_path, monkeypatch, refusal):
    assert "polyseme data fetch semcor" in refusal("tag", "a dog", "--method", "supersense")
    (tmp_path / "corpora").mkdir()
    sentence = '<s><wf pos="NN" lemma="chicken" wnsn="2" lexsn="1:05:01::">chicken</wf></s>'
    with zipfile.ZipFile(tmp_path / "corpora/semcor.zip", "w") as archive:
        archive.writestr("brown1/tagfiles/a.xml", f"<contextfile>{sentence}</contextfile>")
    monkeypatch.setenv("NLTK_DATA", str(tmp_path))
    monkeypatch.setenv("POLYSEME_CACHE", str(tmp_path / "cache"))
    assert Tagger("supersense").tag("chicken").words[0].sense.key == BIRD
    assert len(list(tmp_path.glob("cache/supersense/*.npz"))) == 1


def test_other_labels_are_refused():
    with pytest.raises(InputError, match="WordNet's keys"):
        Supersense().fit([Example("a dog", 2, 5, "pet")])
