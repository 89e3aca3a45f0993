import pickle
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import numpy as np
import pytest

import polyseme
from polyseme import InputError, NotFoundError, Passage, Tagger, Token

TEXTS = [
    "The pitcher threw a curve.",
    "",
    "Interest rates rose again. The bank blamed the weak pound. " * 40,
    "mouse driver not found",
]


def test_results_depend_on_neither_batching_nor_threads():
    alone = [Tagger(threads=1).tag(text) for text in TEXTS]
    assert list(Tagger(threads=3).pipe(TEXTS)) == alone
    assert list(Tagger(threads=2).pipe(reversed(TEXTS))) == alone[::-1]


def test_threads_share_a_tagger_from_its_first_use():
    with ThreadPoolExecutor(8) as pool:
        documents = list(pool.map(Tagger().tag, [TEXTS[0]] * 8))
    assert documents == [polyseme.tag(TEXTS[0])] * 8


def test_taggers_and_documents_pickle():
    tagger = Tagger(min_confidence=0.4)
    document = tagger.tag(TEXTS[0])
    stored = pickle.dumps(tagger)
    assert len(stored) < 1000
    assert pickle.loads(stored).tag(TEXTS[0]) == document
    assert pickle.loads(pickle.dumps(document)) == document


def test_pipe_is_lazy():
    endless = (f"{number} violins" for number in count())
    assert [d.text for d in islice(Tagger().pipe(endless), 2)] == ["0 violins", "1 violins"]


def test_pipe_gives_what_came_before_a_bad_text():
    documents = Tagger(threads=2).pipe(["a violin", "a cello", None])
    assert [next(documents).text, next(documents).text] == ["a violin", "a cello"]
    with pytest.raises(InputError, match="NoneType"):
        next(documents)


def test_progress_adds_up_to_the_texts_length():
    steps = []
    list(Tagger().pipe(TEXTS, progress=steps.append))
    assert sum(steps) == sum(map(len, TEXTS))


def test_words_act_as_a_list():
    words = polyseme.tag("The dog barked at the moon. " * 500).words
    listed = list(words)
    assert (len(words), words[-1], words[1390:1410:3]) == (1500, listed[-1], listed[1390:1410:3])


def test_min_confidence_abstains():
    everything = polyseme.tag(TEXTS[2]).words
    sure = Tagger(min_confidence=0.8).tag(TEXTS[2]).words
    assert 0 < len(sure) < len(everything)
    assert sure == [word for word in everything if word.confidence >= 0.8]


def test_disambiguate_by_span_word_or_lemma():
    tagger, text = Tagger(), "She sat on the bank and watched the boats."
    assert tagger.disambiguate(text, (15, 19)).sense.key == "bank%1:17:01::"
    assert tagger.disambiguate(text, "Bank") == tagger.disambiguate(text, (15, 19))
    assert tagger.disambiguate(text, "boat").text == "boats"


def test_given_lemmas_and_parts_of_speech_are_respected():
    tagger = Tagger()
    assert tagger.disambiguate("I saw a fox.", "saw", pos="n").sense.key.startswith("saw%1")
    assert tagger.disambiguate("I saw a fox.", "saw", lemma="saw", pos="v").lemma == "saw"
    assert tagger.disambiguate("It was delicious.", "delicious", pos="v") is None
    assert tagger.disambiguate("An enormous dog.", "enormous", pos="a").lemma == "enormous"


def test_given_tokens_stay_whole_and_keep_their_ids():
    tokens = Token(0, 3, "ice", "n", True, "t1"), Token(4, 9, "cream", "n", True, "t2")
    words = polyseme.tag(Passage("ice cream melts", tokens=tokens)).words
    assert [(word.id, word.lemma) for word in words] == [("t1", "ice"), ("t2", "cream")]


def test_first_sense_uses_the_lemma_that_the_context_shows():
    words = Tagger("first-sense").tag("I saw the bank approve it.").words
    assert [(word.lemma, word.sense.rank) for word in words[:2]] == [("see", 1), ("bank", 1)]


def test_embeddings_bring_like_texts_together():
    texts = ["A dog barks.", "The puppy is yelping.", "Shares fell.", "Stocks dropped. " * 90, ""]
    vectors = Tagger().embed(texts)
    similarity = vectors @ vectors.T
    assert similarity[0, 1] > similarity[0, 2] + 0.2
    assert similarity[3, 2] > similarity[3, 1] + 0.2
    assert np.diag(similarity) == pytest.approx([1, 1, 1, 1, 0], abs=1e-5)


def test_an_unavailable_provider_is_reported():
    tagger = Tagger(providers=["CUDAExecutionProvider", "CPUExecutionProvider"])
    with pytest.warns(UserWarning, match="CUDAExecutionProvider"):
        assert tagger.tag("a violin").words


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Tagger("psychic"), NotFoundError, "first-sense"),
        (lambda: Tagger(model="nowhere"), NotFoundError, "default"),
        (lambda: Tagger(min_confidence=2), InputError, "0 to 1"),
        (lambda: Tagger().pipe("one text"), InputError, "iterable of texts"),
        (lambda: polyseme.tag(b"bytes"), InputError, "string"),
        (lambda: Tagger().disambiguate("a bank", (2, 9)), InputError, "no span"),
        (lambda: Tagger().disambiguate("a bank", "fox"), InputError, "not in the text"),
        (lambda: Tagger().disambiguate("bank to bank", "bank"), InputError, "occurs 2 times"),
        (lambda: Tagger().disambiguate("a bank", "bank", pos="q"), InputError, "part of speech"),
    ],
)
def test_bad_arguments_name_their_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_importing_loads_nothing_and_tagging_needs_no_heavy_library():
    program = """
import sys, polyseme
assert not {"numpy", "onnxruntime", "polyseme.lexicon"} & set(sys.modules)
assert polyseme.tag("a violin").words
assert not {"torch", "spacy", "nltk", "huggingface_hub", "onnx"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_target_may_be_an_inflected_phrase_deep_in_a_text():
    text = "It was so. " * 900 + "We ate two ice creams."
    word = Tagger().disambiguate(text, "ice cream")
    assert (text[word.start : word.end], word.lemma) == ("ice creams", "ice_cream")
    assert word.parts == ((word.start, word.end),)


def test_a_changed_setting_takes_effect():
    tagger = Tagger()
    assert tagger.tag("They ran.").words
    tagger.min_confidence = 1
    assert not tagger.tag("They ran.").words


def test_short_texts_that_share_a_batch_get_the_results_they_would_alone():
    texts = [f"The {noun} fell {count}." for count in range(40) for noun in ("bank", "bat", "rate")]
    assert list(Tagger(threads=2).pipe(texts)) == [Tagger().tag(text) for text in texts]


def test_a_text_that_follows_a_pause_is_answered_before_the_next_is_read():
    answered = []

    def slowly():
        for number in range(8):
            assert len(answered) == number
            time.sleep(0.06)
            yield "A dog barks."

    answered.extend(Tagger(threads=2).pipe(slowly()))
    assert len(answered) == 8
