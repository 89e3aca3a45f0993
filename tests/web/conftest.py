"""Real servers on loopback, in threads of this process."""

import threading
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from polyseme import Tagger
from polyseme.web import Settings, create_app
from polyseme.web.listening import listen, server_for, url_of


@contextmanager
def running(tagger=None, methods=(), **options):
    settings = Settings(**options)
    server = server_for(create_app(tagger or Tagger(threads=2), methods, settings), settings)
    with listen("127.0.0.1", 0, settings) as listener:
        url = url_of(listener)
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
                client.get("/api/health").raise_for_status()
                yield client
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def client():
    """Talks to a server with the default settings."""
    with running() as client:
        yield client


@pytest.fixture
def start():
    """Start a server from a tagger, more methods and settings, and return its client."""
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(running(*arguments, **options))
