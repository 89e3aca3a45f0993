import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from polyseme import Tagger
from polyseme.corpora.conllu import read_conllu
from polyseme.corpora.examples import Example
from polyseme.errors import InputError, ResourceError
from polyseme.methods import find_method
from polyseme.text.passage import NO_SENSE, Passage, Token

METHODS = ["naive-bayes", "decision-list", "knn", "svm"]
TEXT = "Pythons swallow rats. " + "So it is. " * 20 + "My code is in Python."
MONEY, RIVER = "bank%1:14:00::", "bank%1:17:01::"


def answers(method, text):
    words = Tagger(method, explain=True).tag(text).words
    return [(word.text, word.sense.key, word.confidence, word.explanation) for word in words]


def keys(method, text):
    return [answer[:2] for answer in answers(method, text)]


@pytest.mark.parametrize("name", [*METHODS, *(f"{name},encoder=yes" for name in METHODS)])
def test_own_labels_survive_saving_and_pickling(name, pythons, tmp_path):
    trained = find_method(name).fit(pythons)
    assert keys(trained, TEXT) == [("Pythons", "snake"), ("Python", "language")]
    trained.save(tmp_path / "saved")
    assert answers(tmp_path / "saved", TEXT) == answers(trained, TEXT)
    assert answers(pickle.loads(pickle.dumps(trained)), TEXT) == answers(trained, TEXT)
    assert keys(trained, "") == keys(trained, "Nothing of ours.") == []


@pytest.mark.parametrize("name", ["svm", "svm,encoder=yes"])
def test_the_form_of_the_input_does_not_change_the_answer(name, pythons):
    trained = find_method(name).fit(pythons)
    marked = Token(0, 7, "python", "n", True)
    analysed = Passage(TEXT, tokens=(marked, Token(7, len(TEXT), pos=NO_SENSE)))
    raw = answers(trained, TEXT)[:1]
    assert answers(trained, Passage(TEXT, tokens=(marked,))) == answers(trained, analysed) == raw


def test_words_and_phrases_that_wordnet_lacks(example):
    examples = [
        example("We [zorbled] the cake.", "eat"),
        example("He [zorbles] down the road.", "walk"),
        example("Open a [pull request] on the repository.", "code"),
        example("The rower's [pull request] was ignored.", "boat"),
    ]
    trained = find_method("svm").fit(examples)
    assert keys(trained, "She is zorbling a cake.") == [("zorbling", "eat")]
    assert keys(trained, "Open two pull requests.") == [("pull requests", "code")]
    word = Tagger(trained).disambiguate("They zorble down a road.", (5, 11), pos="v")
    assert (word.lemma, word.sense.key) == ("zorble", "walk")


def test_a_part_of_speech_narrows_the_word(example):
    uses = [("the river [bank]", "shore"), ("a [bank] loan", "firm")]
    trained = find_method("knn").fit([example(*use, pos="n") for use in uses])
    (word,) = Tagger(trained).tag("They bank online near the banks of a river.").words
    assert (word.text, word.pos, word.sense.key) == ("banks", "n", "shore")


def test_sense_keys_come_out_as_wordnet_senses(example):
    examples = [example("The zebra [banks].", MONEY), example("The piano [bank].", RIVER)]
    words = Tagger(find_method("svm").fit(examples)).tag("A zebra ate at the bank.").words
    assert [word.fallback for word in words] == [False, True, False]
    assert words[-1].sense.key == MONEY
    assert "depository_financial_institution" in words[-1].sense.synonyms


def test_a_parse_gives_features(save):
    def parsed(subject, verb, relation):
        rows = (
            f"1|{subject}|{subject}|NOUN|_|_|2|{relation}|_|_\n2|{verb}|fire|VERB|_|_|0|root|_|_\n"
        )
        (passage,) = read_conllu(save("one.conllu", rows.replace("|", "\t")))
        return passage

    uses = [("guns", "nsubj", "shoot"), ("clerks", "nsubj:pass", "dismiss")]
    examples = [
        Example(parsed(noun, "fired", relation), len(noun) + 1, len(noun) + 6, label)
        for noun, relation, label in uses
    ]
    trained = find_method("naive-bayes,features=syntax").fit(examples)
    [(_, label, _, why)] = answers(trained, parsed("waiters", "fired", "nsubj:pass"))
    assert label == "dismiss"
    assert 'voice "passive"' in why
    assert Tagger(trained).tag("waiters fired").words[0].fallback


@given(st.text(st.characters(exclude_categories=()), max_size=30), st.text(max_size=30))
def test_any_surroundings(before, after):
    text = f"{before} bank {after}"
    span = len(before) + 1, len(before) + 5
    examples = [(text, *span, "this"), ("Quite another sort of banks", 22, 27, "other")]
    tokens = Token(0, span[0], pos=NO_SENSE), Token(*span, "bank", "n")
    passage = Passage(text, tokens=(*tokens, Token(span[1], len(text), pos=NO_SENSE)))
    for name in ("decision-list", "knn"):
        assert keys(find_method(name).fit(examples), passage) == [("bank", "this")]


@pytest.mark.parametrize(
    ("examples", "message"),
    [
        ([], "no labelled examples"),
        (["a bank"], "example 1"),
        ([("a bank", 2, 9, "x")], "marks no word"),
        ([("a bank", 2, 6, "x"), ("a bank", 2, 6, [])], "example 2: it needs a label"),
        ([("a bank", 2, 6, "x", "bank", "noun")], "no part of speech"),
        ([("a bank", 2, 6, "two\nlines")], "one line"),
        ([("a bank", 2, 6, str(number)) for number in range(201)], "the limit is 200"),
    ],
)
def test_bad_examples(examples, message):
    with pytest.raises(InputError, match=message):
        find_method("svm").fit(examples)


@pytest.mark.parametrize("name", ["svm,cost=0", "svm,cost=nan", "knn,k=0", "knn,features="])
def test_bad_options(name):
    with pytest.raises(InputError):
        find_method(name)


def test_saving_and_loading_refuse(pythons, tmp_path):
    trained = find_method("svm,encoder=yes").fit(pythons)
    with pytest.raises(InputError, match="nothing to save"):
        find_method("svm").save(tmp_path / "saved")
    trained.save(tmp_path / "saved")
    with pytest.raises(InputError, match="already exists"):
        trained.save(tmp_path)
    with pytest.raises(InputError, match="another model"):
        keys(replace(trained, trained=replace(trained.trained, encoder="other")), TEXT)
    file = tmp_path / "saved/classifiers.npz"
    file.write_bytes(file.read_bytes()[:-200])
    with pytest.raises(ResourceError, match="damaged"):
        find_method(tmp_path / "saved")


def bank(method, other):
    return Tagger(method).disambiguate(f"The {other} bank.", "bank", pos="n").sense.key


@pytest.mark.parametrize("name", METHODS)
def test_untrained_methods_learn_from_semcor(name, tiny_semcor):
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(bank, [name] * 2, ["zebra", "piano"])) == [MONEY, RIVER]


def test_glosses_teach_senses_that_semcor_lacks(tiny_semcor):
    text = "The huntsman was an expert with the bow, a weapon for shooting arrows."
    assert "arrows" in Tagger("svm").disambiguate(text, "bow").sense.definition
    assert Tagger("svm,glosses=no").disambiguate(text, "bow").fallback
    assert bank("svm,encoder=yes", "muddy river") == RIVER


def test_semcor_rules_print(tiny_semcor):
    rules = find_method("decision-list").rules("bank", "n")
    assert ('words "zebra _"', MONEY) in [rule[1:] for rule in rules]


def test_a_damaged_cache_is_made_again(tiny_semcor, monkeypatch):
    assert bank("knn", "zebra") == MONEY
    files = [path for path in tiny_semcor.rglob("*") if path.is_file() and path.stat().st_size]
    sizes = [path.stat().st_size for path in files]
    assert len(files) == 2
    for path in files:
        path.unlink()  # The process may have it mapped.
        path.write_bytes(b"damaged")
    monkeypatch.setattr("polyseme.methods.supervised.semcor._opened", {})  # As in a new process.
    assert bank("knn", "zebra") == MONEY
    assert [path.stat().st_size for path in files] == sizes


def test_a_cache_that_cannot_be_written(tiny_semcor):
    tiny_semcor.write_text("a file, not a folder")
    assert bank("svm", "zebra") == MONEY
