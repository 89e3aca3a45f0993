"""Ids from one wordnet to another, kinds, and the objects of other libraries."""

import re

import pytest

from polyseme import NotFoundError, ResourceError, wordnet


def test_ili_numbers_match_a_published_wordnets(shared):
    text = (shared / "data/wn-lmf-samples/abwn.xml").read_text("utf-8")
    pairs = re.findall(r'Synset id="abwn-(\d{8}-\w)" ili="(i\d+)"', text)
    assert len(pairs) > 1400
    assert [wordnet().synset(id).ili for id, _ in pairs] == [ili for _, ili in pairs]


def test_senses_and_synsets_convert_or_say_why_not(lmf, spanish):
    new, old = wordnet(lmf), wordnet()
    mouse = old.sense("mouse%1:05:00::")
    assert mouse.convert(new).synset.id == "00000011-n"
    assert mouse.synset.convert(new).convert(old) == mouse.synset
    assert new.synset("00000012-n").translations(wordnet(spanish)) == ("animal",)
    with pytest.raises(NotFoundError, match=r"blorp%1:13:00:: .* no counterpart"):
        new.sense("blorp%1:13:00::").convert(old)
    with pytest.raises(NotFoundError, match="no counterpart"):
        old.sense("mouse%1:06:00::").convert(new)


def test_convert_command_reports_what_has_no_counterpart(lmf, run):
    status, out, err = run("convert", "--to", lmf, stdin=b"02330245-n\ndog%1:05:00::\r\n\ni35563")
    assert status == 1
    assert out == "02330245-n\t00000011-n\ndog%1:05:00::\t\ni35563\t00000012-n\n"
    assert "dog%1:05:00::" in err


def test_wordnet_31_has_princetons_offsets_and_most_keys(nltk_data):
    new = wordnet("3.1")
    assert wordnet().synset("02084071-n").convert(new).id == "02086723-n"
    assert (new.to_wordnet >= 0).mean() > 0.99


def test_is_a():
    labrador = wordnet().sense("labrador_retriever%1:05:00::")
    assert labrador.is_a("dogs")
    assert labrador.is_a("02084071-n")
    assert labrador.is_a(labrador)
    assert labrador.synset.is_a(wordnet().sense("animal%1:03:00::"))
    assert not labrador.is_a("cat")
    assert wordnet().sense("paris%1:15:00::").is_a("city")
    with pytest.raises(NotFoundError):
        labrador.is_a("zorble")


def test_to_nltk(shared, tmp_path, monkeypatch):
    import shutil

    import nltk
    from nltk.corpus.reader import WordNetCorpusReader

    (tmp_path / "corpora").mkdir()
    archive = shutil.copyfile(
        shared / "data/nltk_data/corpora/wordnet.zip", tmp_path / "corpora/wordnet.zip"
    )
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    monkeypatch.setattr(WordNetCorpusReader, "map_wn", lambda *_: None)  # Slow, and only for OMW.
    with pytest.warns(UserWarning, match="multilingual"):
        reader = WordNetCorpusReader(nltk.data.ZipFilePathPointer(str(archive), "wordnet/"), None)
    assert wordnet().sense("bank%1:17:01::").to_nltk(reader).synset().name() == "bank.n.01"
    assert wordnet().sense("tepid%5:00:00:warm:01").to_nltk(reader).name() == "tepid"


def test_to_wn(lmf, spanish, tmp_path, monkeypatch):
    import wn

    monkeypatch.setattr(wn.config, "data_directory", tmp_path)
    mouse = wordnet().sense("mouse%1:05:00::")
    with pytest.raises(ResourceError, match="wn download"):
        mouse.to_wn()
    wn.add(lmf, progress_handler=None)
    assert mouse.to_wn().id == mouse.to_wn("oewn:2024").id == "oewn-mouse__1.05.00.."
    with pytest.raises(NotFoundError, match="no sense with the key"):
        wordnet().sense("mouse%1:06:00::").to_wn()
    with pytest.raises(NotFoundError, match="no sense key"):
        wordnet(spanish).senses("perro")[0].to_wn()
