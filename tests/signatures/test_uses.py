import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from polyseme import InputError, NotFoundError, Passage, Tagger, Token
from polyseme.methods.signature import Signature
from polyseme.signatures import Settings, build, cluster, place, similarity

SHORE, LENDER = "bank%1:17:01::", "bank%1:14:00::"
AT_THE_STREAM, WITH_MONEY = "Anglers sat on the bank of a stream.", "Savers put money in the bank."


def test_the_method_follows_the_context(bank):
    tagger = Tagger(f"signature,folder={bank.folder},prior=no", explain=True)
    shore, lender = (tagger.disambiguate(text, "bank") for text in (AT_THE_STREAM, WITH_MONEY))
    assert (shore.sense.key, lender.sense.key) == (SHORE, LENDER)
    assert "money" in lender.explanation


def test_the_method_takes_a_marked_target(bank):
    passage = Passage(WITH_MONEY, tokens=(Token(24, 28, "bank", "n", True),))
    assert [word.sense.key for word in Tagger(bank.folder).tag(passage).words] == [LENDER]


def test_no_signature_or_no_shared_term_is_no_evidence(bank):
    tagger = Tagger(Signature(folder=bank.folder, usage=False))
    assert [word.fallback for word in tagger.tag("The crane is by the bank.").words] == [True] * 3
    assert not tagger.tag("").words


def test_the_method_pickles_without_its_table_and_serves_threads(bank):
    pickled = pickle.dumps(Tagger(Signature(folder=bank.folder)))
    tagger = pickle.loads(pickled)
    with ThreadPoolExecutor(4) as pool:
        words = pool.map(tagger.disambiguate, [AT_THE_STREAM, WITH_MONEY] * 4, ["bank"] * 8)
    assert [word.sense.key for word in words] == [SHORE, LENDER] * 4
    assert len(pickled) < 1000


def test_the_method_says_how_to_get_a_folder(tmp_path):
    with pytest.raises(InputError, match="signatures build"):
        Tagger("signature")
    with pytest.raises(NotFoundError, match="signatures build"):
        Tagger(f"signature,folder={tmp_path}")


def test_similarity_is_that_of_the_listed_terms(bank):
    violin, viola = (dict(bank.of(key)[0].terms) for key in ("violin", "viola%1:06:00::"))
    a, b = np.array([[own.get(term, 0) for term in violin | viola] for own in (violin, viola)])
    cosine = a @ b / np.linalg.norm(a) / np.linalg.norm(b)
    assert similarity(bank, "violin", "viola%1:06:00::") == pytest.approx(cosine)
    assert cosine > similarity(bank, "violin", "poodle") == 0
    apart = similarity(bank, "violin", "viola%1:06:00::", "euclidean")
    assert apart == pytest.approx(np.linalg.norm(a - b))


def test_similarity_needs_one_sense_with_a_signature(bank):
    with pytest.raises(InputError, match="several senses"):
        similarity(bank, "bank", "violin")
    with pytest.raises(NotFoundError, match="too few examples"):
        similarity(bank, "bank%1:04:00::", "violin")


def test_senses_that_share_their_words_are_clustered(tmp_path):
    corpus = [
        "Willows shade the riverbank and its water.",
        "Tides drag water over the sandbank.",
        "The credit union lends money.",
    ]
    built = build(corpus * 6, tmp_path, ["bank"], pos="n", settings=Settings(against="corpus"))
    groups = [[sense.key for sense in group] for group in cluster(built, "bank")]
    assert groups[:2] == [[SHORE, "bank%1:17:00::"], [LENDER]]
    assert sum(map(len, groups)) == len(groups) + 1 == 10
    assert len(cluster(built, "bank", threshold=0.9)) == 10
    assert len(cluster(built, "bank", groups=1)[0]) == 3


def test_a_new_term_goes_under_the_parent_of_the_words_it_is_used_like(nouns):
    placed = place(nouns, "Zorblet", top=3)
    assert placed.uses == 6
    assert "bowed_stringed_instrument" in [each.synset.lemmas[0] for each in placed.placements]
    assert place(nouns, "quuxle").placements == []


def test_placing_needs_all_nouns(bank):
    with pytest.raises(InputError, match="--all-nouns"):
        place(bank, "zorblet")
