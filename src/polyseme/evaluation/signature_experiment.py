"""Agirre, Alfonseca and López de Lacalle's (2004) comparison of signatures with the hierarchy."""

import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import get_args

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import squareform

from polyseme.corpora.files import StrPath, display_name, read_text
from polyseme.corpora.sense_map import read_sense_map
from polyseme.errors import InputError
from polyseme.evaluation.grouping import sense_of
from polyseme.evaluation.signature_agreement import Floats, agreements
from polyseme.evaluation.signature_report import COARSE, LINKS, RESNIK, Combination, Comparison
from polyseme.knowledge.signatures import Signatures
from polyseme.lexicon import Sense, similarity_matrix, wordnet
from polyseme.signatures.building import Progress, find_examples, quietly, senses_of
from polyseme.signatures.comparison import distances
from polyseme.signatures.corpus import Corpus
from polyseme.signatures.counting import Counter
from polyseme.signatures.index import Index, Texts, indexed
from polyseme.signatures.settings import Against, Distance, Settings, Source, Weighting

NOUNS = (
    "art", "authority", "bar", "bum", "chair", "channel", "child", "church", "circuit", "day",
    "dike", "facility", "fatigue", "feeling", "grip", "hearth",
)  # fmt: skip
SOURCES: tuple[Source, ...] = ("unambiguous", "relatives", "extended")
_SENSE_KEY = re.compile(r"[\w.'/-]+%[\w:.'-]+")
_OTHER_SPELLINGS = {"dyke": "dike"}
# Cut to its strongest terms, a signature by mutual information shares none with its rivals.
_EVERY_TERM = 1_000_000

Reference = Callable[[list[Sense]], tuple[list[int], Floats]]
"""From a word's senses to the places of those that it covers, and their similarities."""


def compare(
    corpus: Texts | Index,
    reference: Texts | Index | None = None,
    sense_map: StrPath | None = None,
    *,
    nouns: Sequence[str] = NOUNS,
    sources: Sequence[Source] = SOURCES,
    against: Against = "senses",
    progress: Progress = quietly,
) -> Comparison:
    """Score every combination of source, weighting, filter and distance.

    Without a `reference` corpus nothing is filtered, and without Senseval-2's `sense_map` there
    is no comparison with coarse groups.
    """
    lexicon = wordnet()
    each_source = [
        Settings(source=s, against=against, terms=_EVERY_TERM) for s in dict.fromkeys(sources)
    ]
    senses = senses_of(lexicon, nouns, "n")
    every = [Sense(lexicon, index) for index in senses.tolist()]
    references: dict[str, Reference] = {RESNIK: _resnik, LINKS: _links}
    covered = 0
    if sense_map is not None:
        groups = _read_groups(sense_map)
        references[COARSE] = lambda senses: _same_group(groups, senses)
        if not (covered := sum(sense in groups for sense in every)):
            raise InputError(f"{display_name(sense_map)} has none of these nouns' senses")
    with tempfile.TemporaryDirectory() as scratch:
        progress("indexing", 0, 1)
        main = Corpus(indexed(corpus, Path(scratch, "corpus")), lexicon)
        other = None
        if reference is not None:
            other = Corpus(indexed(reference, Path(scratch, "reference")), lexicon)
        progress("indexing", 1, 1)
        filters = [False, True] if other else [False]
        combinations: list[Combination] = []
        for basis in each_source:
            examples = find_examples(main, senses, basis, progress=progress)
            counter = Counter(main, senses, examples, other)
            for weighting, filtered in product(get_args(Weighting), filters):
                settings = replace(basis, weighting=weighting)
                combinations += _scored(counter.signatures(settings, filtered=filtered), references)
    if not any(combination.pairs for combination in combinations):
        raise InputError("the corpus has too few examples to compare any two senses of these nouns")
    return Comparison(main.index.size, len(senses), covered, against, combinations)


def _scored(signatures: Signatures, references: dict[str, Reference]) -> Iterator[Combination]:
    """One combination for each distance. A sense with an empty signature is left out."""
    (rows,) = np.diff(signatures.weights.indptr).nonzero()
    entries = signatures.lexicon.arrays.sense_entry[signatures.senses[rows]]
    words = [own for entry in np.unique(entries) if len(own := rows[entries == entry]) > 1]
    senses = [[signatures.sense(row) for row in own] for own in words]
    theirs = {name: list(map(reference, senses)) for name, reference in references.items()}
    source, weighting, filtered = map(
        signatures.settings.__getitem__, ("source", "weighting", "filtered")
    )
    pairs = sum(len(own) * (len(own) - 1) // 2 for own in words)
    for distance in get_args(Distance):
        ours = [_similarities(signatures, own, distance) for own in words]
        scores = {
            name: agreements(
                [own[np.ix_(kept, kept)] for own, (kept, _) in zip(ours, known, strict=True)],
                [matrix for _, matrix in known],
            )
            for name, known in theirs.items()
        }
        yield Combination(source, weighting, filtered, distance, len(rows), pairs, scores)


def _similarities(signatures: Signatures, rows: NDArray[np.intp], distance: Distance) -> Floats:
    apart = distances(signatures, rows, distance)
    # Weights grow with a word's frequency, so the Euclidean unit is the word's own mean length.
    unit = np.sqrt((signatures.weights[rows] ** 2).sum(1)).mean()
    alike: Floats = squareform(1 - apart if distance == "cosine" else 1 / (1 + apart / unit))
    return alike


def _resnik(senses: list[Sense]) -> tuple[list[int], Floats]:
    return list(range(len(senses))), similarity_matrix(senses, measure="resnik")


def _links(senses: list[Sense]) -> tuple[list[int], Floats]:
    """One over the number of links on the shortest path through a shared hypernym."""
    steps = 1 / similarity_matrix(senses, measure="path") - 1
    return list(range(len(senses))), 1 / steps.clip(1)


def _same_group(groups: dict[Sense, str], senses: list[Sense]) -> tuple[list[int], Floats]:
    kept = [place for place, sense in enumerate(senses) if sense in groups]
    names = np.array([groups[senses[place]] for place in kept], str)
    return kept, (names[:, None] == names).astype(np.float64)


def _read_groups(sense_map: StrPath) -> dict[Sense, str]:
    """The group of each sense that the file mentions, alone or not."""
    listed, groups = read_sense_map(sense_map), {}
    for key in _SENSE_KEY.findall(read_text(sense_map)):
        if sense := sense_of(key):
            lemma = _OTHER_SPELLINGS.get(sense.lemma, sense.lemma)
            for twin in sense.synset.senses:
                if twin.lemma in (lemma, sense.lemma):
                    groups[twin] = listed.get(key, key)
    return groups
