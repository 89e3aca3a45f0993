"""The cost of loading a generated ConceptNet dump, and what a loaded one adds to two methods."""

import argparse
import csv
import gzip
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from itertools import groupby, product
from operator import attrgetter
from pathlib import Path

from common import row

# Rough shares of the real dump's lines, and the chance that both ends are in one language.
RELATIONS = {
    "DerivedFrom": (2, 1), "EtymologicallyRelatedTo": (3, 0.2), "ExternalURL": (28, 0),
    "FormOf": (12, 1), "HasContext": (3, 0.4), "IsA": (2, 0.9), "RelatedTo": (29, 0.4),
    "Synonym": (20, 0.2), "UsedFor": (1, 1),
}  # fmt: skip
LATIN = "aeiou" * 3 + "bcdfghklmnprstvz"
LANGUAGES = {
    "en": (32, LATIN), "fr": (20, LATIN + "éè"), "de": (9, LATIN + "äü"), "it": (9, LATIN),
    "es": (7, LATIN + "ñ"), "ru": (7, "аеиоубвгдклмнпрст"), "ja": (7, "白地験試あいうかきく"),
    "fi": (9, LATIN + "ä"),
}  # fmt: skip
WORDS = 20_000
METHODS = [
    "extended-lesk", "extended-lesk,prior=no",
    "pagerank", "pagerank,prior=no", "pagerank,links=relations",
]  # fmt: skip


def details(weight, surface):
    sources = [{"contributor": "/s/resource/wiktionary/en", "process": "/s/process/wikiparsec/2"}]
    fields = {"dataset": "/d/wiktionary/en", "license": "cc:by-sa/4.0", "sources": sources}
    if surface:
        fields |= {"surfaceEnd": "test", "surfaceStart": "trial", "surfaceText": "[[a]] is [[b]]"}
    return json.dumps({**fields, "weight": weight})


def generate(path, count):
    """Lines as long as the real ones, in runs by relation. Nearly every term is distinct."""
    chance = random.Random(0)
    words = {
        code: ["".join(chance.choices(letters, k=chance.randint(3, 6))) for _ in range(WORDS)]
        for code, (_, letters) in LANGUAGES.items()
    }
    codes = [code for code, (share, _) in LANGUAGES.items() for _ in range(share)]
    tails = [details(weight, weight == 2.0) for weight in (0.25, 1.0, 1.0, 1.0, 2.0)]

    def pick(items):
        return items[int(chance.random() * len(items))]

    def term(code):
        text = pick(words[code]) + pick(("", "", "", "_")) + pick(words[code])
        return f"/c/{code}/{text}{pick(('', '', '/n', '/v', '/n/wikt/en_1'))}"

    def line(relation, within):
        code = pick(codes)
        start, end = term(code), term(code if chance.random() < within else pick(codes))
        if relation == "/r/ExternalURL":
            end = f"http://{code}.wiktionary.org/wiki/{end[6:]}"
        return f"/a/[{relation}/,{start}/,{end}/]\t{relation}\t{start}\t{end}\t{pick(tails)}\n"

    with gzip.open(path, "wt", 1, encoding="utf-8") as file:
        for name, (share, within) in RELATIONS.items():
            for _ in range(count * share // 100 // 1000):
                file.write("".join([line(f"/r/{name}", within) for _ in range(1000)]))


def load(options):
    row("languages", "kept", "seconds", "CPU seconds", "peak MB", "file MB")
    with tempfile.TemporaryDirectory() as folder:
        dump = options.dump or Path(folder, "assertions.csv.gz")
        store = Path(folder, "conceptnet.sqlite")
        if not dump.exists():
            generate(dump, options.lines)
        for language in options.languages:
            command = ["-m", "polyseme", "data", "load-conceptnet", dump, "--language", language]
            environment = {**os.environ, "POLYSEME_CONCEPTNET": str(store)}
            before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
            said = subprocess.check_output([sys.executable, *command], env=environment, text=True)
            seconds = time.perf_counter() - start
            after = resource.getrusage(resource.RUSAGE_CHILDREN)
            cpu = sum(after[:2]) - sum(before[:2])
            figures = seconds, cpu, after.ru_maxrss / 1024, store.stat().st_size / 2**20
            row(language, said.split()[0], *map(round, figures))


def shuffled(net, path):
    """A control, with each term as often in each relation, but joined to the wrong terms."""
    chance, assertions = random.Random(0), sorted(net.within("en"))
    with path.open("w", encoding="utf-8", newline="") as file:
        for relation, group in groupby(assertions, attrgetter("relation")):
            starts, ends = zip(*((each.start, each.end) for each in group), strict=True)
            pairs = zip(starts, chance.sample(ends, len(ends)), strict=True)
            csv.writer(file, delimiter="\t").writerows((relation, *pair, 1) for pair in pairs)
    return path


def accuracy(options):
    # Late, since a child's peak memory is never below its parent's.
    from polyseme.evaluation import evaluate
    from polyseme.knowledge.conceptnet import load_conceptnet

    cases = list(product(options.data, METHODS))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["POLYSEME_CONCEPTNET"] = str(Path(folder, "conceptnet.sqlite"))
        net = load_conceptnet(options.triples)
        reports = [evaluate(data, methods=[f"{m},conceptnet=yes", m]) for data, m in cases]
        load_conceptnet(shuffled(net, Path(folder, "shuffled.tsv")))
        controls = [evaluate(data, methods=f"{m},conceptnet=yes") for data, m in cases]
    row("data", "method", "without", "with", "gain", "95% interval", "with shuffled triples")
    for (data, method), report, control in zip(cases, reports, controls, strict=True):
        (gain,) = report.comparisons
        scores = (f"{result.overall.f1:.1f}" for result in reversed(report.results))
        interval = "{:+.1f} to {:+.1f}".format(*gain.difference_interval)
        by_chance = f"{control.results[0].overall.f1:.1f}"
        row(data, f"`{method}`", *scores, f"{gain.difference:+.1f}", interval, by_chance)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    tasks = parser.add_subparsers(required=True)
    loading = tasks.add_parser("load")
    loading.add_argument("--lines", type=int, default=10_000_000, help="a multiple of 100,000")
    loading.add_argument("--dump", type=Path, help="a file to load, generated if it is missing")
    loading.add_argument("--languages", nargs="+", default=["en", "all"])
    loading.set_defaults(task=load)
    scoring = tasks.add_parser("accuracy")
    scoring.add_argument("triples", help="a file that load-conceptnet reads")
    scoring.add_argument("data", nargs="+", help="test sets, such as semeval2007")
    scoring.set_defaults(task=accuracy)
    options = parser.parse_args()
    options.task(options)


if __name__ == "__main__":
    main()
