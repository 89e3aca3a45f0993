import json
import os
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from polyseme import Tagger
from polyseme.classify.reader import Reader
from polyseme.classify.store import Store
from polyseme.encoder.folder import find_model

TEXT = "The xylophonist sat on the bank."


def test_a_reading_holds_the_taggers_senses_and_vector(tmp_path, encoded):
    fresh, repeated = Reader(cache=tmp_path).read([TEXT, TEXT])
    (stored,) = Reader(cache=tmp_path).read([TEXT])
    assert encoded == [TEXT]
    words = [(word.start, word.end, word.sense.index) for word in Tagger().tag(TEXT).words]
    for reading in fresh, repeated, stored:
        assert reading.words[["start", "end", "sense"]].tolist() == words
        assert reading.vector == pytest.approx(Tagger().embed([TEXT])[0], abs=1e-6)


def test_another_mapping_or_changed_model_tags_again(tmp_path, encoded):
    model = tmp_path / "model"
    model.mkdir()
    for file in find_model("default").iterdir():
        (model / file.name).symlink_to(file)

    def tagged(**settings):
        encoded.clear()
        Reader(cache=tmp_path, **settings).read([TEXT])
        return bool(encoded)

    assert tagged()
    assert not tagged(model=model)
    assert tagged(mapping="neural,prior=no")
    settings = json.loads((model / "model.json").read_text())
    (model / "model.json").unlink()
    (model / "model.json").write_text(json.dumps(settings | {"temperature": 2}))
    assert tagged(model=model)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_the_default_cache_is_private_and_holds_no_text(tmp_path, monkeypatch):
    monkeypatch.setenv("POLYSEME_CACHE", str(tmp_path))
    Reader(cache=False).read([TEXT])
    assert not list(tmp_path.glob("classify"))
    (reading,) = Reader().read([TEXT])
    (file,) = (tmp_path / "classify").iterdir()
    assert file.stat().st_mode & 0o077 == 0
    assert b"xylophonist" not in file.read_bytes()
    assert reading.words.tobytes()[:16] not in file.read_bytes()


def test_the_oldest_entries_make_room(tmp_path):
    store, noise = Store(tmp_path, "", max_bytes=100_000), random.Random(0).randbytes(2_000)
    for batch in range(30):
        store.put({f"{batch} {number}": noise for number in range(10)})
    assert store.get(["0 0", "29 9"]) == {"29 9": noise}
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) < 150_000


def test_threads_share_it(tmp_path):
    store, texts = Store(tmp_path, ""), [str(number) for number in range(20)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda text: store.put({text: text.encode()}), texts))
    assert store.get(texts) == {text: text.encode() for text in texts}


def test_a_broken_cache_costs_only_time(tmp_path):
    (expected,) = Reader(cache=tmp_path).read([TEXT])
    (file,) = tmp_path.iterdir()
    file.write_bytes(b"not a database" * 100)
    for folder in tmp_path, file / "under a file":
        with pytest.warns(UserWarning, match="not using the cache"):
            (reading,) = Reader(cache=folder).read([TEXT])
        assert reading.to_bytes() == expected.to_bytes()
