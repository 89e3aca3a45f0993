"""The figures in docs/induction.md. POLYSEME_DATA must hold the corpora that it lists."""

import argparse
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import row

from polyseme.corpora.nltk_text import read_reuters
from polyseme.corpora.wikipedia import read_articles
from polyseme.evaluation.induction import evaluate_induction
from polyseme.evaluation.induction_data import load_sample
from polyseme.induction import find_uses
from polyseme.induction.names import METHODS

SAMPLES = {
    "four-words": "nltk_data/corpora/senseval.zip",
    "senseval3": "senseval3-lexical-sample/EnglishLS.train.gz",
    "semeval2007": "semeval2007-lexical-sample",
    "semeval2010": "semeval2010-wsi",
}
TRAINING_USES = 1_000


def texts(data, name):
    if name == "Reuters":
        return (story.text for story in read_reuters(data / "nltk_data/corpora/reuters.zip"))
    articles = read_articles(data / "wikispeedia-topics/plaintext_articles.tar.gz")
    return (article.text for article in articles)


def domains(data, methods):
    """Induce from other text, and assign SemEval-2007's uses to those senses."""
    sample = load_sample(data / SAMPLES["semeval2007"])
    words = [item.word for item in sample.items.values()]
    row("text", "uses", "method", "official split", "senses", "error")
    for name in ("Reuters", "Wikipedia"):
        training = {
            word: random.Random(0).sample(uses, min(len(uses), TRAINING_USES))
            for word, uses in find_uses(words, texts(data, name)).items()
        }
        for result in evaluate_induction(sample, methods=methods, training=training).results:
            figures = result.supervised_official, result.senses, result.sense_count_error
            row(
                name,
                sum(map(len, training.values())),
                result.method,
                *map("{:.1f}".format, figures),
            )


def write_resampled(data, words, total, path):
    """Lines drawn with replacement from Wikipedia, each with one use of one of the words."""
    found = find_uses(words, texts(data, "Wikipedia"))
    draw = random.Random(0)
    with path.open("w", encoding="utf-8") as file:
        for number, word in enumerate(words):
            lines = [" ".join("".join(use[:3]).split()) + "\n" for use in found[word]]
            uses = [0] * len(lines)
            for own in find_uses(words, lines).values():
                for use in own:
                    uses[use.document] += 1
            single = [line for line, count in zip(lines, uses, strict=True) if count == 1]
            file.writelines(draw.choices(single, k=len(range(number, total, len(words)))))


def scale(data, total):
    """Time the whole command, from reading the corpus to writing every use's weights."""
    words = [item.word for item in load_sample(data / SAMPLES["semeval2007"]).items.values()]
    with tempfile.TemporaryDirectory() as folder:
        corpus, output = Path(folder, "corpus.txt"), Path(folder, "uses.jsonl")
        write_resampled(data, words, total, corpus)
        command = ["induce", *words, "-i", corpus, "--lines", "--method", "hdp", "-o", output]
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "polyseme", *command], check=True)
        seconds = time.perf_counter() - start
        with output.open() as lines:
            uses = sum(line.count('"sense"') for line in lines)
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        print(
            f"{uses:,} uses of {len(words)} words in {corpus.stat().st_size / 1e6:.0f} MB:"
            f" {seconds:.0f} s, {usage.ru_utime + usage.ru_stime:.0f} CPU s,"
            f" {usage.ru_maxrss / 1024:.0f} MB at the peak"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=[*SAMPLES, "domains", "scale"])
    parser.add_argument("--methods", nargs="+", default=METHODS)
    parser.add_argument("--uses", type=int, default=930_000, help="for scale")
    arguments = parser.parse_args()
    data = Path(os.environ["POLYSEME_DATA"])
    for part in arguments.parts:
        if part == "domains":
            domains(data, arguments.methods)
        elif part == "scale":
            scale(data, arguments.uses)
        else:
            print(evaluate_induction(data / SAMPLES[part], methods=arguments.methods), flush=True)


if __name__ == "__main__":
    main()
