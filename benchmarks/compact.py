"""The `compact` method on a test set's ambiguous words, with and without a corpus's statistics."""

import argparse
import tempfile
from pathlib import Path

from common import row

from polyseme.classify.statistics import concept_statistics
from polyseme.corpora.wikipedia import read_training_articles
from polyseme.evaluation import evaluate
from polyseme.resources.catalog import locate

PARAGRAPHS = 2


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--test-set", default="ALL")
    parser.add_argument("--statistics", type=Path, help="by default, counted from Wikipedia")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if not options.statistics:
            articles = read_training_articles(locate("wikipedia"))
            concept_statistics("\n\n".join(each[:PARAGRAPHS]) for each in articles).save(scratch)
        counted = f"statistics={options.statistics or scratch}"
        methods = ["random", "first-sense", "compact"]
        for variant in "", ",links=relations", ",window=0":
            methods += f"compact,prior=no{variant}", f"compact,prior=no{variant},{counted}"
        report = evaluate(options.test_set, methods=methods, ties="random", fallback="random")
    row("method", "F1 on ambiguous words", "F1 on all", "left to the fallback")
    for result in report.results:
        scores = result.ambiguous.f1, result.overall.f1, result.fallback_share
        row(result.method, *(f"{score:.1f}" for score in scores))


if __name__ == "__main__":
    main()
