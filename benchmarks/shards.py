"""Times sharded tagging on a Dask cluster on loopback, and measures its memory on local cores.

The corpus is Wikipedia articles (`polyseme data fetch wikipedia`), one a line in a single file. A
word is what lies between spaces. It needs a Unix.
"""

import argparse
import json
import resource
import shutil
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from common import row
from distributed import Client, LocalCluster
from speed import POLYSEME, articles

BILLION = 10**9


def corpus(folder, characters):
    texts = list(articles(characters))
    path = folder / f"{characters}.txt"
    path.write_text("\n".join(texts), encoding="utf-8")
    return path, sum(len(text.split()) for text in texts)


def command(source, *options):
    shutil.rmtree(source.parent / "out", ignore_errors=True)
    return [*POLYSEME, "-i", source, "--lines", "-o", f"{source.parent}/out/", *options]


def stored_bytes(folder):
    manifest = json.loads((folder / "out" / "_manifest.json").read_bytes())
    return sum(shard["bytes"] for shard in manifest["shards"])


def on_cluster(client, source):
    """Seconds for the whole command, then its own CPU seconds, then those of the workers."""

    def clocks():
        workers = sum(client.run(time.process_time).values())
        return time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), workers

    before = clocks()
    run = command(source, "--scheduler", client.scheduler.address)
    subprocess.run(run, check=True, stderr=subprocess.DEVNULL)
    return [end - start for start, end in zip(before, clocks(), strict=True)]


def scaling(folder, characters):
    """Returns the words a second of one of two workers."""
    (source, words), (warming, warming_words) = corpus(folder, characters), corpus(folder, 100_000)
    row("one-thread workers", "words", "words a second", "times one", "words a worker's CPU-second")
    quiet = {"dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with (
        LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", **quiet) as cluster,
        Client(cluster) as client,
    ):
        rates = []
        for count in 1, 2:
            cluster.scale(count)
            client.wait_for_workers(count)
            _, starting, _ = on_cluster(client, warming)
            seconds, own, workers = on_cluster(client, source)
            rates.append(words / seconds)
            ratio = f"{rates[-1] / rates[0]:.2f}"
            row(count, f"{words:,}", f"{rates[-1]:,.0f}", ratio, f"{words / workers:,.0f}")
    fed = (words - warming_words) / max(own - starting, 0.01)
    print(f"The command itself reads and stores {fed:,.0f} words a CPU-second.")
    return rates[-1] / 2


def peak_memory(arguments):
    """The most that the command and its workers hold together, counting shared pages once."""
    peak = 0
    with psutil.Popen(arguments, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                held = (each.memory_full_info() for each in [process, *process.children()])
                peak = max(peak, sum(getattr(each, "pss", each.uss) for each in held))
            time.sleep(0.25)
    assert process.returncode == 0
    return peak


def memory(folder, characters):
    """Returns the bytes a word of JSON Lines and of Parquet."""
    row("two local workers, words", "peak MB")
    for size in characters, characters // 10:
        source, words = corpus(folder, size)
        row(f"{words:,}", round(peak_memory(command(source, "--threads", "2")) / 1e6))
    json_lines = stored_bytes(folder) / words
    subprocess.run(command(source, "-f", "parquet", "--shard-size", "2000000"), check=True)
    return json_lines, stored_bytes(folder) / words


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--characters", type=int, default=1_200_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        rate = scaling(Path(folder), options.characters)
        json_lines, parquet = memory(Path(folder), 2 * options.characters)
    hours = BILLION / rate / 3600
    print(
        f"A billion words at {rate:,.0f} a second a core: {hours:.0f} core-hours, "
        f"{hours * 60 / 64:.0f} minutes on 64 cores, ${hours * 0.05:.2f} at $0.05 a core-hour; "
        f"{json_lines:.0f} GB of JSON Lines or {parquet:.0f} GB of Parquet."
    )


if __name__ == "__main__":
    main()
