import json
import zipfile

import pytest

from polyseme.corpora.nltk_text import read_brown, read_reuters
from polyseme.corpora.wikipedia import read_articles

SHORE = "bank%1:17:01::"


@pytest.fixture
def corpus(save, texts):
    return save("corpus.txt", "\r\n\r\n".join(texts).encode("utf-8-sig"))


def test_build_show_and_tag(run, corpus, tmp_path):
    out = tmp_path / "out"
    built = run("signatures", "build", "-i", corpus, "--words", "bank", "violin", "-o", out)
    assert (built.status, built.out) == (0, "")
    assert "too few examples" in built.err
    shore, *_, last = json.loads(
        run("signatures", "show", out, "banks", "--pos", "n", "--json").out
    )
    assert (shore["key"], shore["examples"], shore["terms"][0][0]) == (SHORE, 12, "stream")
    assert shore["terms"] == sorted(shore["terms"], key=lambda pair: -pair[1])
    assert (last["examples"], last["terms"]) == (0, [])
    drawn = run("signatures", "show", out, "bank").out
    assert "█" * 30 in drawn
    assert "too few examples: 0" in drawn
    assert SHORE in run("tag", "a bank by the stream", "--method", out, "-f", "jsonl").out


def test_an_earlier_build_or_a_pipe_is_a_corpus(run, bank, corpus, tmp_path):
    run("signatures", "build", "-i", bank.folder, "--words", "cello", "-o", tmp_path / "a")
    run("signatures", "build", "--words", "cello", "-o", tmp_path / "b", stdin=corpus.read_bytes())
    first, second = (run("signatures", "show", tmp_path / name, "cello").out for name in "ab")
    assert "concerto" in first
    assert first == second


def test_queries(run, bank, nouns):
    scores = json.loads(
        run("signatures", "similarity", bank.folder, "violin", "violin", "--json").out
    )
    assert (scores["cosine"], scores["euclidean"]) == pytest.approx((1, 0))
    groups = json.loads(run("signatures", "cluster", bank.folder, "bank", "--json").out)
    assert groups[0] == [SHORE]
    assert "(no signature)" in run("signatures", "cluster", bank.folder, "bank").out
    assert "bowed_stringed_instrument" in run("signatures", "place", nouns.folder, "zorblet").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "either --words"),
        (["--all-nouns", "--words", "bank"], "either --words"),
        (["--words", "bank", "zorblet"], "no word 'zorblet'"),
        (["--words", "bank", "--weighting", "best"], "t-score"),
        (["--words", "bank", "--filter", "missing.txt"], "cannot read missing.txt"),
        (["--all-nouns", "--pos", "v"], "needs a list of words"),
    ],
)
def test_bad_builds(refusal, corpus, tmp_path, arguments, cause):
    assert cause in refusal("signatures", "build", "-i", corpus, "-o", tmp_path / "out", *arguments)
    assert not (tmp_path / "out").exists()


def test_other_files_are_never_replaced(refusal, corpus, tmp_path):
    assert "exists" in refusal("signatures", "build", "-i", corpus, "--all-nouns", "-o", tmp_path)
    assert corpus.exists()


def test_bad_queries(refusal, bank, nouns, tmp_path):
    assert "holds no signatures" in refusal("signatures", "show", tmp_path, "bank")
    assert "not among the words" in refusal("signatures", "show", bank.folder, "crane")
    assert "no use of" in refusal("signatures", "place", nouns.folder, "quuxle")
    assert "1 to 24 words" in refusal("signatures", "place", nouns.folder, "?")


def test_brown_and_reuters_become_plain_text(tmp_path):
    with zipfile.ZipFile(tmp_path / "both.zip", "w") as archive:
        archive.writestr("brown/README", "No document.")
        archive.writestr("brown/ca01", "\n\n\tThe/at jury/nn met/vbd ./.\n\n\n\t1/2/cd left/vbd\n")
        archive.writestr("reuters/test/1", "OIL &lt;X>\n  It rose\n  today.\n      It fell.\n")
    (brown,), (reuters,) = read_brown(tmp_path / "both.zip"), read_reuters(tmp_path / "both.zip")
    assert (brown.id, brown.text) == ("ca01", "The jury met.\n\n1/2 left")
    assert reuters.text == "OIL <X>\n\nIt rose today.\n\nIt fell."


def test_articles_come_without_their_subjects_or_licence(shared):
    article = next(read_articles(shared / "data/wikispeedia-topics/plaintext_articles.tar.gz"))
    assert article.text.startswith("Áedán mac Gabráin\n\n")
    assert "Related subjects" not in article.text
    assert "GNU Free" not in article.text
