import gzip
import hashlib
import io
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from polyseme.errors import ResourceError
from polyseme.resources.catalog import RemoteFile, Resource, download_dir, stored_at
from polyseme.resources.fetch import fetch


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def archive(members: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        for name, content in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            tar.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


SERVED = {
    "/plain": b"some text",
    "/cut-short": b"some text",
    "/repository": archive({"repo-abc/README": b"other", "repo-abc/data/texts/a.txt": b"A"}),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        if self.path not in SERVED:
            self.send_error(404)
            return
        self.send_response(200)
        promised = len(SERVED[self.path]) + (self.path == "/cut-short")
        self.send_header("Content-Length", str(promised))
        self.end_headers()
        self.wfile.write(SERVED[self.path])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("POLYSEME_CACHE", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.requests = []
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.shutdown()


def resource(server, route: str, checksum: str, **how) -> Resource:
    file = RemoteFile("toy/file", f"http://127.0.0.1:{server.server_port}{route}", checksum, **how)
    return Resource("toy", "A toy", "none", 0.1, "checksum", {"toy": "toy"}, (file,))


def test_concurrent_fetches_download_once(server):
    toy = resource(server, "/plain", sha256(b"some text"))
    assert stored_at(toy) is None
    with ThreadPoolExecutor(4) as pool:
        fetched = list(pool.map(fetch, [toy] * 4))
    assert fetched == [[stored_at(toy)]] * 4
    assert fetched[0][0].read_bytes() == b"some text"
    assert server.requests == ["/plain"]


def test_file_is_checked_before_it_is_compressed(server):
    (path,) = fetch(resource(server, "/plain", sha256(b"some text"), compress=True))
    assert gzip.decompress(path.read_bytes()) == b"some text"


def test_archive_is_checked_by_the_contents_of_its_subtree(server):
    listing = f"{sha256(b'A')}  texts/a.txt\n".encode()
    (path,) = fetch(resource(server, "/repository", sha256(listing), subtree="data/texts"))
    with tarfile.open(path) as stored:
        assert stored.getnames() == ["texts/a.txt"]


@pytest.mark.parametrize(
    ("route", "how", "cause"),
    [
        ("/plain", {}, "checksum"),
        ("/repository", {"subtree": "data/texts"}, "checksum"),
        ("/plain", {"subtree": "data"}, "not a whole archive"),
        ("/missing", {}, "404"),
        ("/cut-short", {}, "cannot download"),
    ],
)
def test_failed_download_leaves_nothing(server, route, how, cause):
    with pytest.raises(ResourceError, match=cause):
        fetch(resource(server, route, "0" * 64, **how))
    assert list((download_dir() / "toy").iterdir()) == []


def test_command_fetches_and_lists(server, run, monkeypatch):
    toy = resource(server, "/plain", sha256(b"some text"))
    for module in ("polyseme.resources.catalog", "polyseme.cli.data"):
        monkeypatch.setattr(f"{module}.resources", lambda: (toy,))
    assert "polyseme data fetch toy" in run("data", "list").out
    path = run("data", "fetch", "TOY").out
    assert path == f"{stored_at(toy)}\n"
    assert path in run("data", "list").out
