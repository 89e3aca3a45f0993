import pytest

from polyseme import InputError, Tagger
from polyseme.corpora.thesaurus import read_thesaurus

ROGET = """<?xml version="1.0" encoding="utf-8"?>
<RogetCategories><Categories><RogetCategory Number="16a" Name="Fire"><PartsOfSpeech>
<RogetPartOfSpeech PartOfSpeech="Noun"><Lines>
<string>[solid fuels] coal, culm[obs3]; cinder &amp;c. (products of combustion) 384a.</string>
<string>hotness &amp;c. adj.; auto da f\xe9</string>
</Lines></RogetPartOfSpeech>
<RogetPartOfSpeech PartOfSpeech="Verb"><Lines><string>burn up</string></Lines></RogetPartOfSpeech>
<RogetPartOfSpeech PartOfSpeech="Phrase"><Lines><string>alas</string></Lines></RogetPartOfSpeech>
</PartsOfSpeech></RogetCategory></Categories></RogetCategories>
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1"])
def test_roget_loses_its_notes_and_phrases(save, encoding):
    nouns = ["coal", "culm", "cinder", "hotness", "auto da fé"]
    assert read_thesaurus(save("roget.xml", ROGET.encode(encoding))) == [
        *((noun, "n", "16a Fire") for noun in nouns),
        ("burn up", "v", "16a Fire"),
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain.tsv", "coal\tfire\nfly ash\tfire\n"),
        ("excel.csv", "\ufeffWord;Category\r\ncoal;fire\r\n\r\nfly ash;Fire\r\n"),
        ("lists.csv", 'category,words\nfire,"coal, fly ash"\n'),
    ],
)
def test_tables(save, name, content):
    assert read_thesaurus(save(name, content)) == [
        ("coal", None, "fire"),
        ("fly ash", None, "fire"),
    ]


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("empty.tsv", "", "has no entries"),
        ("other.xml", "<Hierarchy/>", "<RogetCategory>"),
        ("cut.xml", ROGET[:200], "not well-formed"),
        ("gap.csv", "word,category\ncoal,fire\nash,\n", "line 3"),
        ("foreign.tsv", "kohle\tfeuer\n", "none of the words"),
    ],
)
def test_bad_files_are_refused(save, name, content, problem):
    with pytest.raises(InputError, match=problem):
        Tagger(f"walker,thesaurus={save(name, content)}")
