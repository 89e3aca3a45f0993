"""Tunes, rebuilds and scores the coarse groups.

tune    fits the weights on OntoNotes, without Senseval-2's words, and cross-validates thresholds
build   writes the shipped table from the weights in polyseme.signatures.coarse
pairs   scores the shipped table against Senseval-2's groups
tagged  scores the tagger on a test set with coarse groups, and with random ones of the same sizes
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np
from common import row

from polyseme import Tagger, wordnet
from polyseme.corpora.sense_map import read_sense_map
from polyseme.evaluation.benchmark import load_benchmark
from polyseme.knowledge.coarse import TABLE, coarse_groups, shuffled_groups, write_groups
from polyseme.lexicon import POS
from polyseme.resources.catalog import locate
from polyseme.signatures.coarse import build_groups, fit_weights, judged_pairs, merge_probabilities
from polyseme.signatures.coarse_features import Pairs, pair_features
from polyseme.signatures.coarse_ontonotes import read_ontonotes_groups

LEXICON = wordnet()
PAIRS = Pairs.of(LEXICON)
THRESHOLDS = (0.2, 0.25, 0.3, 0.35, 0.4)
FOLDS = DRAWS = 5


def features():
    return pair_features(LEXICON, PAIRS, locate("masc") / "manual_map.txt.gz")


def senseval2_keys(data):
    """Each sense in Senseval-2's map, those that stand alone too, with its group."""
    path = data / "senseval2-lexical-sample/sensemap"
    return {line.split()[0]: line.split()[0] for line in path.open()} | read_sense_map(path)


def pairwise_scores(groups, gold):
    """Precision, recall and F1 over all pairs of one word's senses that `gold` covers."""
    known, together = judged_pairs(PAIRS, gold)
    merged = groups[PAIRS.first[known]] == groups[PAIRS.second[known]]
    right, ours, theirs = (merged & together).sum(), merged.sum(), together.sum()
    return np.array([right / max(ours, 1), right / theirs, 2 * right / (ours + theirs)])


def ontonotes(data):
    words = {key.partition("%")[0] for key in senseval2_keys(data)}
    words |= {line.split()[0] for line in (data / "senseval2-lexical-sample/Senseval2.key").open()}
    archive = data / "semeval2007-lexical-sample/sense-inventories.tar.gz"
    return read_ontonotes_groups(archive, LEXICON, words)


def tune(options):
    gold, entry_of = ontonotes(options.data), LEXICON.arrays.sense_entry
    entries = np.unique(entry_of[list(gold)])
    own = np.isin(entry_of[PAIRS.first], entries)
    pairs = Pairs(PAIRS.first[own], PAIRS.second[own])
    every = {name: column[own] for name, column in features().items()}
    print(f"{len(entries)} words, {len(gold)} senses:", fit_weights(pairs, every, gold))
    row("pairwise F1 by threshold", *THRESHOLDS)
    variants = {"all features": every, "cosine alone": {"cosine": every["cosine"]}}
    variants["without the Oxford map"] = {n: c for n, c in every.items() if "Oxford" not in n}
    for name, columns in variants.items():
        probabilities = np.zeros(own.sum())
        for fold in range(FOLDS):
            held = entries[fold::FOLDS]
            rest = {sense: group for sense, group in gold.items() if entry_of[sense] not in held}
            found = merge_probabilities(LEXICON, pairs, columns, fit_weights(pairs, columns, rest))
            probabilities += found * np.isin(entry_of[pairs.first], held)
        groups = (build_groups(LEXICON, pairs, probabilities, limit) for limit in THRESHOLDS)
        row(name, *(f"{pairwise_scores(each, gold)[2]:.3f}" for each in groups))


def build(_):
    groups = build_groups(LEXICON, PAIRS, merge_probabilities(LEXICON, PAIRS, features()))
    write_groups(TABLE, LEXICON, groups)
    ambiguous = np.union1d(*PAIRS)
    print(f"{len(ambiguous):,} senses of ambiguous words in {len(set(groups[ambiguous])):,} groups")


def pairs(options):
    keys = senseval2_keys(options.data)
    gold = {i: group for key, group in keys.items() if (i := LEXICON.sense_index(key)) is not None}
    print(f"{len(gold)} of {len(keys)} senses are in {LEXICON.name}")
    arrays, ours = LEXICON.arrays, coarse_groups(LEXICON)
    parts = [
        {s: group for s, group in gold.items() if POS[arrays.entry_pos[arrays.sense_entry[s]]] == p}
        for p in "nv"
    ]
    groupings = {
        "shipped": [ours],
        "random, of the same sizes": [shuffled_groups(LEXICON, ours, n) for n in range(DRAWS)],
        "one group a word": [arrays.sense_entry],
        "one group a sense": [np.arange(LEXICON.sense_count)],
    }
    row("groups", "precision", "recall", "F1", "F1 on nouns", "F1 on verbs")
    for name, draws in groupings.items():
        whole, *by_pos = (
            np.mean([pairwise_scores(groups, part) for groups in draws], 0)
            for part in (gold, *parts)
        )
        row(name, *(f"{score:.2f}" for score in (*whole, *(each[2] for each in by_pos))))


def tagged(options):
    answers, examples = [], load_benchmark(options.test_set).examples
    documents = Tagger(model=options.model).pipe(example.passage for example in examples)
    for example, document in zip(examples, documents, strict=True):
        words = {word.start: word.alternatives for word in document.words}
        answers += [(words[target.start], target.keys) for target in example.targets]

    def f1(groups):
        """Every target gets an answer: the group whose senses' probabilities add up to most."""
        right = 0
        for alternatives, keys in answers:
            totals = Counter()
            for sense, probability in alternatives:
                totals[groups[sense.index]] += probability
            right += max(totals, key=totals.get) in {groups[LEXICON.sense(k).index] for k in keys}
        return 100 * right / len(answers)

    ours = coarse_groups(LEXICON)
    by_chance = [f1(shuffled_groups(LEXICON, ours, seed)) for seed in range(DRAWS)]
    row("fine senses", "coarse groups", "random groups: mean", "lowest", "highest")
    scores = f1(np.arange(LEXICON.sense_count)), f1(ours), np.mean(by_chance)
    row(*(f"{score:.1f}" for score in (*scores, min(by_chance), max(by_chance))))


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    tasks = {task.__name__: task for task in (tune, build, pairs, tagged)}
    parser.add_argument("task", choices=tasks)
    parser.add_argument("--data", type=Path, default=Path(), help="holds the lexical samples")
    parser.add_argument("--test-set", default="ALL")
    parser.add_argument("--model", default="default")
    options = parser.parse_args()
    tasks[options.task](options)


if __name__ == "__main__":
    main()
