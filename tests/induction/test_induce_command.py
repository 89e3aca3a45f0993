"""``polyseme induce``"""

import json

import pytest


@pytest.fixture
def corpus(save, sentences):
    lines = ["Nothing here.", "A tablet hid a cloud.", *sentences["tablet"], *sentences["cloud"]]
    return save("corpus.txt", "\n".join(lines))


def records(out):
    return [json.loads(line) for line in out.splitlines()]


@pytest.mark.parametrize("method", ["contextual", "hdp"])
def test_several_words_give_what_each_gives_alone(run, corpus, method):
    options = "--lines", "-f", "jsonl", "--method", method
    out = run("induce", "cloud", "tablet", *options, "--threads", 2, stdin=corpus.read_bytes()).out
    together = records(out)
    assert [record["id"] for record in together] == list(range(1, 35))
    assert together[0]["uses"] == []
    spans = [(use["word"], use["start"], use["end"]) for use in together[1]["uses"]]
    assert spans == [("tablet", 2, 8), ("cloud", 15, 20)]
    alone = records(run("induce", "cloud", "-i", corpus, *options, "--threads", 1).out)
    assert alone[18:] == together[18:]
    for use in (use for record in together for use in record["uses"]):
        assert use["weights"][use["sense"]] == max(use["weights"])
        assert sum(use["weights"]) == pytest.approx(1, abs=1e-4)


def test_the_summary_and_assigning_later(run, corpus, tmp_path):
    saved = tmp_path / "senses.npz"
    out = run("induce", "tablet", "cloud", "-i", corpus, "--lines", "--save", saved).out
    assert "tablet: 2 senses in 17 uses, by contextual" in out
    assert "possibly new" in out
    later = run("induce", "tablet", "--load", saved, stdin=b"Swallow the tablets whole.").out
    [chosen] = [block for block in later.split("\n\n") if "100% (1 use)" in block]
    assert "medicine" in chosen
    assert "Swallow the [tablets] whole." in chosen
    assert "in 0 uses" in run("induce", "cloud", "--load", saved, stdin=b"None.").out


@pytest.mark.parametrize("options", [[], ["--method", "lda", "--senses", 1]])
def test_the_page_maps_each_use_and_keeps_text_as_text(run, sentences, tmp_path, options):
    text = "\n".join(line.replace(" ", " <script> ", 1) for line in sentences["cloud"])
    run("induce", "cloud", "--lines", "-o", tmp_path / "a.html", *options, stdin=text.encode())
    page = (tmp_path / "a.html").read_text()
    assert page.count("<circle") == 16
    assert "&lt;script&gt;" in page
    assert "<script" not in page
    assert '="nan"' not in page


def test_a_rare_word_does_not_stop_the_others(run, corpus):
    status, out, err = run("induce", "zebra", "cloud", "-i", corpus, "--lines")
    assert (status, out[:6]) == (0, "cloud:")
    assert "'zebra' does not occur" in err


def test_refusals(refusal, corpus):
    assert "'zebra' does not occur" in refusal("induce", "zebra", "-i", corpus)
    assert "too few uses of 'doctor'" in refusal("induce", "doctor", "-i", corpus)
    assert "another name" in refusal("induce", "cloud", "-i", corpus, "--save", corpus)
    assert "damaged" in refusal("induce", "cloud", "-i", corpus, "--load", corpus)
    assert "--load takes no" in refusal("induce", "cloud", "--load", "x", "--method", "lda")
