"""Host names, other sites, the token, and limits on a body."""

import socket

import pytest

TOKEN = "correct-horse-battery-staple"
QUESTION = {"text": "Dogs bark."}


def answer_to(client, request):
    """The answer to a request that is never finished."""
    with socket.create_connection((client.base_url.host, client.base_url.port), 30) as connection:
        connection.sendall(
            b"POST /api/tag HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
            + request
        )
        return int(connection.recv(4096).split()[1])


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:9000", "127.0.0.1:80", "[::1]:8000"])
def test_loopbacks_names_are_accepted(client, host):
    assert client.get("/api/health", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host",
    ["other.test", "localhost.other.test", "127.0.0.1.other.test", "a@localhost", "192.0.2.1", ""],
)
def test_any_other_host_header_is_refused(client, host):
    for path in "/", "/api/health", "/api/lookup?query=dog":
        assert client.get(path, headers={"Host": host}).status_code == 400


def test_a_name_can_be_allowed_as_behind_a_proxy(start):
    client = start(hosts=("Senses.test",))
    for headers in {"Host": "senses.test:443"}, {"Origin": "https://senses.test"}:
        assert client.post("/api/tag", json=QUESTION, headers=headers).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.test"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_sites_page_is_refused(client, headers):
    assert client.post("/api/tag", json=QUESTION, headers=headers).status_code == 403


def test_a_form_is_told_to_send_json(client):
    answer = client.post("/api/tag", data=QUESTION)
    assert answer.status_code == 415
    assert "Content-Type: application/json" in answer.json()["detail"]


def test_a_token_guards_all_the_api_but_health(start):
    client = start(token=TOKEN)
    operations = client.get("/openapi.json").json()["paths"]
    for path, (verb,) in operations.items():
        assert client.request(verb, path).status_code == (200 if path == "/api/health" else 401)
    for wrong in TOKEN, f"Basic {TOKEN}", f"Bearer {TOKEN}x", "Bearer é".encode():
        assert client.get("/api/server", headers={"Authorization": wrong}).status_code == 401
    client.headers["Authorization"] = f"Bearer {TOKEN}"
    assert client.post("/api/tag", json=QUESTION).json()["words"]
    assert client.get("/api/server", headers={"Host": "192.0.2.1:8000"}).status_code == 200
    assert client.get("/api/server", headers={"Host": "other.test"}).status_code == 400


def test_a_large_body_is_refused_before_it_is_sent(client):
    assert answer_to(client, b"Content-Length: 2000001\r\n\r\n") == 413


def test_a_client_that_sends_it_all_learns_the_limit(client):
    answer = client.post("/api/tag", json={"text": "a" * 3_000_000})
    assert answer.status_code == 413
    assert "2,000,000 bytes" in answer.json()["detail"]
    answer = client.post("/api/tag", json={"text": "a" * 200_001, "alternatives": True})
    assert answer.status_code == 413


def test_a_body_without_a_length_or_an_end_is_cut_off(start):
    chunks = b"Transfer-Encoding: chunked\r\n\r\n" + (b"40\r\n" + b" " * 64 + b"\r\n") * 2
    assert answer_to(start(max_body=100), chunks) == 413
    assert answer_to(start(body_seconds=0.05), chunks) == 408


def test_only_the_pages_own_files_are_served(client):
    assert "default-src 'self'" in client.get("/").headers["Content-Security-Policy"]
    assert client.get("/static/page.js").headers["Content-Type"].startswith("text/javascript")
    assert client.get("/static/%2e%2e/app.py").status_code == 404
