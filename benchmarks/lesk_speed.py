"""Times the Lesks beside NLTK's and pywsd's, in targets a CPU-second on analysed input.

The targets are all of a test set's words that WordNet has, scored or not, since `Tagger.pipe`
answers them all. Each figure is the best of three passes, and ours include reading each sense.
"""

import argparse
import sys
import time
import timeit
from dataclasses import replace

from common import ask_peers, row

from polyseme import Passage, Tagger
from polyseme.evaluation.benchmark import load_benchmark

# pywsd's `original_lesk` reads no gloss of a context word, so it is a simplified Lesk as well.
RIVALS = {
    "lesk": ("nltk", "current nltk", "simple_lesk", "original_lesk"),
    "lesk,variant=original": ("original_lesk",),
    "extended-lesk": ("adapted_lesk",),
}


def sentences(passage):
    """A passage for each line."""
    start = 0
    for line in passage.text.split("\n"):
        own = [token for token in passage.tokens if start <= token.start <= start + len(line)]
        yield Passage(
            line, tokens=tuple(replace(t, start=t.start - start, end=t.end - start) for t in own)
        )
        start += len(line) + 1


def our_seconds(method, passages):
    tagger = Tagger(method, threads=1)

    def one_pass():
        return [word.sense for document in tagger.pipe(passages) for word in document.words]

    return min(timeit.repeat(one_pass, timer=time.process_time, repeat=3, number=1))


def peer_targets(lines):
    for document in Tagger("first-sense").pipe(lines):
        lemmas = [token.lemma or "" for token in document.passage.tokens]
        yield from ((lemmas, word.lemma, word.pos) for word in document.words)


def peer_seconds(python, targets):
    names = "nltk", "simple_lesk", "original_lesk", "adapted_lesk"
    seconds = ask_peers(python, "lesk-speed", [(name, targets) for name in names])
    seconds += ask_peers(sys.executable, "lesk-speed", [("nltk", targets)])
    return dict(zip((*names, "current nltk"), seconds, strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", required=True, help="the Python that has pywsd; see peers.py")
    parser.add_argument("--data", default="ALL", help="a test set in the unified framework's XML")
    options = parser.parse_args()
    documents = [example.passage for example in load_benchmark(options.data).examples]
    lines = [line for document in documents for line in sentences(document)]
    targets = list(peer_targets(lines))
    count = len(targets)

    theirs = peer_seconds(options.peers, targets)
    row("peer", f"targets a second, of {count:,}")
    for name, seconds in theirs.items():
        row(name, f"{count / seconds:,.0f}")
    row("method", "fastest peer", "by document", "times", "by sentence", "times")
    for method, rivals in RIVALS.items():
        rival = min(rivals, key=theirs.get)
        cells = []
        for passages in documents, lines:
            seconds = our_seconds(method, passages)
            cells += f"{count / seconds:,.0f}", f"{theirs[rival] / seconds:.1f}"
        row(method, rival, *cells)


if __name__ == "__main__":
    main()
