"""``polyseme serve``"""

import re
import signal
import socket
import subprocess
import sys

import httpx
import pytest


def test_it_serves_until_interrupted(save, monkeypatch):
    monkeypatch.setenv("POLYSEME_TOKEN", "correct-horse-battery-staple")
    terms = save("terms.csv", "term,definition\nzorble,to tidy up a build\n")
    command = [sys.executable, "-m", "polyseme", "serve", "--port", "0", "--glossary", terms]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                assert client.get("/api/server").status_code == 401
                client.headers["Authorization"] = "Bearer correct-horse-battery-staple"
                answer = client.post("/api/tag", json={"text": "zorble", "alternatives": True})
            assert answer.json()["words"][0]["definition"] == "to tidy up a build"
        finally:
            server.send_signal(signal.SIGINT)
        assert server.stderr.read() == ""
    assert server.returncode == 130


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--token", "short"], "16 or more"),
        (["--allow-host", "https://senses.test"], "no host name"),
        (["--method", "guess"], "no method 'guess'"),
        (["--method", "random", "--method", "random"], "two methods"),
        (["--method", "svm"], "semcor"),
    ],
)
def test_wrong_options_stop_it_at_the_start(refusal, options, cause):
    assert cause in refusal("serve", "--port", "0", *options)


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "0"])
def test_it_opens_no_outside_port_without_a_token(refusal, monkeypatch, host):
    monkeypatch.delenv("POLYSEME_TOKEN", raising=False)
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("it listened"))
    assert "set a token" in refusal("serve", "--host", host)


def test_a_port_in_use_is_named(refusal, client):
    port = client.base_url.port
    assert f"cannot listen on port {port}" in refusal("serve", "--port", port)
