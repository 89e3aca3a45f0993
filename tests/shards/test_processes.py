"""Real processes: local workers, and a Dask scheduler with two workers on loopback."""

import json
import os
import resource
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import distributed
import numpy as np
import psutil
import pytest

from polyseme import ResourceError, Tagger
from polyseme.integrations import dask_cluster
from polyseme.knowledge.statistics import ConceptStatistics
from polyseme.tagger.shards import tag_corpus

COMMAND = [sys.executable, "-m", "polyseme"]
TAG = ["tag", "-i", "corpus/*", "--shard-size", "1000"]


@contextmanager
def started(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        self.file = folder / "scheduler.json"

    def start(self, role, *options):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *options]
        command += ["--host", "127.0.0.1", "--scheduler-file", self.file]
        command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        self.processes.append(subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL))

    def add_worker(self):
        self.start("worker", "--nthreads", "1", "--no-nanny", "--local-directory", self.folder)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, until):
    cluster = Cluster(tmp_path_factory.mktemp("cluster"))
    try:
        cluster.start("scheduler", "--port", "0")
        cluster.add_worker(), cluster.add_worker()
        until(lambda: cluster.file.exists() and cluster.file.read_text().endswith("}"))
        cluster.address = json.loads(cluster.file.read_text())["address"]
        with distributed.Client(cluster.address, set_as_default=False) as cluster.client:
            cluster.client.wait_for_workers(2, 180)
            yield cluster
    finally:
        for process in cluster.processes:
            process.kill()
            process.wait()


@pytest.fixture
def plain(corpus, run):
    corpus(1, 300)
    return run("tag", "-i", "corpus/*", "-f", "jsonl").out


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_local_workers_end_with_the_run(plain, run, joined, stamps, until, stop):
    def listen():  # A test run in the background would pass on its deafness to Ctrl-C.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    command = *COMMAND, *TAG, "-o", "out", "--threads", "2"
    with started(*command, start_new_session=True, preexec_fn=listen) as process:
        until(stamps)
        children = psutil.Process(process.pid).children()
        (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
        errors = process.communicate()[1]  # Its end comes only when every worker has gone.
    assert len(children) >= 2
    assert stop == signal.SIGKILL or (process.returncode, errors) == (130, "")
    finished = stamps()
    assert run(*TAG, "-o", "out", "--threads", 1).status == 0
    assert joined() == plain
    assert finished < stamps()


def test_a_limit_on_file_size(corpus, run, save, joined):
    save(corpus(2) / "3.txt", "The violin. " * 1000)

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    with started(*COMMAND, *TAG, "-o", "out", "--threads", "1", preexec_fn=limit) as process:
        assert process.communicate()[1] == "polyseme: cannot write out: File too large\n"
    assert joined() == run("tag", "-i", "corpus/*.jsonl", "-f", "jsonl").out
    assert (process.returncode, list(Path("out").glob(".polyseme-*"))) == (2, [])


def test_statistics_on_a_cluster(cluster, corpus, run):
    corpus()
    files = [x for number in range(3) for x in ("-i", f"corpus/{number}.jsonl")]
    run("statistics", *files, "-o", "local")
    arguments = "statistics", *TAG[1:], "-o", "spread", "--scheduler", cluster.address
    assert run(*arguments).status == 0
    assert "(0 already" not in run(*arguments).err
    local, spread = map(ConceptStatistics.load, ["local", "spread"])
    assert local.documents == spread.documents == 90
    assert np.array_equal(
        [local.uses, local.document_counts], [spread.uses, spread.document_counts]
    )
    assert all((local.pairs[name] != spread.pairs[name]).nnz == 0 for name in local.pairs)


def test_induction_on_a_cluster(cluster, corpus, run):
    corpus(1)
    arguments = "induce", "bank", "star", "crane", "-i", "corpus/*", "-f", "jsonl"
    for options in ("--save", "senses"), ("--load", "senses"):
        spread = run(*arguments, *options, "--scheduler", cluster.address)
        assert spread == run(*arguments, *options)
        assert '"word":"crane"' in spread.out


def test_a_worker_without_the_same_files(cluster, corpus, run):
    corpus(1)
    run("statistics", "The violin played.", "-o", "counts")
    workers = dask_cluster.DaskWorkers(cluster.client)
    with pytest.raises(ResourceError, match="on a worker: counts holds no"):
        tag_corpus("corpus", "out", Tagger("compact,statistics=counts"), workers=workers)


def test_a_killed_client_then_a_killed_worker(cluster, plain, run, joined, manifest, stamps, until):
    arguments = *TAG, "--scheduler", cluster.address, "-o", "out"
    with started(*COMMAND, *arguments):
        until(stamps)
    finished = stamps()
    assert not manifest()["complete"]

    def loaded():
        from polyseme.encoder import model

        return [id(each) for _, each in model._loaded.values()]

    models, victim = cluster.client.run(loaded), cluster.processes[-1]
    workers = dask_cluster.DaskWorkers(cluster.address)

    def kill_once_a_shard_is_new(_):
        if len(stamps()) > len(finished) + 1:
            victim.kill()

    tag_corpus(
        "corpus/*", "out", shard_size=1000, workers=workers, progress=kill_once_a_shard_is_new
    )
    assert victim.wait(60) == -signal.SIGKILL
    assert finished < stamps()
    run(*TAG, "-o", "local", "--threads", 1)
    assert joined() == plain
    assert manifest() == manifest("local")
    ((survivor, kept),) = cluster.client.run(loaded).items()
    assert len(kept) == 1
    assert models[survivor] in (kept, [])


def test_no_scheduler(corpus, refusal, monkeypatch):
    corpus(1, 1)
    monkeypatch.setattr(dask_cluster, "_CONNECTING_SECONDS", 0.2)
    assert "unknown address scheme" in refusal(*TAG, "-o", "out", "--scheduler", "nonesuch://")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        assert "cannot reach a scheduler" in refusal(*TAG, "-o", "out", "--scheduler", address)
