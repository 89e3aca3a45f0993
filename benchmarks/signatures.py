"""Measures topic signatures built from the Wikipedia articles.

build        indexes the articles and builds every noun's signature into FOLDER, and times it
development  compares sources and weightings as taggers, on SemEval-2007 and held-out SemCor
tagging      scores FOLDER's signatures on the ambiguous nouns of ALL
placing      hides 500 nouns from WordNet, rebuilds from FOLDER's index, and places them
clusters     scores each threshold against the groups of OntoNotes' nouns, and of Senseval-2's
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import get_args

import numpy as np
from common import row

from polyseme import Sense, Tagger, wordnet
from polyseme.corpora.semcor import read_semcor_documents
from polyseme.evaluation import signature_placing as hiding
from polyseme.evaluation.benchmark import load_benchmark
from polyseme.evaluation.grouping import sense_of
from polyseme.methods.saved import saving
from polyseme.methods.signature import Signature
from polyseme.resources.catalog import locate
from polyseme.signatures import Index, Settings, Signatures, cluster
from polyseme.signatures.building import find_examples, senses_of
from polyseme.signatures.corpus import Corpus
from polyseme.signatures.counting import Counter
from polyseme.signatures.examples import pooled
from polyseme.signatures.settings import Against, Weighting

LEXICON = wordnet()
HELD_OUT_SEMCOR = ("a11", "c02", "e24", "f19", "g18", "j23", "j55", "k12")
THRESHOLDS = (0.02, 0.05, 0.1, 0.15, 0.2, 0.3)
VARIANTS = {
    "terms alone": {"prior": False, "usage": False},
    "with usage": {"prior": False},
    "with usage and prior": {},
}


def build(options):
    command = "signatures", "build", "-i", options.corpus, "--all-nouns", "-o", options.folder
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "polyseme", *command, *options.rest], check=True)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    peak = usage.ru_maxrss * (1 if os.uname().sysname == "Darwin" else 1024)
    stored = sum(file.stat().st_size for file in Path(options.folder).iterdir())
    row("seconds", "CPU seconds", "peak MB", "MB on disk")
    figures = time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak / 1e6, stored / 1e6
    row(*map(round, figures))


def rivals(sense):
    entry = LEXICON.arrays.sense_entry[sense.index]
    return [
        Sense(LEXICON, index) for index in range(*LEXICON.arrays.entry_start[entry : entry + 2])
    ]


def ambiguous_nouns(passage, keys_by_start):
    """The passage, and the right senses of each ambiguous noun by its start."""
    gold = {start: [*filter(None, map(sense_of, keys))] for start, keys in keys_by_start}
    return passage, {s: g for s, g in gold.items() if g and g[0].pos == "n" and rivals(g[0])[1:]}


def test_set(name):
    examples = load_benchmark(name).examples
    return [ambiguous_nouns(p, ((t.start, t.keys) for t in targets)) for p, targets in examples]


def accuracy(method, documents):
    """Ties and words with no evidence go by chance, so WordNet's order never helps."""
    tagger = Tagger(method, ties="random", fallback="random")
    right = [
        word.sense in gold[word.start]
        for passage, gold in documents
        for word in tagger.tag(passage).words
        if word.start in gold
    ]
    return f"{100 * sum(right) / sum(len(gold) for _, gold in documents):.1f}"


def baselines(documents):
    gold = [senses for _, own in documents for senses in own.values()]
    chance = np.mean([len(senses) / len(rivals(senses[0])) for senses in gold])
    first = accuracy("first-sense", documents)
    print(f"{len(gold)} ambiguous nouns: random (expected) {100 * chance:.1f}, first sense {first}")


def accuracies(folder, documents):
    return [accuracy(Signature(folder=folder, **each), documents) for each in VARIANTS.values()]


def tagging(options):
    documents = test_set("ALL")
    baselines(documents)
    row("source", *VARIANTS)
    row(Signatures.load(options.folder).settings["source"], *accuracies(options.folder, documents))


def development_set():
    held = read_semcor_documents(locate("semcor"), lambda id: id.endswith(HELD_OUT_SEMCOR))
    return test_set("semeval2007") + [
        ambiguous_nouns(passage, ((t.start, keys[t.id]) for t in passage.tokens if t.id in keys))
        for passage, keys, _ in held
    ]


def development(options):
    documents, corpus = development_set(), Corpus(Index(options.folder), LEXICON)
    senses = senses_of(LEXICON, {g[0].key for _, gold in documents for g in gold.values()})
    baselines(documents)
    row("source", "weighting", "senses with a signature", *VARIANTS)
    found = {
        source: find_examples(corpus, senses, Settings(source=source, tagged_sentences=15_000))
        for source in ("unambiguous", "relatives", "tagger")
    }
    found["both"] = pooled(found["tagger"], found["relatives"])
    for source, examples in found.items():
        counter = Counter(corpus, senses, examples)
        for weighting in get_args(Weighting) if source == Settings.source else [Settings.weighting]:
            table = counter.signatures(Settings(source=source, weighting=weighting))
            with tempfile.TemporaryDirectory() as folder:
                with saving(folder, "signature") as draft:
                    table.write(draft)
                scores = accuracies(folder, documents)
            row(source, weighting, f"{1 - table.too_few.mean():.0%}", *scores)


def placing(options):
    corpus = Corpus(Index(options.folder), LEXICON)
    hidden = hiding.choose_hidden(corpus, 500, development="--development" in options.rest)
    table = hiding.signatures_without(corpus, hidden)
    kinds = {"all": hiding.place_hidden(corpus, table, hidden)}
    for outcome in kinds["all"]:
        kind = "common phrases" if "_" in outcome.sense.lemma else "common single words"
        kind = "instances" if outcome.sense.synset.instance_hypernyms else kind
        kinds.setdefault(kind, []).append(outcome)
    row("hidden nouns", "count", "placed", "by the ten commonest answers")
    for kind, outcomes in kinds.items():
        _, *columns = zip(*outcomes, strict=True)
        row(kind, len(outcomes), *(f"{np.mean(column):.1%}" for column in columns))


def pairwise_f1(table, gold, threshold):
    """For a threshold of None, every word's senses are one group."""
    ours, theirs = [], []
    for lemma in {sense.lemma for sense in gold}:
        groups = cluster(table, lemma, "n", threshold=threshold or 0)
        found = {s: n for n, g in enumerate(groups) for s in g if s in gold and s.lemma == lemma}
        for first, second in combinations(found, 2):
            ours.append(threshold is None or found[first] == found[second])
            theirs.append(gold[first] == gold[second])
    return f"{2 * np.logical_and(ours, theirs).sum() / (sum(ours) + sum(theirs)):.3f}"


def clusters(options):
    from coarse import ontonotes, senseval2_keys

    corpus, data = Corpus(Index(options.folder), LEXICON), locate("wikipedia").parents[1]
    sets = {"OntoNotes": {Sense(LEXICON, index): group for index, group in ontonotes(data).items()}}
    if "--development" not in options.rest:
        sets["Senseval-2"] = {sense_of(key): group for key, group in senseval2_keys(data).items()}
    row("pairwise F1", "against", "one group", *THRESHOLDS)
    for name, gold in sets.items():
        gold = {sense: group for sense, group in gold.items() if sense and sense.pos == "n"}
        senses = senses_of(LEXICON, [sense.key for sense in gold])
        settings = Settings(source="relatives")
        counter = Counter(corpus, senses, find_examples(corpus, senses, settings))
        for against in get_args(Against):
            table = counter.signatures(replace(settings, against=against))
            row(name, against, *(pairwise_f1(table, gold, limit) for limit in (None, *THRESHOLDS)))


def main():
    tasks = {task.__name__: task for task in (build, development, tagging, placing, clusters)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("task", choices=tasks)
    parser.add_argument("folder")
    parser.add_argument("--corpus", default="wikipedia", help="for build: or an earlier FOLDER")
    options, rest = parser.parse_known_args()
    options.rest = rest
    tasks[options.task](options)


if __name__ == "__main__":
    main()
