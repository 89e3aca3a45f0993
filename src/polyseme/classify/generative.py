"""A topic generates a concept, and the concept a word (Ifrim, Theobald and Weikum 2005)."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import logsumexp

from polyseme.classify.bags import Bags, Floats, Vocabulary, words_of
from polyseme.classify.base import TextClassifier
from polyseme.classify.estimator import check_count
from polyseme.classify.labels import Labels
from polyseme.classify.reader import Mapping
from polyseme.classify.readings import Reading
from polyseme.errors import InputError
from polyseme.lexicon import wordnet

Doubles = NDArray[np.float64]

# All were fitted on development documents.
_LENGTH = 3.0
_LABELLED_WEIGHT = 4.0
_UNSEEN_PAIR = 0.05
_TOLERANCE = 1e-6
_CALIBRATION = 0.3

_MOST_PROBABILITIES = 5_000_000
_MOST_WORDS = 50_000


class Topics(NamedTuple):
    words: Vocabulary
    log_words: Floats
    """The logarithm of P(word|topic), a column a topic."""
    log_topics: Floats
    objectives: Doubles

    def log_odds(self, readings: Sequence[Reading]) -> Floats:
        likelihoods = _LENGTH * self.words.matrix(_word_bags(readings)) @ self.log_words
        odds: Floats = _CALIBRATION * (likelihoods + self.log_topics)
        return odds


class GenerativeClassifier(TextClassifier):
    """P(word|topic) sums P(word|concept) P(concept|topic) over the concepts that WordNet allows.

    `TextEstimator` lists its other settings.

    Args:
        max_iter: The most rounds of EM.
    """

    learned_type = Topics

    def __init__(
        self,
        *,
        max_iter: int = 30,
        mapping: Mapping = "neural",
        model: str | Path = "default",
        cache: bool | str | Path = True,
        threads: int | None = None,
    ) -> None:
        self.max_iter = max_iter
        self.mapping = mapping
        self.model = model
        self.cache = cache
        self.threads = threads

    @property
    def objectives_(self) -> Doubles:
        """The log posterior, up to a constant, at the start and after each round of EM."""
        return self.learned_.objectives  # type: ignore[attr-defined, no-any-return]

    def _check_settings(self) -> None:
        check_count("max_iter", self.max_iter, 0)

    def _learn(self, readings: Sequence[Reading], labels: Labels) -> Topics:
        bags = _word_bags(readings)
        most = min(_MOST_WORDS, _MOST_PROBABILITIES // len(labels.classes))
        seen = Vocabulary.fit(bags, most=most)
        if not len(seen.keys):
            raise InputError("the documents have no words to learn from")
        words, pairs = _allowed_pairs(seen, words_of(readings)[0]["sense"])
        counts = _LENGTH * words.matrix(bags).astype(np.float64)
        return Topics(words, *_expectation_maximisation(counts, pairs, labels, self.max_iter))


def _word_bags(readings: Sequence[Reading]) -> Bags:
    """The lemma of each tagged word, and the terms that no tagged word covers."""
    return Bags.of(reading.lemmas for reading in readings)


def _allowed_pairs(seen: Vocabulary, chosen: NDArray[np.int32]) -> tuple[Vocabulary, csr_array]:
    """The words, now with unseen synonyms, and the share of each word's uses in each concept.

    The concepts are those that disambiguation chose. A word outside WordNet is its own concept.
    """
    lexicon = wordnet()
    arrays = lexicon.arrays
    chosen = chosen[np.isin(arrays.sense_entry[chosen], seen.keys)]
    synsets = np.unique(arrays.sense_synset[chosen])
    senses = np.flatnonzero(np.isin(arrays.sense_synset, synsets))
    entries, outside = arrays.sense_entry[senses], seen.keys[seen.keys < 0]
    keys = np.union1d(seen.keys, entries)
    rarity = np.full(len(keys), seen.rarity.max())
    rarity[keys.searchsorted(seen.keys)] = seen.rarity

    uses = np.bincount(chosen, minlength=lexicon.sense_count)[senses] + _UNSEEN_PAIR
    shares = np.r_[uses / np.bincount(entries, uses)[entries], np.ones(len(outside))]
    rows = keys.searchsorted(np.r_[entries, outside])
    own = len(synsets) + np.arange(len(outside))
    columns = np.r_[synsets.searchsorted(arrays.sense_synset[senses]), own]
    return Vocabulary(keys, rarity), csr_array((shares, (rows, columns)))


def _expectation_maximisation(
    counts: csr_array, pairs: csr_array, labels: Labels, rounds: int
) -> tuple[Floats, Floats, Doubles]:
    """Raise the posterior under Dirichlet priors that come from disambiguating every document.

    A document's topic and each word's concept are hidden. The work follows the non-zero `pairs`.
    """
    rows, known = labels.rows, labels.indicators.astype(np.float64)
    cells = pairs.tocoo()
    word, concept = cells.row, cells.col
    totals = counts.sum(0)
    pair_prior = cells.data * (totals[word] + _UNSEEN_PAIR * _LENGTH)
    concept_prior = np.bincount(concept, pair_prior)[:, None] / len(labels.classes)
    log_topics = np.log(known.mean(0))

    concept_counts = pairs.T @ (counts[rows].T @ (_LABELLED_WEIGHT * known))
    pair_counts = np.zeros(len(word))
    objectives: list[float] = []
    for _ in range(rounds + 1):
        concepts = concept_counts + concept_prior
        concepts /= concepts.sum(0)
        given_concept = pair_counts + pair_prior
        given_concept /= np.bincount(concept, given_concept)[concept]
        emissions = csr_array((given_concept, pairs.indices, pairs.indptr), pairs.shape)
        given_topic = emissions @ concepts
        log_words = np.log(given_topic)

        joint = counts @ log_words + log_topics
        likelihoods = logsumexp(joint, axis=1)
        shares = np.exp(joint - likelihoods[:, None])
        shares[rows] = _LABELLED_WEIGHT * known
        likelihoods[rows] = (shares[rows] * joint[rows]).sum(1)
        prior = np.sum(concept_prior * np.log(concepts)) + pair_prior @ np.log(given_concept)
        objectives.append(likelihoods.sum() + prior)
        if len(objectives) > 1 and objectives[-1] - objectives[-2] < -_TOLERANCE * objectives[-1]:
            break

        ratios = (counts.T @ shares) / given_topic
        concept_counts = concepts * (emissions.T @ ratios)
        pair_counts = given_concept * np.einsum("pt,pt->p", ratios[word], concepts[concept])
    return log_words.astype(np.float32), log_topics.astype(np.float32), np.array(objectives)
