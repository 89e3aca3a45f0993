"""NLTK's reader as the reference. docs/lexicon.md explains each difference allowed for here."""

import random
import warnings
import zipfile
from collections import Counter, defaultdict
from pathlib import Path

import pytest

from polyseme.lexicon import RELATIONS, Sense, Synset, similarity, spelling

ARCHIVE = Path(__file__).parents[3] / "shared/data/nltk_data/corpora/wordnet.zip"
pytestmark = pytest.mark.skipif(not ARCHIVE.exists(), reason=f"needs NLTK's WordNet at {ARCHIVE}")

# NLTK has no method for some relations, so they are compared by pointer symbol.
# fmt: off
SYMBOLS = {
    "hypernym": "@", "instance_hypernym": "@i", "hyponym": "~", "troponym": "~",
    "instance_hyponym": "~i", "part_meronym": "%p", "member_meronym": "%m",
    "substance_meronym": "%s", "part_holonym": "#p", "member_holonym": "#m",
    "substance_holonym": "#s", "antonym": "!", "entailment": "*", "cause": ">", "similar_to": "&",
    "also_see": "^", "verb_group": "$", "attribute": "=", "derivation": "+", "pertainym": "\\",
    "participle": "<", "topic_domain": ";c", "region_domain": ";r", "usage_domain": ";u",
    "topic_member": "-c", "region_member": "-r", "usage_member": "-u",
}
# fmt: on


def make_id(pos, offset):
    return f"{offset:08d}-{pos.replace('s', 'a')}"


def id_of(theirs):
    return make_id(theirs.pos(), theirs.offset())


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    nltk = pytest.importorskip("nltk")
    # NLTK refuses a folder that its group can write to, which a temporary one never is.
    folder = tmp_path_factory.mktemp("nltk_data")
    with zipfile.ZipFile(ARCHIVE) as archive:
        archive.extractall(folder / "corpora")
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions")
        patch.setattr(nltk.data, "path", [str(folder)])
        yield nltk.corpus.reader.WordNetCorpusReader(nltk.data.find("corpora/wordnet"), None)


@pytest.fixture(scope="module")
def pairs(wn, reference):
    return [(wn.synset(id_of(theirs)), theirs) for theirs in reference.all_synsets()]


def test_the_same_synsets_exist(wn, pairs):
    assert len({ours for ours, _ in pairs}) == wn.synset_count == 117_659


def test_words_and_supersenses(pairs):
    for ours, theirs in pairs:
        assert list(ours.lemmas) == theirs.lemma_names()
        assert ours.supersense == theirs.lexname()
        assert ours.is_satellite == (theirs.pos() == "s")


def test_sense_keys_and_frames(pairs):
    for ours, theirs in pairs:
        for sense in ours.senses:
            lemmas = [lemma for lemma in theirs.lemmas() if lemma.name().lower() == sense.lemma]
            assert sense.key in [lemma.key() for lemma in lemmas]
            assert len(sense.frames) == len(lemmas[0].frame_ids())
            if sense.frames:
                frames = {frame.replace("----s", "----") for frame in sense.frames}
                filled = {frame.replace("----", lemmas[0].name()) for frame in frames}
                assert filled == set(lemmas[0].frame_strings())


def test_sense_order(wn, reference):
    offsets = defaultdict(list)
    for index in range(wn.sense_count):
        sense = Sense(wn, index)
        offsets[sense.lemma, sense.pos].append(int(sense.synset.id[:8]))
    for (lemma, pos), ours in offsets.items():
        assert ours == reference._lemma_pos_offset_map[lemma][pos]


def test_tag_counts(wn, reference):
    tagged = wn.arrays.sense_count.nonzero()[0].tolist()
    for index in random.Random(0).sample(tagged, 500):
        sense = Sense(wn, index)
        # NLTK misses the counts of satellites whose head word carries a marker such as "(a)".
        missed = (0,) if sense.synset.is_satellite else ()
        assert reference.lemma_from_key(sense.key).count() in (sense.count, *missed)


def test_glosses(pairs):
    differing = 0
    for ours, theirs in pairs:
        if (ours.definition, list(ours.examples)) != (theirs.definition(), theirs.examples()):
            differing += 1
            assert ours.definition[:5] == theirs.definition()[:5]
            assert ours.examples or not theirs.examples() or '"' in ours.definition
    assert differing < 1_200


def test_relations(wn, pairs):
    expected = defaultdict(set)
    for ours, theirs in pairs:
        for symbol, targets in theirs._pointers.items():
            expected[symbol] |= {(ours.id, make_id(*target)) for target in targets}
        for (_, symbol), targets in theirs._lemma_pointers.items():
            expected[symbol] |= {(ours.id, make_id(*target[:2])) for target in targets}
    expected["troponym"] = {pair for pair in expected["~"] if pair[0].endswith("v")}
    ids = [Synset(wn, index).id for index in range(wn.synset_count)]
    for name in RELATIONS:
        found = {(ids[a], ids[b]) for a, b in zip(*wn.edges(name), strict=True)}
        assert found == expected.get(name, expected[SYMBOLS.get(name)]), name


def test_relations_between_words(pairs):
    for ours, theirs in pairs:
        for name in ("antonym", "derivation", "pertainym"):
            for lemma in theirs.lemmas():
                if targets := theirs._lemma_pointers.get((lemma.name(), SYMBOLS[name])):
                    sense = next(s for s in ours.senses if s.lemma == lemma.name().lower())
                    found = {other.synset.id for other in sense.related(name)}
                    assert found >= {make_id(*target[:2]) for target in targets}


def test_closures_and_paths(pairs):
    for ours, theirs in random.Random(0).sample(pairs, 1_000):
        above = theirs.closure(lambda synset: synset.hypernyms())
        assert {synset.id for synset in ours.closure("hypernym")} == set(map(id_of, above))
        paths = {tuple(synset.id for synset in path) for path in ours.hypernym_paths()}
        assert paths == {tuple(map(id_of, path)) for path in theirs.hypernym_paths()}


def test_every_irregular_form_is_found(wn, reference):
    for pos in "nvar":
        for form, bases in reference._exception_map[pos].items():
            found = {entry for entry, _ in wn.morphology.entries(spelling(form))}
            assert {wn.entry(base, pos) for base in bases} - {None} <= found


@pytest.fixture(scope="module")
def information(wn, pairs):
    """Our tag counts, plus one, summed up NLTK's hierarchy into the table that it takes."""
    counts = {"n": Counter(), "v": Counter()}
    for ours, theirs in pairs:
        if ours.pos in counts:
            weight = 1 + sum(sense.count for sense in ours.senses)
            counts[ours.pos][0] += weight
            for ancestor in theirs._shortest_hypernym_paths(False):
                counts[ours.pos][ancestor.offset()] += weight
    return counts


@pytest.mark.parametrize("pos", ["n", "v"])
def test_similarity(pairs, information, pos):
    candidates = [pair for pair in pairs if pair[0].pos == pos]
    generator = random.Random(0)
    for _ in range(1_000):
        # Neighbours in the files are near in meaning too, which random pairs seldom are.
        first = generator.randrange(len(candidates))
        second = first - generator.randint(1, generator.choice([20, len(candidates)]))
        (a, their_a), (b, their_b) = candidates[first], candidates[second]
        expected = {
            "path": their_a.path_similarity(their_b),
            "lch": max(their_a.lch_similarity(their_b), 0),
            "res": their_a.res_similarity(their_b, information),
            "lin": their_a.lin_similarity(their_b, information),
            "jcn": their_a.jcn_similarity(their_b, information),
        }
        single_paths = len(a.hypernym_paths()) == len(b.hypernym_paths()) == 1
        met_at_top_verb = pos == "v" and len(their_a.common_hypernyms(their_b)) == 1
        if single_paths and not met_at_top_verb:
            expected["wup"] = their_a.wup_similarity(their_b)
        assert {name: similarity(a, b, name) for name in expected} == pytest.approx(expected)
