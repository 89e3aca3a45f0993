import numpy as np
import pytest

from polyseme import InputError, ResourceError, wordnet
from polyseme.classify.statistics import NEAR, concept_statistics
from polyseme.knowledge.statistics import FILE_NAME, PAIRINGS, ConceptStatistics

TEXTS = [
    "The dog chased a cat. The dog chased a rabbit.",
    "",
    "The cat was chased by the dog. The farmer ate an apple.",
]


def first(word, pos="n"):
    return wordnet().synsets(word, pos)[0]


def counted(texts):
    return concept_statistics(texts, method="first-sense")


def assert_same(ours, theirs):
    assert ours.documents == theirs.documents
    assert np.array_equal(ours.uses, theirs.uses)
    assert np.array_equal(ours.document_counts, theirs.document_counts)
    assert all((ours.pairs[name] != theirs.pairs[name]).nnz == 0 for name in PAIRINGS)


@pytest.fixture(scope="module")
def statistics():
    return counted(TEXTS)


def test_worked_counts(statistics):
    dog, cat, chase = first("dog"), first("cat"), first("chase", "v")
    assert statistics.documents == 3
    assert (statistics.frequency(dog), statistics.document_counts[dog.index]) == (3, 2)
    assert statistics.cooccurrence(dog, cat) == statistics.cooccurrence(cat, dog) == 2
    assert statistics.cooccurrence(dog, first("farmer")) == 0
    assert statistics.cooccurrence(chase, dog, "subject") == 3
    assert statistics.cooccurrence(chase, cat, "object") == 2
    assert statistics.cooccurrence(chase, dog, "object") == 0
    assert [each.synset for each in statistics.associates(chase, "object")] == [
        cat,
        first("rabbit"),
    ]
    with pytest.raises(InputError, match="near, subject, object"):
        statistics.associates(chase, "indirect")


def test_specificity_falls_towards_the_root(statistics):
    chain = [statistics.specificity(synset) for synset in first("dog").hypernym_paths()[0]]
    assert chain[0] == pytest.approx(0)
    assert chain == sorted(chain)
    assert chain[-1] < counted(TEXTS[2:]).specificity(first("dog"))


def test_pairs_in_an_endless_sentence_stay_local():
    found = counted(["The dog, " + "the apple, " * NEAR + "the cat"])
    assert found.cooccurrence(first("dog"), first("apple")) == NEAR
    assert found.cooccurrence(first("dog"), first("cat")) == 0


def test_shards_add_up(statistics):
    assert_same(counted(TEXTS[:1]) + counted([]) + counted(TEXTS[1:]), statistics)


def test_saving_leaves_other_files_alone(statistics, save, tmp_path):
    notes = save("notes.txt", "mine")
    statistics.save(tmp_path)
    assert_same(ConceptStatistics.load(tmp_path), statistics)
    assert notes.read_text() == "mine"


def test_missing_damaged_and_newer_files(statistics, tmp_path):
    with pytest.raises(ResourceError, match="holds no statistics"):
        ConceptStatistics.load(tmp_path)
    statistics.save(tmp_path)
    path = tmp_path / FILE_NAME
    whole = path.read_bytes()
    with np.load(path) as stored:
        arrays = dict(stored)
    changes = {"format 2": {"format": 2}, "damaged": {"near_indices": arrays["near_indices"] << 9}}
    for message, change in changes.items():
        np.savez(path, **arrays | change)
        with pytest.raises(ResourceError, match=message):
            ConceptStatistics.load(tmp_path)
    for damaged in b"", whole[:-100], whole[:300] + bytes(50) + whole[350:]:
        path.write_bytes(damaged)
        with pytest.raises(ResourceError, match="damaged"):
            ConceptStatistics.load(tmp_path)


def test_command_counts_and_merges(run, statistics, tmp_path):
    one, two, both = (tmp_path / name for name in ("one", "two", "both"))
    options = "statistics", "--method", "first-sense", "-o"
    assert run(*options, one, TEXTS[0]).status == 0
    assert run(*options, two, "--lines", stdin="\n".join(TEXTS[1:]).encode()).status == 0
    assert "documents 3" in run(*options, both, "--merge", one, "--merge", two).err
    assert_same(ConceptStatistics.load(both), statistics)


def test_command_refuses(refusal, save, tmp_path):
    assert "cannot write" in refusal("statistics", "A dog.", "-o", save("file", "mine"))
    assert "cannot write" in refusal("statistics", "A dog.", "-o", tmp_path / "no" / "parent")
    assert "nothing to count" in refusal("statistics", "", "-o", tmp_path / "empty")
    assert not (tmp_path / "empty").exists()
