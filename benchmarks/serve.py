"""Loads `polyseme serve` with concurrent clients, and times single requests beside the library.

Each client sends a sentence of a CoNLL-U file, waits for its answer, and sends the next. The
clients share the cores with the server, so they are bare sockets in one thread.
"""

import argparse
import json
import re
import selectors
import socket
import statistics
import subprocess
import sys
import time
from collections import deque
from contextlib import contextmanager
from itertools import cycle
from random import Random

import psutil
from common import row

from polyseme import Passage, Tagger, wordnet
from polyseme.corpora.conllu import read_conllu
from polyseme.corpora.writers import render
from polyseme.knowledge.descriptions import describe_match, describe_query

SENTENCE = "She sat on the bank and watched the boats."
DEFINITIONS = ["a business that lends money", "the land beside a river"]
MEMORY_SAMPLES = 6
OWN = psutil.Process()


@contextmanager
def serving(model, threads):
    """The server's process and port."""
    command = [sys.executable, "-m", "polyseme", "serve", "--port", "0", "--model", model]
    command += ["--threads", str(threads)] if threads else []
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            said = server.stderr.readline()
            port = re.search(r"http://127\.0\.0\.1:(\d+)", said) or sys.exit(said)
            yield psutil.Process(server.pid), int(port[1])
        finally:
            server.terminate()
            print(server.stderr.read(), end="", file=sys.stderr)


def request(path, fields=None):
    body = b"" if fields is None else json.dumps(fields).encode()
    head = f"{'POST' if body else 'GET'} /api/{path} HTTP/1.1\r\nHost: localhost\r\n"
    return (
        f"{head}Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n".encode()
        + body
    )


class Client:
    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port))

    def send(self, request):
        self.received, self.size, self.sent = bytearray(), None, time.perf_counter()
        self.socket.sendall(request)

    def read(self):
        """The status and the body, once they have all come."""
        self.received += self.socket.recv(1 << 16) or sys.exit("the server closed a connection")
        head = self.received.find(b"\r\n\r\n") + 4
        if self.size is None and head >= 4:
            self.size = head + int(re.search(rb"(?i)content-length: (\d+)", self.received)[1])
        if len(self.received) == self.size:
            return int(self.received[9:12]), self.received[head:]
        return None

    def ask(self, request):
        self.send(request)
        while not (answer := self.read()):
            pass
        return answer[1] if answer[0] == 200 else sys.exit(answer)


def load(server, port, exchanges, clients, seconds):
    """Each request's wait, how many answers were not the expected ones, and memory over time."""
    exchanges, selector = cycle(exchanges), selectors.DefaultSelector()
    waits, errors, memory = [], 0, []

    def send(client):
        question, client.expected = next(exchanges)
        client.send(question)

    for client in [Client(port) for _ in range(clients)]:
        selector.register(client.socket, selectors.EVENT_READ, client)
        send(client)
    start = time.perf_counter()
    while selector.get_map():
        for key, _ in selector.select():
            if answer := key.data.read():
                now = time.perf_counter()
                waits.append(now - key.data.sent)
                errors += answer != (200, key.data.expected)
                if now - start >= seconds * len(memory) / MEMORY_SAMPLES:
                    memory.append(round(server.memory_info().rss / 1e6))
                if now - start < seconds:
                    send(key.data)
                else:
                    selector.unregister(key.fileobj).fileobj.close()
    return waits, errors, memory


def timed(task, process=OWN):
    """The task's result, its seconds, and the process's CPU seconds."""
    cpu, start = sum(process.cpu_times()[:2]), time.perf_counter()
    return task(), time.perf_counter() - start, sum(process.cpu_times()[:2]) - cpu


def write(documents):
    deque(render(documents, "jsonl"), 0)


def throughput(tagger, server, port, lines, options):
    answers = "".join(render(tagger.pipe(lines), "jsonl")).encode().splitlines(keepends=True)
    questions = [request("tag", {"id": n, "text": line.text}) for n, line in enumerate(lines)]
    exchanges = list(zip(questions, answers, strict=True))
    Client(port).ask(request("tag/batch", {"texts": [line.text for line in lines]}))  # To warm up.

    def library():
        return timed(lambda: write(tagger.pipe(lines)))[1:]

    passes = [library() for _ in range(options.passes)]
    generator = time.process_time()
    run = timed(lambda: load(server, port, exchanges, options.clients, options.seconds), server)
    (waits, errors, memory), seconds, cpu = run
    generator = time.process_time() - generator
    passes += [library() for _ in range(options.passes)]
    its_seconds, its_cpu = (
        statistics.median(column) / len(lines) for column in zip(*passes, strict=True)
    )

    rate, cuts = len(waits) / seconds, statistics.quantiles(waits, n=100)
    row("", "sentences a second", "CPU ms a sentence")
    row("`Tagger.pipe`", f"{1 / its_seconds:,.0f}", f"{its_cpu * 1e3:.2f}")
    row(f"{options.clients} clients", f"{rate:,.0f}", f"{cpu / len(waits) * 1e3:.2f}")
    print(f"Share of the library's throughput: {rate * its_seconds:.0%}")
    print(f"{len(waits):,} requests, {errors} answers that failed or were not the library's")
    print(f"Wait: median {cuts[49] * 1e3:.0f} ms, 99th percentile {cuts[98] * 1e3:.0f} ms")
    print(f"The server's memory at even intervals: {', '.join(map(str, memory))} MB")
    print(f"The clients took {generator / len(waits) * 1e3:.2f} CPU ms a request\n")


def single_requests(tagger, port, lines):
    texts, lexicon, client = [line.text for line in lines], wordnet(), Client(port)
    long = "\n".join(texts)
    choice = {"text": SENTENCE, "start": 15, "end": 19, "definitions": DEFINITIONS}
    cases = {
        "A sentence": (request("tag", {"text": SENTENCE}), lambda: write([tagger.tag(SENTENCE)])),
        f"A text of {len(long):,} characters": (
            request("tag", {"text": long}),
            lambda: write([tagger.tag(long)]),
        ),
        f"A batch of {len(texts):,} sentences": (
            request("tag/batch", {"texts": texts}),
            lambda: write(tagger.pipe(texts)),
        ),
        "`choose`": (
            request("choose", choice),
            lambda: tagger.choose(SENTENCE, (15, 19), DEFINITIONS),
        ),
        "`lookup`": (
            request("lookup?query=bank"),
            lambda: json.dumps(describe_query(lexicon, "bank")),
        ),
        "`similarity`": (
            request("similarity?a=dog&b=cat"),
            lambda: json.dumps(describe_match(lexicon, "dog", "cat")),
        ),
    }
    row("one request", "HTTP, ms", "Python, ms")
    for name, (question, call) in cases.items():
        tasks = lambda question=question: client.ask(question), call
        repeats = 51 if len(question) < 1_000 else 3
        medians = (statistics.median(timed(task)[1] for _ in range(repeats)) for task in tasks)
        row(name, *(f"{median * 1e3:,.1f}" for median in medians))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--conllu", required=True, help="such as UD English EWT's development set")
    parser.add_argument("--model", default="default")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--sentences", type=int, help="use only this many")
    parser.add_argument("--passes", type=int, default=2, help="the library's, before and after")
    parser.add_argument("--load-only", action="store_true")
    options = parser.parse_args()
    texts = [line for passage in read_conllu(options.conllu) for line in passage.text.split("\n")]
    Random(0).shuffle(texts)
    lines = [Passage(text, number) for number, text in enumerate(texts[: options.sentences])]
    tagger = Tagger(model=options.model, threads=options.threads)
    with serving(options.model, options.threads) as (server, port):
        throughput(tagger, server, port, lines, options)
        if not options.load_only:
            single_requests(tagger, port, lines)


if __name__ == "__main__":
    main()
