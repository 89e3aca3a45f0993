"""Fixtures for the whole suite."""

import io
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from polyseme.cli import main

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(scope="session", autouse=True)
def isolated_environment(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    """Keep tests away from the user's own cache and data."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("POLYSEME_CACHE", str(tmp_path_factory.mktemp("cache")))
        for variable in "POLYSEME_DATA", "NLTK_DATA", "POLYSEME_CONCEPTNET":
            patch.delenv(variable, raising=False)
        yield


@pytest.fixture(scope="session")
def shared() -> Path:
    """The folder of corpora beside the checkout, which cannot be redistributed with it."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the corpora in ../shared")
    return folder


@pytest.fixture
def save(tmp_path: Path) -> Callable[[str, str | bytes], Path]:
    """Write a file of that name and content, exactly as given."""

    def write(name: str, content: str | bytes) -> Path:
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def run(capsys, monkeypatch) -> Callable[..., Outcome]:
    """Run the command in this process."""

    def invoke(*arguments: object, stdin: bytes = b"") -> Outcome:
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return invoke


@pytest.fixture
def refusal(run) -> Callable[..., str]:
    """Run a command that must fail with status 2 and one line, and return the line."""

    def invoke(*arguments: object, stdin: bytes = b"") -> str:
        status, _, message = run(*arguments, stdin=stdin)
        assert status == 2
        assert message.count("\n") == 1
        return message

    return invoke


@pytest.fixture
def unified_xml(save) -> Path:
    """A test set whose first senses are right, right, wrong and unanswerable."""
    save(
        "tiny.gold.key.txt",
        "a.d000.s000.t000 dog%1:05:00::\n"
        "a.d000.s000.t001 red_tape%1:04:00::\n"
        "semeval2007.d000.s000.t000 bank%1:14:00:: bank%1:06:00::\n"
        "semeval2007.d000.s000.t001 close%2:41:00::\n",
    )
    return save(
        "tiny.data.xml",
        """<?xml version="1.0" encoding="UTF-8"?>
<corpus lang="en">
<text id="a.d000">
<sentence id="a.d000.s000">
<instance id="a.d000.s000.t000" lemma="dog" pos="NOUN">Dogs</instance>
<wf lemma="hate" pos="VERB">hate</wf>
<instance id="a.d000.s000.t001" lemma="red_tape" pos="NOUN">red_tape</instance>
<wf lemma="." pos=".">.</wf>
</sentence>
<sentence id="a.d000.s001"><wf lemma="why" pos="ADV">Why</wf><wf pos=".">?</wf></sentence>
</text>
<text id="semeval2007.d000">
<sentence id="semeval2007.d000.s000">
<wf lemma="the" pos="DET">The</wf>
<instance id="semeval2007.d000.s000.t000" lemma="bank" pos="NOUN">bank</instance>
<instance id="semeval2007.d000.s000.t001" lemma="zorble" pos="VERB">zorbled</instance>
</sentence>
</text>
</corpus>
""",
    )


@pytest.fixture
def conllu_file(save) -> Path:
    """Two documents, with a multiword range, an empty node and a sentence that has no text."""
    content = """# newdoc id = first
# text = Dogs  don't bark.
1|Dogs|dog|NOUN|NNS|_|4|nsubj|_|_
2-3|don't|_|_|_|_|_|_|_|_
2|do|do|AUX|VBP|_|4|aux|_|_
3|n't|not|PART|RB|_|4|advmod|_|_
4|bark|bark|VERB|VB|_|0|root|_|SpaceAfter=No
4.1|bite|bite|VERB|VB|_|_|_|4:conj|_
5|.|.|PUNCT|.|_|4|punct|_|_

# newdoc id = second
1|Paris|Paris|PROPN|NNP|_|2|nsubj|_|_
2|sleeps|_|_|_|_|0|root|_|SpaceAfter=No
3|!|!|PUNCT|.|_|2|punct|_|_

"""
    return save("tiny.conllu", content.replace("|", "\t"))
