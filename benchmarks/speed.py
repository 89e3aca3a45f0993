"""Times tagging beside pywsd, start-up beside NLTK's Lesk, and measures peak memory.

The long documents are Wikipedia articles (`polyseme data fetch wikipedia`). The short lines are the
sentences of a CoNLL-U file. A word is what lies between spaces. It needs a Unix.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import deque
from pathlib import Path

from common import arguments, ask_peers, row

from polyseme import Tagger
from polyseme.corpora.conllu import read_conllu
from polyseme.corpora.wikipedia import read_training_articles
from polyseme.corpora.writers import render
from polyseme.encoder.folder import find_model
from polyseme.encoder.model import Model
from polyseme.encoder.session import default_threads
from polyseme.resources.catalog import locate

SENTENCE = "She sat on the bank and watched the boats."
NLTK_PROGRAM = f"from nltk.wsd import lesk; print(lesk({SENTENCE.split()}, 'bank'))"
POLYSEME = [sys.executable, "-m", "polyseme", "tag"]
LONG_CHARACTERS = 400_000
# A child's peak memory starts at its parent's, so a small process starts the command.
MEASURE = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def seconds(task):
    start = time.perf_counter()
    task()
    return time.perf_counter() - start


def command_seconds(*command):
    return seconds(lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL))


def articles(characters):
    for paragraphs in read_training_articles(locate("wikipedia")):
        if characters <= 0:
            return
        text = " ".join(paragraphs)[:characters]
        characters -= len(text)
        yield text


def time_model(name, texts, folder):
    """Seconds through Python, through the command, and for the encoder alone."""
    tagger = Tagger(model=name)
    tagger.tag(SENTENCE)
    python = seconds(lambda: deque(render(tagger.pipe(texts), "jsonl"), 0))
    (folder / "lines.txt").write_text("\n".join(texts), encoding="utf-8")
    options = "--model", name, "-i", folder / "lines.txt", "--lines", "-f", "jsonl"
    command = command_seconds(*POLYSEME, *options)
    model = Model(find_model(name))
    windows = (window for text in texts for window in model.piecer.windows(text))
    jobs = [(None, model.piecer.pieces(window.forms).codes) for window in windows]
    return python, command, seconds(lambda: deque(model.session.map(jobs, default_threads()), 0))


def throughput(options, folder):
    lines = [line for passage in read_conllu(options.conllu) for line in passage.text.split("\n")]
    inputs = {"long documents": list(articles(LONG_CHARACTERS)), "short lines": lines}
    theirs = ask_peers(options.peers, "speed", list(inputs.values()))
    row("input", "words", "tagger", "Python", "command", "times pywsd", "share of encoder's speed")
    for (kind, texts), peer in zip(inputs.items(), theirs, strict=True):
        words = sum(len(text.split()) for text in texts)
        row(kind, f"{words:,}", "pywsd", f"{words / peer:,.0f}", "", "", "")
        for name in options.models:
            python, command, encoder = time_model(name, texts, folder)
            rates = f"{words / python:,.0f}", f"{words / command:,.0f}"
            row(kind, f"{words:,}", name, *rates, f"{peer / python:.2f}", f"{encoder / python:.0%}")


def first_answer(options):
    commands = {
        "NLTK `lesk`": [sys.executable, "-c", NLTK_PROGRAM],
        "NLTK `lesk`, in pywsd's environment": [options.peers, "-c", NLTK_PROGRAM],
        "`polyseme tag`": [*POLYSEME, SENTENCE],
        "`polyseme.tag`": [sys.executable, "-c", f"import polyseme; polyseme.tag({SENTENCE!r})"],
    }
    row("first answer", "seconds, median of 5")
    for name, command in commands.items():
        row(name, f"{statistics.median(command_seconds(*command) for _ in range(5)):.2f}")


def memory(folder):
    row("one document", "peak MB", "seconds")
    for megabytes in (1, 10):
        (folder / "one.txt").write_text("\n\n".join(articles(megabytes * 10**6)), encoding="utf-8")
        command = [*POLYSEME, "-i", folder / "one.txt", "-o", folder / "one.jsonl"]
        start = time.perf_counter()
        peak = int(subprocess.check_output([sys.executable, "-c", MEASURE, *command]))
        unit = 1 if os.uname().sysname == "Darwin" else 1024
        row(f"{megabytes} MB", round(peak * unit / 1e6), f"{time.perf_counter() - start:.1f}")


def main():
    parser = arguments(__doc__)
    parser.add_argument("--conllu", required=True, help="such as UD English EWT's development set")
    parser.add_argument("--no-memory", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        throughput(options, Path(folder))
        first_answer(options)
        if not options.no_memory:
            memory(Path(folder))


if __name__ == "__main__":
    main()
