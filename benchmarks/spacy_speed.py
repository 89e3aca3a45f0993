"""Times the spaCy component beside `Tagger.pipe`, on Wikipedia articles and on their sentences.

It needs `polyseme data fetch wikipedia`. Each figure is the best of several interleaved rounds.
"""

import argparse
import time
from collections import deque

import spacy
from common import row
from speed import articles

from polyseme.text.tokens import sentence_spans


def costs(texts, clock):
    """Seconds for the tagger, for the component on ready `Doc`s, and for spaCy's tokenizer."""
    nlp = spacy.blank("en")
    component, docs = nlp.add_pipe("polyseme"), []
    seconds = []
    for task in (
        lambda: docs.extend(map(nlp.make_doc, texts)),
        lambda: deque(component.tagger.pipe(texts), 0),
        lambda: deque(component.pipe(docs), 0),
    ):
        start = clock()
        task()
        seconds.append(clock() - start)
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--characters", type=int, default=200_000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--cpu", action="store_true", help="count CPU time, on a busy machine")
    options = parser.parse_args()
    clock = time.process_time if options.cpu else time.perf_counter
    long = list(articles(options.characters))
    short = [text[start:end] for text in long for start, end in sentence_spans(text)]
    words = sum(len(text.split()) for text in long)
    row("input", "`Tagger.pipe`, words a second", "the component adds", "spaCy's tokenizer adds")
    for name, texts in ("articles", long), ("sentences", short):
        rounds = [costs(texts, clock) for _ in range(options.rounds)]
        tokenizer, tagger, component = map(min, zip(*rounds, strict=True))
        shares = component / tagger - 1, tokenizer / tagger
        row(name, f"{words / tagger:,.0f}", *(f"{share:.1%}" for share in shares))


if __name__ == "__main__":
    main()
