import pickle
import shutil
from dataclasses import replace
from html.parser import HTMLParser
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import polyseme
from polyseme.encoder.folder import ADAPTER, find_model
from polyseme.encoder.session import Session
from polyseme.figurative import Figure, FigureFinder, find_figures
from polyseme.figurative.heads import SHIPPED, Heads, fingerprint

TEXT = "The kettle boiled. She fought like a lion. Prices rose sharply."
WORDS = """
the a kettle boiled like as lion she was is 's of out in trouble Washington IBM said kicked bucket
brave foot mountain my leg pulled had , . - " <b> & 😀 \ud800 not I'm parked 42
""".split()  # noqa: SIM905
texts = st.lists(st.sampled_from([*WORDS, "\n\n"]), max_size=14).map(" ".join) | st.text(
    max_size=20
)


class Shown(HTMLParser):
    """The text that a reader sees before pointing at anything, and that of the figures."""

    def __init__(self, page):
        super().__init__()
        self.open, self.text, self.figures, self.cards = [], "", "", ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.open.append(dict(attributes).get("class", tag).split()[0])

    def handle_endtag(self, tag):
        self.open.pop()

    def handle_data(self, data):
        if "kind" in self.open:
            self.cards += data
        elif "polyseme" in self.open and "card" not in self.open:
            self.text += data
            self.figures += data * ("figure" in self.open)


@given(texts, st.sampled_from([0.0, 0.5]))
def test_figures_lie_apart_in_the_text_and_in_its_view(text, least):
    document = FigureFinder(min_confidence=least).find(text)
    for figure in document.figures:
        assert text[figure.start : figure.end] == figure.text != ""
        assert least <= figure.confidence <= 1
        assert figure.why
    assert all(one.end <= other.start for one, other in pairwise(document.figures))
    shown = Shown(document._repr_html_())
    assert (shown.text, shown.open) == (text, [])
    assert shown.figures == "".join(figure.text for figure in document.figures)


def test_the_view_escapes_a_figure_that_cuts_a_word():
    figure = Figure(0, 3, "Red", "simile", "<i>", 1.0, "<script>")
    shown = Shown(replace(find_figures("Red tape"), figures=(figure,))._repr_html_())
    assert (shown.text, shown.figures) == ("Red tape", "Red")
    assert "<script>" in shown.cards


def test_one_pass_gives_the_taggers_words_too(monkeypatch):
    tagged, runs, run = polyseme.tag(TEXT), [], Session.run
    monkeypatch.setattr(Session, "run", lambda self, codes: runs.append(1) or run(self, codes))
    assert FigureFinder(threads=1).find(TEXT).words == tagged.words
    assert runs == [1]


def test_a_long_text_is_read_to_its_end():
    text = "We sat by the river and talked for a while. " * 400 + "She fought like a lion."
    assert find_figures(text).figures[-1].start == text.index("like a lion")


def test_pipe_keeps_the_order_and_survives_pickling():
    finder = pickle.loads(pickle.dumps(FigureFinder(kinds=["simile"])))
    found = [[each.text for each in document.figures] for document in finder.pipe(["", TEXT, "."])]
    assert found == [[], ["like a lion"], []]


def test_spacy_can_find_the_arguments():
    pytest.importorskip("en_core_web_sm")
    figures = FigureFinder(parser="spacy").find(TEXT).figures
    found = {figure.text: figure for figure in figures}
    assert (found["kettle"].tenor, found["rose"].target) == ("water", "more")


@pytest.mark.parametrize(
    "settings",
    [{"kinds": "simile"}, {"kinds": []}, {"min_confidence": 2}, {"parser": "x"}, {"threads": 0}],
)
def test_bad_settings_fail_at_once(settings):
    with pytest.raises(polyseme.InputError, match=next(iter(settings))):
        FigureFinder(**settings)


@pytest.mark.parametrize("model", ["default", "accurate"])
def test_the_shipped_heads_belong_to_the_shipped_encoders(model):
    assert Heads.read(SHIPPED / f"{model}.npz").encoder == fingerprint(find_model(model))


def test_heads_notice_another_encoder(tmp_path):
    with pytest.raises(polyseme.ResourceError, match="another encoder"):
        FigureFinder(heads=SHIPPED / "accurate.npz")
    shutil.copy(find_model("accurate") / "model.json", tmp_path)
    (tmp_path / ADAPTER).write_bytes(b"other weights")
    with pytest.raises(polyseme.NotFoundError, match="figure_heads"):
        FigureFinder(tmp_path)
