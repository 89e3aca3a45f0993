import pytest

from polyseme.corpora import conllu
from polyseme.corpora.unified import read_keys, read_unified
from polyseme.errors import InputError
from polyseme.text.passage import NO_SENSE


def described(passage):
    return [(passage.text[t.start : t.end], t.lemma, t.pos, t.required) for t in passage.tokens]


def test_unified_xml_becomes_running_text(unified_xml):
    first, second = read_unified(unified_xml)
    assert (first.id, first.text) == ("a.d000", "Dogs hate red tape.\nWhy?")
    assert described(first)[1:5] == [
        ("hate", "hate", "v", False),
        ("red tape", "red_tape", "n", True),
        (".", ".", NO_SENSE, False),
        ("Why", "why", "r", False),
    ]
    assert [token.id for token in second.tokens][:2] == [None, "semeval2007.d000.s000.t000"]


def test_xml_saved_again_as_utf16_reads_the_same(unified_xml, save):
    resaved = save("b.xml", ("\n" + unified_xml.read_text()).encode("utf-16"))
    assert list(read_unified(resaved)) == list(read_unified(unified_xml))


def test_keys(save):
    assert read_keys(save("k", "a x%1 y%1\r\n\r\nb\tz%2\r\n")) == {
        "a": ("x%1", "y%1"),
        "b": ("z%2",),
    }
    with pytest.raises(InputError, match="line 1"):
        read_keys(save("k", "lonely\n"))


def test_conllu_keeps_its_own_analysis(conllu_file):
    first, second = conllu.read_conllu(conllu_file)
    assert (first.id, first.text) == ("first", "Dogs  don't bark.")
    assert described(first) == [
        ("Dogs", "dog", "n", True),
        ("do", "do", NO_SENSE, False),
        ("n't", "not", NO_SENSE, False),
        ("bark", "bark", "v", True),
        (".", ".", NO_SENSE, False),
    ]
    assert second.text == "Paris sleeps!"
    assert described(second)[:2] == [("Paris", "Paris", "n", False), ("sleeps", None, None, False)]


def test_range_that_its_words_do_not_spell_stands_for_its_content_word(save):
    rows = ["1-2 lemme _ _", "1 let let VERB", "2 me I PRON"]
    path = save("a.conllu", "".join(row.replace(" ", "\t") + "\t_" * 6 + "\n" for row in rows))
    assert described(next(conllu.read_conllu(path))) == [("lemme", "let", "v", True)]


def test_long_conllu_document_continues_in_another_passage(save, monkeypatch):
    monkeypatch.setattr(conllu, "MAX_PASSAGE_LINES", 4)
    path = save("a.conllu", "# newdoc id = d\n" + ("1\tGo" + "\t_" * 8 + "\n\n") * 3)
    assert [(p.id, p.text) for p in conllu.read_conllu(path)] == [("d", "Go\nGo"), ("d", "Go")]


def test_every_treebank_word_is_found_in_its_text(shared):
    passages = list(conllu.read_conllu(shared / "data/ud-english-ewt/en_ewt-ud-dev.conllu.gz"))
    assert sum(len(passage.tokens) for passage in passages) == 25_147
    for passage in passages:
        for token in passage.tokens:
            line = passage.source.lines[passage.source.line_at[token.start]]
            assert line.split("\t")[1] == passage.text[token.start : token.end]
