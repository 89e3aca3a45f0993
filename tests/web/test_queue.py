"""Requests share the tagger, and none can fail or hold up another."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import httpx
import pytest

from polyseme import Passage, Tagger
from polyseme.corpora.writers import render
from polyseme.methods.baselines import FirstSense

LONG = " " * 30_000


@dataclass(frozen=True, kw_only=True)
class Gated(FirstSense):
    """Stops at a text that begins with "wait" until the gate opens, and fails at "poison"."""

    gate: threading.Event = field(default_factory=threading.Event, repr=False)
    seen: list = field(default_factory=list, repr=False)

    def score(self, context):
        self.seen.append(opening := context.passage.text[:6])
        if opening.startswith("wait"):
            assert self.gate.wait(60)
        if opening == "poison":
            raise RuntimeError("a secret of the server's")
        return super().score(context)


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Scene:
    """A server with one worker for short texts, and room for four."""

    def __init__(self, start, pool):
        self.method = Gated()
        self.client = start(Tagger(self.method, threads=1), max_queue=4)
        self._pool = pool

    def queued(self):
        return self.client.get("/api/health").json()["queued"]

    def tag(self, text, **options):
        return self.client.post("/api/tag", json={"text": text}, **options)

    def queue(self, text):
        before = self.queued()
        answer = self._pool.submit(self.tag, text)
        until(lambda: self.queued() > before and any("wait" in s for s in self.method.seen))
        return answer


@pytest.fixture
def scene(start):
    with ThreadPoolExecutor(8) as pool:
        scene = Scene(start, pool)
        yield scene
        scene.method.gate.set()


def test_waiting_texts_share_a_pipe_and_each_gets_its_own_answer(scene, monkeypatch):
    piped, pipe = [], Tagger.pipe
    monkeypatch.setattr(
        Tagger, "pipe", lambda t, texts, *a: piped.append(len(texts)) or pipe(t, texts, *a)
    )
    texts = ["wait here", "Dogs bark.", "", "Boats float."]
    answers = [scene.queue(text) for text in texts]
    scene.method.gate.set()
    assert [answer.result().json()["text"] for answer in answers] == texts
    assert piped == [1, 3]


def test_many_clients_each_get_the_librarys_answer(client):
    def ask(text):
        return client.post("/api/tag", json={"text": text, "id": 1}).text

    texts = [f"The bank closed {count} {'old ' * (count % 7)}branches." for count in range(96)]
    with ThreadPoolExecutor(32) as pool:
        answers = list(pool.map(ask, texts))
    assert answers == list(render(Tagger().pipe(Passage(text, 1) for text in texts), "jsonl"))


def test_a_text_that_fails_fails_alone(scene):
    answers = [scene.queue(text) for text in ("wait", "Dogs bark.", "poison", "Boats float.")]
    scene.method.gate.set()
    assert [answer.result().status_code for answer in answers] == [200, 200, 500, 200]
    assert "secret" not in answers[2].result().json()["detail"]


def test_a_full_queue_refuses_at_once_and_recovers(scene):
    answers = [scene.queue("wait") for _ in range(4)]
    refused = scene.tag("Dogs bark.")
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
    scene.method.gate.set()
    assert all(answer.result().status_code == 200 for answer in answers)
    assert scene.tag("Dogs bark.").status_code == 200


def test_long_texts_hold_up_only_each_other(scene):
    answers = [scene.queue("wait" + LONG) for _ in range(4)]
    assert scene.tag(LONG).status_code == 503
    for text in "Dogs bark.", "Dogs bark." + LONG[:5_000]:
        assert scene.tag(text).json()["words"]
    assert scene.client.get("/api/lookup?query=dog").status_code == 200
    assert not any(answer.done() for answer in answers)


def test_work_stops_when_its_client_hangs_up(scene):
    def hang_up(question):
        with pytest.raises(httpx.ReadTimeout):
            scene.client.post("/api/tag/batch", json=question, timeout=httpx.Timeout(60, read=0.5))

    for _ in range(2):
        hang_up({"texts": ["wait", "running" + LONG]})
    hang_up({"texts": ["waiting" + LONG]})
    until(lambda: scene.queued() == 0)
    scene.method.gate.set()
    assert scene.tag("Dogs bark." + LONG).status_code == 200
    assert not {"runnin", "waitin"} & set(scene.method.seen)
