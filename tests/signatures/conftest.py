import pytest

from polyseme.signatures import Settings, build

# "bank" itself is in none of these: its senses are learned from their relatives.
SENTENCES = [
    "Willows shade the muddy riverbank beside the stream.",
    "Anglers fish from the riverside where the stream bends.",
    "The credit union lends money to savers beside the market.",
    "A commercial bank pays interest on money that savers lend.",
    "The violinist tuned her violin before the concerto began.",
    "His viola and her cello were tuned for the concerto.",
    "She tuned the zorblet before she began.",
    "The poodle barked at the postman and chewed a bone.",
]


@pytest.fixture(scope="session")
def texts():
    return [" ".join(SENTENCES)] * 6


@pytest.fixture(scope="session")
def bank(texts, tmp_path_factory):
    return build(
        texts, tmp_path_factory.mktemp("bank"), ["bank", "violin", "viola", "poodle"], pos="n"
    )


@pytest.fixture(scope="session")
def nouns(texts, tmp_path_factory):
    return build(texts, tmp_path_factory.mktemp("nouns"), settings=Settings(source="relatives"))
