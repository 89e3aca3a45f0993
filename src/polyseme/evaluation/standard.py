"""The gold standard: for each target, which answers are right and how hard it is to guess one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from polyseme.corpora.sample_keys import NOT_SENSES
from polyseme.evaluation.benchmark import Benchmark, Target
from polyseme.evaluation.grouping import Grouping, sense_of
from polyseme.evaluation.other_wordnets import senses_of
from polyseme.evaluation.scores import Outcome
from polyseme.lexicon import POS, Lexicon, Sense, wordnet

# Keys from an older WordNet mostly survive, whereas Senseval-3's verbs, half of it, have none.
_WORDNET_SHARE = 0.8


class Gold(NamedTuple):
    groups: frozenset[str]
    pos: str | None
    is_first: bool | None
    """Whether WordNet's first sense is right, or None if the senses are not WordNet's."""
    chance: float | None
    """That a sense drawn at random is right, or None if the word is not ambiguous."""
    unknown_keys: int


class Standard:
    def __init__(
        self,
        test: Benchmark,
        training: Benchmark | None,
        group_of: Grouping,
        lexicon: Lexicon | None = None,
    ) -> None:
        self._lexicon = lexicon or wordnet()
        self.targets = test.targets
        self.is_sample = test.kind == "lexical-sample"
        self.own_labels = self.is_sample and (
            training is not None or not _are_wordnets(self.targets)
        )
        """Whether a word's senses are those that the data shows, and not WordNet's."""
        self._group_of = group_of
        self._training = _label_counts((training or test).targets) if self.own_labels else {}
        self._test = _label_counts(self.targets) if self.own_labels else {}
        gold_of = cache(self._gold)
        self.gold = [gold_of(t.keys, t.lemma, t.pos, t.item) for t in self.targets]

    def outcomes(self, labels: Iterable[str | None]) -> list[Outcome]:
        """Judge a label, or the lack of one, for each target."""
        return [self._outcome(*pair) for pair in zip(labels, self.gold, strict=True)]

    def most_frequent(self) -> list[str | None]:
        """Each target's word's commonest label in training, or else in the test data itself."""
        best = {item: counts.most_common(1)[0][0] for item, counts in self._training.items()}
        return [best.get(target.item) for target in self.targets]

    def _outcome(self, label: str | None, gold: Gold) -> Outcome:
        if label is None:
            return Outcome.UNANSWERED if gold.groups else Outcome.RIGHT
        return Outcome.RIGHT if self._group_of(label) in gold.groups else Outcome.WRONG

    def _gold(self, keys: tuple[str, ...], lemma: str | None, pos: str | None, item: str) -> Gold:
        groups = frozenset(map(self._group_of, keys))
        senses = [sense for key in keys for sense in senses_of(key, lemma, self._lexicon)[:1]]
        if self.own_labels:
            seen = {*self._training.get(item, ()), *self._test[item]}
            choices, is_first = list(seen.difference(NOT_SENSES)), None
        else:
            choices = _wordnet_choices(self._lexicon, lemma, pos, senses)
            is_first = any(sense.rank == 1 for sense in senses) if senses else None
        rivals = list(map(self._group_of, choices))
        right = sum(group in groups for group in rivals)
        chance = right / len(rivals) if len(set(rivals)) > 1 else None
        pos = senses[0].pos if senses else pos if self.is_sample else None
        return Gold(groups, pos, is_first, chance, len(keys) - len(senses))


def _are_wordnets(targets: Sequence[Target]) -> bool:
    known = sum(any(map(sense_of, target.keys)) for target in targets)
    return known >= _WORDNET_SHARE * len(targets)


def _label_counts(targets: Iterable[Target]) -> dict[str, Counter[str]]:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for target in targets:
        counts[target.item].update(target.keys)
    return {item: labels for item, labels in counts.items() if labels}


def _wordnet_choices(
    lexicon: Lexicon, lemma: str | None, pos: str | None, gold: Sequence[Sense]
) -> list[str]:
    """The labels of the given lemma's senses, or failing that of the gold sense's lemma."""
    entry = lexicon.entry(lemma.lower(), pos) if lemma and pos and pos in POS else None
    if entry is None and gold:
        entry = int(lexicon.arrays.sense_entry[gold[0].index])
    if entry is None:
        return []
    senses = range(*lexicon.arrays.entry_start[entry : entry + 2])
    return [Sense(lexicon, sense).label for sense in senses]
