import json

import pytest

LINES = b"The kettle boiled.\nI like lions.\nPrices rose sharply.\nCosts soared.\n"


def test_json_lines(run):
    status, out, _ = run("figurative", "--lines", "-f", "jsonl", stdin=LINES)
    first, second, *_ = rows = list(map(json.loads, out.splitlines()))
    assert (status, len(rows), list(first), second["figures"]) == (
        0,
        4,
        ["id", "text", "figures"],
        [],
    )
    expected = {"start": 4, "end": 10, "kind": "metonymy", "pattern": "container-for-contents"}
    assert expected.items() <= first["figures"][0].items()
    assert 0.5 <= first["figures"][0]["confidence"] <= 1


def test_the_table_gives_the_reading_and_the_reason(run):
    out = run("figurative", "The kettle boiled.").out
    assert "reading: the water in the kettle" in out
    assert 'why: "boil" prefers' in out


def test_summary(run):
    out = run("figurative", "--lines", "--summary", "-f", "jsonl", stdin=LINES).out
    expected = {"mapping": "more as up", "target": "more", "source": "up", "count": 2}
    assert json.loads(out) == expected | {"examples": ["rose", "soared"]}
    assert "more as up  2" in run("figurative", "--lines", "--summary", stdin=LINES).out


def test_a_page(run, tmp_path):
    assert run("figurative", "She was a lion.", "-o", tmp_path / "page.html").status == 0
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert page.count('<span class="figure metaphor">') == 1
    assert "rūpaka" in page


def test_input_with_its_own_parse(run, save):
    rows = (
        "1 The the DET _ _ 2 det",
        "2 kettle kettle NOUN _ _ 3 nsubj",
        "3 boiled boil VERB _ _ 0 root",
    )
    path = save("kettle.conllu", "".join(f"{row} _ _\n" for row in rows).replace(" ", "\t") + "\n")
    (figure,) = json.loads(run("figurative", "-i", path, "-f", "jsonl").out)["figures"]
    assert (figure["text"], figure["tenor"]) == ("kettle", "water")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--kind", "irony"], "irony"),
        (["--summary", "-f", "html"], "--summary"),
        (["--heads", "missing.npz"], "missing.npz"),
        (["--heads", __file__], "damaged"),
    ],
)
def test_bad_input(refusal, arguments, cause):
    assert cause in refusal("figurative", "The kettle boiled.", *arguments)
