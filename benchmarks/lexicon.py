"""Times the lexicon against NLTK's WordNet reader: look-ups, closures and similarity matrices.

Run `python benchmarks/lexicon.py`, with NLTK's `wordnet` corpus under `NLTK_DATA`.

Every task gets a newly opened reader, and opening is timed apart. NLTK keeps the synsets that it
has parsed and Polyseme its recent words, so each task runs twice: "first" finds those caches empty
and "again" finds them full. NLTK's matrices are timed on a sample of rows and scaled up, with their
synsets already parsed.
"""

import argparse
import gc
import random
import time
import warnings
from functools import partial

import nltk
from nltk.corpus.reader import WordNetCorpusReader

from polyseme.lexicon import Lexicon, Sense, Synset, similarity_matrix, wordnet

MATRIX_SIZE = 1_000


def open_ours():
    return Lexicon(wordnet().folder)


def open_theirs():
    try:
        root = nltk.data.find("corpora/wordnet")
    except LookupError:
        root = nltk.data.find("corpora/wordnet.zip/wordnet/")
    return WordNetCorpusReader(root, None)


def seconds(task):
    gc.collect()
    start = time.perf_counter()
    task()
    return time.perf_counter() - start


def report(name, ours, theirs):
    print(f"| {name} | {ours * 1000:,.1f} | {theirs * 1000:,.1f} | {theirs / ours:,.1f}x |")


def compare(name, items, our_task, their_task):
    ours, theirs = open_ours(), open_theirs()
    for run in ("first", "again"):
        report(
            f"{len(items):,} {name}, {run}",
            seconds(lambda: [our_task(ours, item) for item in items]),
            seconds(lambda: [their_task(theirs, item) for item in items]),
        )


def their_synset(reader, id):
    return reader.synset_from_pos_and_offset(id[-1], int(id[:8]))


def compare_closures(name, ids, relation, method):
    compare(
        name,
        ids,
        lambda ours, id: ours.synset(id).closure(relation),
        lambda theirs, id: list(their_synset(theirs, id).closure(lambda s: getattr(s, method)())),
    )


def compare_matrices(row_ids, column_ids, sampled_rows):
    reader = open_theirs()
    rows = [their_synset(reader, id) for id in row_ids[:sampled_rows]]
    columns = [their_synset(reader, id) for id in column_ids]
    for synset in rows + columns:
        synset.hypernym_paths()

    def their_matrix(measure):
        return [[measure(row, column) for column in columns] for row in rows]

    for name, measure in (("path", reader.path_similarity), ("wup", reader.wup_similarity)):
        report(
            f"{len(row_ids):,} x {len(column_ids):,} {name} (NLTK scaled from {len(rows)} rows)",
            seconds(partial(similarity_matrix, row_ids, column_ids, name, lexicon=open_ours())),
            seconds(partial(their_matrix, measure)) * len(row_ids) / len(rows),
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=30, help="matrix rows that NLTK is timed on")
    arguments = parser.parse_args()
    warnings.filterwarnings("ignore", module="nltk")

    lexicon, generator = wordnet(), random.Random(0)
    senses = [Sense(lexicon, index) for index in range(lexicon.sense_count)]
    # Lemmas that were met in real text, which have more senses than the rest.
    words = generator.sample(sorted({sense.lemma for sense in senses if sense.count}), 10_000)
    keys = [sense.key for sense in generator.sample(senses, 5_000)]
    nouns = (lexicon.arrays.synset_pos == 0).nonzero()[0].tolist()
    ids = [Synset(lexicon, index).id for index in generator.sample(nouns, 5_000)]
    classes = [lexicon.synsets(word)[0].id for word in ("person", "animal", "artifact", "act")]
    del senses, nouns

    print(f"| Task | Polyseme, ms | NLTK {nltk.__version__}, ms | Speed-up |\n|---|---|---|---|")
    report("Open", seconds(open_ours), seconds(open_theirs))
    compare("words to synsets", words, Lexicon.synsets, WordNetCorpusReader.synsets)
    compare(
        "words to definitions",
        words,
        lambda ours, word: [synset.definition for synset in ours.synsets(word)],
        lambda theirs, word: [synset.definition() for synset in theirs.synsets(word)],
    )
    compare("sense keys", keys, Lexicon.sense, WordNetCorpusReader.lemma_from_key)
    compare_closures("hypernym closures", ids, "hypernym", "hypernyms")
    compare_closures("large hyponym closures", classes, "hyponym", "hyponyms")
    compare_matrices(ids[:MATRIX_SIZE], ids[-MATRIX_SIZE:], arguments.rows)


if __name__ == "__main__":
    main()
