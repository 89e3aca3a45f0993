import pytest

from polyseme.lexicon import wordnet


@pytest.fixture(scope="session")
def wn():
    return wordnet()
