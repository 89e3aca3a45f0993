import math

import pytest

from polyseme.knowledge import gloss_words as module
from polyseme.knowledge.gloss_words import DEFINITION, EXAMPLES, SYNONYMS, gloss_words
from polyseme.lexicon import Lexicon
from polyseme.lexicon.compiler import compile_inventory
from polyseme.lexicon.princeton import read_princeton

FILES = {
    "lexnames": "00\tnoun.farm\t1\n",
    "index.sense": "egg%1:00:00:: 00000002 1 0\nhen%1:00:00:: 00000001 1 0\n",
    "data.noun": '00000001 00 n 01 hen 0 000 | a bird; "the Hens lay eggs"\n'
    "00000002 00 n 01 egg 0 000 | a thing that comes from a hen\n",
} | dict.fromkeys(["data.verb", "data.adj", "data.adv"], "")
EXCEPTIONS = dict.fromkeys(["noun.exc", "verb.exc", "adj.exc", "adv.exc"], "")
GLOSSES = [{"hen": EXAMPLES | SYNONYMS, "egg": EXAMPLES}, {"hen": DEFINITION, "egg": SYNONYMS}]


@pytest.fixture
def farm(save, tmp_path, monkeypatch):
    monkeypatch.setenv("POLYSEME_CACHE", str(tmp_path / "cache"))
    for name, text in (FILES | EXCEPTIONS).items():
        save(name, text)
    compile_inventory(read_princeton(tmp_path, "farm"), tmp_path / "compiled")
    return Lexicon(tmp_path / "compiled")


def glosses_in_a_new_process(lexicon):
    module._table.cache_clear()
    table = gloss_words(lexicon)
    rows = [range(*table.gloss_start[synset : synset + 2]) for synset in range(2)]
    return [
        {table.terms[table.gloss_term[at]]: table.gloss_parts[at] for at in row} for row in rows
    ]


def test_glosses_are_known_words_in_their_base_form(farm):
    assert glosses_in_a_new_process(farm) == GLOSSES
    assert gloss_words(farm).rarity.tolist() == [math.log(2 / 2)] * 2


def test_the_cache_is_reused_and_mended(farm, tmp_path):
    glosses_in_a_new_process(farm)
    (stored,) = (tmp_path / "cache").rglob("*.bin")
    whole, file_number = stored.read_bytes(), stored.stat().st_ino
    assert glosses_in_a_new_process(farm) == GLOSSES
    assert stored.stat().st_ino == file_number
    module._table.cache_clear()
    stored.write_bytes(whole[:-100])
    assert glosses_in_a_new_process(farm) == GLOSSES
    assert stored.read_bytes() == whole


def test_it_works_with_nowhere_to_write(farm, save):
    save("cache", "a file in the folder's place")
    assert glosses_in_a_new_process(farm) == GLOSSES
