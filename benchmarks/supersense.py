"""The supersense tagger against the first sense's supersense, on nouns and verbs."""

import argparse
import time
import zlib

from common import row

from polyseme import Tagger
from polyseme.corpora.semcor import read_semcor_documents
from polyseme.evaluation import evaluate
from polyseme.methods.supersense import Supersense
from polyseme.methods.supersense.learning import train
from polyseme.resources.catalog import locate


def f1(right, answered, wanted):
    return 200 * right / (answered + wanted)


def nouns_and_verbs(result):
    parts = result.by_pos["nouns"], result.by_pos["verbs"]
    counts = ((part.right, part.answered, part.targets) for part in parts)
    return f1(*map(sum, zip(*counts, strict=True)))


def test_sets(methods):
    row("Data", "Input", *methods)
    for data in "semeval2007", "senseval3", "ALL":
        for raw in (False, True) if data == "senseval3" else (False,):
            report = evaluate(data, methods=methods, sense_map="supersense", raw=raw)
            scores = (f"{nouns_and_verbs(result):.1f}" for result in report.results)
            row(data, "raw" if raw else "analysed", *scores)


def is_held_out(id):
    return not id.startswith("brownv") and zlib.crc32(id.encode()) % 7 == 0


def names():
    """Train without a seventh of the fully tagged documents, and find the names in their text."""
    archive, began = locate("semcor"), time.process_time()
    weights = train(read_semcor_documents(archive, lambda id: not is_held_out(id)))
    row("CPU seconds to train", f"{time.process_time() - began:.0f}")
    documents = list(read_semcor_documents(archive, is_held_out))
    tagged = Tagger(Supersense(trained=weights)).pipe(each.passage.text for each in documents)
    right = answered = wanted = 0
    for gold, document in zip(documents, tagged, strict=True):
        right += len(set(gold.names) & set(document.names))
        answered, wanted = answered + len(document.names), wanted + len(gold.names)
    row("Names", wanted, "F1 by span and kind", f"{f1(right, answered, wanted):.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--methods", nargs="+", default=["first-sense", "supersense", "neural"])
    parser.add_argument("--names", action="store_true", help="score names on held-out SemCor")
    arguments = parser.parse_args()
    names() if arguments.names else test_sets(arguments.methods)
