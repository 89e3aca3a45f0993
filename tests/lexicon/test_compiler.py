import pickle

import pytest

from polyseme.errors import InputError, ResourceError
from polyseme.lexicon import Lexicon, similarity
from polyseme.lexicon.compiler import compile_inventory
from polyseme.lexicon.princeton import read_princeton

# Two nouns, each the hypernym and the hyponym of the other.
FILES = {
    "lexnames": "00\tnoun.farm\t1\n",
    "index.sense": "egg%1:00:00:: 00000002 1 0\nhen%1:00:00:: 00000001 1 3\n",
    "data.noun": "  1 A licence.\n"
    '00000001 00 n 01 hen 0 002 @ 00000002 n 0000 ~ 00000002 n 0000 | a bird; "a red hen"\n'
    "00000002 00 n 01 egg 0 002 @ 00000001 n 0000 ~ 00000001 n 0000 | what a hen lays\n",
    "noun.exc": "eyren egg\n",
} | dict.fromkeys(["data.verb", "data.adj", "data.adv", "verb.exc", "adj.exc", "adv.exc"], "")


def build(folder, changes=None):
    for name, text in (FILES | (changes or {})).items():
        (folder / name).write_text(text, newline="\r\n")
    compile_inventory(read_princeton(folder, "farm"), folder / "compiled")
    return Lexicon(folder / "compiled")


def test_another_inventory_works_like_wordnet(tmp_path, wn):
    farm = build(tmp_path)
    [hen] = farm.senses("hens")
    assert (farm.name, hen.count, hen.supersense) == ("farm", 3, "noun.farm")
    assert (hen.definition, hen.examples) == ("a bird", ("a red hen",))
    assert similarity(hen, "eyren") == 0.5
    assert pickle.loads(pickle.dumps(hen)) == hen
    with pytest.raises(InputError, match="different lexicons"):
        similarity(hen, wn.senses("hen")[0])


def test_walks_over_a_cycle_end(tmp_path):
    farm = build(tmp_path)
    hen, egg = farm.synset("00000001-n"), farm.synset("00000002-n")
    assert hen.closure("hypernym") == (egg,)
    assert hen.hypernym_paths() == ((egg, hen),)
    assert farm.synsets_below(hen).tolist() == [egg.index]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("01 egg", "01 yolk", "data.noun, line 3"), ("@ 00000002", "@ 00000009", "00000001-n")],
)
def test_malformed_sources_are_named_and_leave_nothing(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        build(tmp_path, {"data.noun": FILES["data.noun"].replace(old, new)})
    assert not (tmp_path / "compiled").exists()


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-200],
        lambda data: data.replace(b'"format": 1', b'"format": 0'),
    ],
    ids=["empty", "cut short", "another format"],
)
def test_a_damaged_lexicon_is_refused(tmp_path, damage):
    [compiled] = build(tmp_path).folder.iterdir()
    (tmp_path / compiled.name).write_bytes(damage(compiled.read_bytes()))
    with pytest.raises(ResourceError, match="compile it again"):
        Lexicon(tmp_path)
