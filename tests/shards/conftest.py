import json
import random
import time

import pytest

NOUNS = ["bank", "violin", "river", "match", "plant", "café", "crane", "bass", "star", "spring"]
VERBS = ["watched", "called", "found", "played", "left"]


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    """Write ``corpus/0.jsonl`` and so on in the working folder. The documents have no ids."""
    monkeypatch.chdir(tmp_path)

    def write(files=3, lines=30):
        draw = random.Random(0).choice
        (tmp_path / "corpus").mkdir()
        for number in range(files):
            texts = (
                f"The {draw(NOUNS)} {draw(VERBS)} a {draw(NOUNS)} near the {draw(NOUNS)}."
                for _ in range(lines)
            )
            content = "".join(json.dumps({"text": text}) + "\n" for text in texts)
            (tmp_path / "corpus" / f"{number}.jsonl").write_text(content)
        return tmp_path / "corpus"

    return write


@pytest.fixture
def joined(tmp_path):
    """What ``cat FOLDER/*.jsonl`` gives."""
    return lambda folder="out": "".join(
        path.read_text() for path in sorted((tmp_path / folder).glob("*.jsonl"))
    )


@pytest.fixture
def manifest(tmp_path):
    return lambda folder="out": json.loads((tmp_path / folder / "_manifest.json").read_text())


@pytest.fixture
def stamps(tmp_path):
    """What tells a shard's file from one that was written again, even if it was renamed."""
    return lambda folder="out": {
        (path.stat().st_ino, path.stat().st_mtime_ns) for path in (tmp_path / folder).glob("part-*")
    }


@pytest.fixture(scope="session")
def until():
    def wait(condition):
        deadline = time.monotonic() + 180
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    return wait
