import zipfile

import pytest

from polyseme.corpora.examples import Example


def example_of(marked, label, **more):
    """From a text with its word in square brackets."""
    start, end = marked.index("["), marked.index("]") - 1
    return Example(marked.replace("[", "").replace("]", ""), start, end, label, **more)


@pytest.fixture
def example():
    return example_of


@pytest.fixture
def pythons():
    return [
        example_of("The [python] swallowed a rat.", "snake"),
        example_of("Two [pythons] coiled in the grass.", "snake"),
        example_of("A [python] hunts rats in the jungle.", "snake"),
        example_of("I write code in [Python].", "language"),
        example_of("The [Python] compiler has a bug in its code.", "language"),
    ]


@pytest.fixture
def tiny_semcor(tmp_path, monkeypatch):
    """A SemCor in which a bank near a zebra is money's, and one near a piano is a river's."""

    def sentence(other, tail):
        bank = f'<wf pos="NN" lemma="bank" wnsn="1" lexsn="{tail}">bank</wf>'
        return f'<s><wf pos="DT">The</wf><wf pos="NN">{other}</wf>{bank}<punc>.</punc></s>'

    archive = tmp_path / "data/nltk_data/corpora/semcor.zip"
    archive.parent.mkdir(parents=True)
    with zipfile.ZipFile(archive, "w") as files:
        for number, use in enumerate([("zebra", "1:14:00::"), ("piano", "1:17:01::")] * 4):
            markup = f"<contextfile>{sentence(*use)}</contextfile>"
            files.writestr(f"semcor/brown1/tagfiles/br-a{number}.xml", markup)
    monkeypatch.setenv("POLYSEME_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("POLYSEME_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"
