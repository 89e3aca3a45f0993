import pytest

from polyseme.corpora import figures as corpora
from polyseme.figurative import FigureFinder


def test_the_readers_match_the_published_counts(shared):
    data = shared / "data"
    for uses, size, figures in (
        (corpora.read_vua(data / corpora.VUA["val"]), 1_724, 464),
        (corpora.read_moh(data / corpora.MOH), 1_639, 410),
        (corpora.read_semeval_names(data / corpora.LOCATIONS.format("train")), 925, 188),
        (corpora.read_common_nouns(data / corpora.COMMON_NOUNS), 1_018, 509),
    ):
        labels = [use.label for use in uses]
        assert (len(labels), len(labels) - labels.count("literal")) == (size, figures)


def test_heads_learn_their_labels_and_can_be_given_as_a_file(tmp_path, monkeypatch):
    pytest.importorskip("torch")
    from polyseme.training import figure_heads

    # The labels are the reverse of the shipped heads', so only training can give them.
    labelled = [
        ("vua", "Prices rose.", "rose", "literal"),
        ("vua", "Smoke rose.", "rose", "metaphor"),
        ("locations", "France agreed.", "France", "literal"),
        ("locations", "We flew to France.", "France", "metonymy"),
        ("pairs", "The kettle boiled.", "kettle", "literal"),
        ("pairs", "The kettle rusted.", "kettle", "container-for-contents"),
    ]
    texts = {
        text: [(source, corpora.Use(text, text.index(word), text.index(word) + len(word), label))]
        for source, text, word, label in labelled
    }
    monkeypatch.setattr(figure_heads, "training_texts", lambda _: texts)
    recipes = dict.fromkeys(figure_heads.RECIPES, figure_heads.HeadRecipe(epochs=30))
    monkeypatch.setattr(figure_heads, "RECIPES", recipes)
    figure_heads.train_heads(tmp_path).write(tmp_path / "heads.npz")
    documents = FigureFinder(heads=tmp_path / "heads.npz").pipe(texts)
    for (*_, word, label), document in zip(labelled, documents, strict=True):
        assert (word in [figure.text for figure in document.figures]) == (label != "literal")
