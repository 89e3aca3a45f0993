import pytest

from polyseme.figurative import find_figures


@pytest.fixture
def figure_at():
    """The figure that covers exactly these words of a text."""

    def find(text, words):
        figures = {figure.text: figure for figure in find_figures(text).figures}
        assert words in figures
        return figures[words]

    return find
