"""Every method on ALL and on a tenth of SemCor, with and without the sense-frequency prior."""

import argparse
import tempfile
import zipfile
from dataclasses import fields
from pathlib import Path

from common import row

from polyseme.evaluation import evaluate
from polyseme.methods import find_method
from polyseme.resources.catalog import locate

KNOWLEDGE = [
    "random", "lesk", "lesk,variant=original", "extended-lesk", "walker", "conceptual-density",
    "sense-graph", "pagerank", "selectional", "context-cosine", "compact", "vote",
]  # fmt: skip
OTHERS = ["first-sense", "naive-bayes", "decision-list", "knn", "svm", "supersense", "neural"]


def semcor_sample(folder):
    """Every tenth of the documents in which all words are tagged."""
    with zipfile.ZipFile(locate("semcor")) as archive:
        names = sorted(n for n in archive.namelist() if n.endswith(".xml") and "brownv" not in n)
        archive.extractall(folder, names[::10])
    return Path(folder)


def unaided(data, method):
    """With no prior, random ties and no fallback."""
    has_prior = any(field.name == "prior" for field in fields(find_method(method)))
    method = f"{method},prior=no" if has_prior else method
    return evaluate(data, methods=method, ties="random", fallback="none").results[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("methods", nargs="*", default=KNOWLEDGE + OTHERS)
    methods = parser.parse_args().methods
    row("method", "F1", "seconds", "unaided F1", "over random", "coverage", "SemCor P", "R")
    with tempfile.TemporaryDirectory() as folder:
        sample = semcor_sample(folder)
        for method in methods:
            evaluate("ALL", methods=method)  # Trains or builds whatever is cached.
            (result,) = evaluate("ALL", methods=method).results
            figures = [result.overall.f1, result.overall.targets / result.targets_per_second]
            if method in KNOWLEDGE:
                bare, on_semcor = unaided("ALL", method), unaided(sample, method).overall
                gain = bare.ambiguous.precision - bare.random_precision
                figures += [bare.overall.f1, gain, bare.coverage]
                figures += [on_semcor.precision, on_semcor.recall]
            row(f"`{method}`", *(f"{figure:.1f}" for figure in figures))


if __name__ == "__main__":
    main()
