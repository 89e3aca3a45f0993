"""Miniature wordnets in each format."""

import os
from pathlib import Path

import pytest

from polyseme.resources.catalog import locate

NLTK_DATA = os.environ.get("NLTK_DATA", "")  # Read before the suite hides it.

SPANISH = """# Tiny\tspa\thttp://example.org\tCC0
08420278-n\tlemma\tbanco
02828884-n\tspa:lemma\tbanco
02828884-n\tspa:def\t0\tasiento largo para varias personas
02828884-n\tspa:exe\t0\tse sentó en un banco del parque
09213565-n\tlemma\torilla
02084071-n\tlemma\tperro
02121620-n\tlemma\tgato
03588414-n\tlemma\tgato
00015388-n\tlemma\tanimal
15203791-n\tlemma\taño
05538016-n\tlemma\tano
13384557-n\tlemma\tdinero
13376012-n\tlemma\ttarjeta de crédito
01543123-v\tlemma\tsentar
"""

HINDI = """\
00000001 02 02 गर्म:गरम 0003 2224 0000 00000002 2334 000000 00000003 00000002 0400 00000004 \
| जिसमें उष्णता हो:"गर्म चाय पियो । / दूध गरम है ।"
00000002 02 01 ठंडा 0002 2224 0000 00000001 2111 00099999 | जो उष्ण न हो:"ठंडा पानी लाओ ।"
00000003 02 01 गुनगुना 0000 | थोड़ा गरम
00000004 03 01 पढ़ना 0001 3302 00000005 | लिखी हुई बात को देखकर समझना:"वह किताब पढ़ता है ।"
00000005 03 02 समझना:जानना 0000 | ज्ञान प्राप्त करना
00000006 01 01 आम 0001 1140 00000007 | एक मीठा रसीला फल जो पेड़ पर लगता है
00000007 01 01 गुठली 0000 | फल का बड़ा बीज
00000008 02 02 आम:साधारण 0000 | जिसमें कोई विशेषता न हो, सामान्य
00000009 03 01 पढ़ना 0000 | शिक्षा पाना
00000010 02 00 0000 |
"""

LMF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="oewn" label="Tiny" language="en" email="a@example.org" license="CC0" version="2024">
<LexicalEntry id="oewn-mouse-n"><Lemma writtenForm="mouse" partOfSpeech="n"/>
<Form writtenForm="mice"/>
<Sense id="oewn-mouse__1.05.00.." synset="oewn-00000011-n"/></LexicalEntry>
<LexicalEntry id="oewn-animal-n"><Lemma writtenForm="animal" partOfSpeech="n"/>
<Sense id="oewn-animal__1.03.00.." synset="oewn-00000012-n"/></LexicalEntry>
<LexicalEntry id="oewn-blorp-n"><Lemma writtenForm="blorp" partOfSpeech="n"/>
<Sense id="oewn-blorp__1.13.00.." synset="oewn-00000013-n"/>
<Sense id="oewn-blorp__1.06.00.." synset="oewn-00000014-n"/></LexicalEntry>
<Synset id="oewn-00000011-n" ili="" partOfSpeech="n" lexfile="noun.animal">
<Definition>a small rodent</Definition><Example>"a mouse ate the cheese"</Example>
<SynsetRelation relType="hypernym" target="oewn-00000012-n"/></Synset>
<Synset id="oewn-00000012-n" ili="i35563" partOfSpeech="n"><Definition>a beast</Definition></Synset>
<Synset id="oewn-00000013-n" ili="in" partOfSpeech="n">
<Definition>a thick soup of beans, eaten hot</Definition></Synset>
<Synset id="oewn-00000014-n" ili="in" partOfSpeech="n">
<Definition>a small boat with one sail</Definition></Synset>
</Lexicon>
</LexicalResource>
"""


@pytest.fixture
def spanish(save) -> Path:
    return save("spanish.tab", SPANISH)


@pytest.fixture
def lmf(save) -> Path:
    return save("tiny.xml", LMF)


@pytest.fixture
def hindi(tmp_path: Path, save) -> Path:
    (tmp_path / "hindi").mkdir()
    save("hindi/idxverb_txt", "पढ़ना 03 01 3302 02 00000009 00000004\n")
    return save("hindi/data_txt", HINDI).parent


@pytest.fixture
def nltk_data(monkeypatch) -> None:
    monkeypatch.setenv("NLTK_DATA", NLTK_DATA)
    try:
        locate("omw-1.4"), locate("wordnet31")
    except LookupError:
        pytest.skip("needs omw-1.4 and wordnet31 under NLTK_DATA")
