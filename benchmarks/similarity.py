"""How each similarity measure agrees with people: Spearman's correlation on rated pairs of words.

A word counts as its most similar sense. A pair that a measure cannot compare scores 0.
"""

import argparse
from functools import partial
from pathlib import Path

from common import row
from scipy.stats import spearmanr

from polyseme import NotFoundError
from polyseme.knowledge.matrices import scaled
from polyseme.knowledge.signatures import Signatures
from polyseme.lexicon import MEASURES, similarity


def rated_pairs(folder):
    """For each set, rows of two words, their part of speech if it is known, and a rating."""

    def rows(name):
        return [line.split("\t") for line in (folder / name).read_text().splitlines()]

    def plain(name, pos):
        return [(a, b, pos, float(rating)) for a, b, rating in rows(name)]

    simlex = [(a, b, pos.lower(), float(r)) for a, b, pos, r, *_ in rows("SimLex-999.txt")[1:]]
    return {
        "SimLex-999": simlex,
        "its nouns": [pair for pair in simlex if pair[2] == "n"],
        "its verbs": [pair for pair in simlex if pair[2] == "v"],
        "RG-65": plain("EN-RG-65.txt", "n"),
        "WordSim-353": plain("EN-WS-353-ALL.txt", None),
        "its similarity part": plain("EN-WS-353-SIM.txt", None),
        "its relatedness part": plain("EN-WS-353-REL.txt", None),
    }


def signature_cosine(signatures):
    def cosine(first, second, pos):
        ours, theirs = (
            scaled(signatures.weights[signatures.find(word, pos)], 1) for word in (first, second)
        )
        return (ours @ theirs.T).max()

    return cosine


def correlation(measure, pairs):
    def score(first, second, pos):
        try:
            return measure(first, second, pos=pos)
        except NotFoundError:
            return 0.0

    scores = [score(*pair[:3]) for pair in pairs]
    if not any(scores):
        return ""
    return f"{spearmanr(scores, [pair[3] for pair in pairs]).statistic:.2f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds SimLex-999.txt and the EN-*.txt files")
    parser.add_argument("--signatures", type=Path, help="from polyseme signatures build")
    options = parser.parse_args()
    sets = rated_pairs(options.folder)
    measures = {name: partial(similarity, measure=name) for name in MEASURES}
    if options.signatures:
        measures["signatures' cosine"] = signature_cosine(Signatures.load(options.signatures))
    row("measure", *(f"{name} ({len(pairs)})" for name, pairs in sets.items()))
    for name, measure in measures.items():
        row(name, *(correlation(measure, pairs) for pairs in sets.values()))


if __name__ == "__main__":
    main()
