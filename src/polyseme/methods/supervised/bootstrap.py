"""Yarowsky's bootstrapping (1995): seeds label a few uses, whose features label the rest."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import ClassVar, Literal, Self

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.analyser import Analyser
from polyseme.analysis.context import Context
from polyseme.errors import InputError
from polyseme.methods.base import Evidence
from polyseme.methods.supervised.base import Case, Supervised
from polyseme.methods.supervised.decision_list import DecisionList
from polyseme.methods.supervised.features import Features, extract
from polyseme.methods.supervised.growth import agreed, grow
from polyseme.methods.supervised.lessons import Progress, bare_context, corpus_of
from polyseme.methods.supervised.naive_bayes import NaiveBayes
from polyseme.methods.supervised.seeds import Seeds, checked_seeds, seeded
from polyseme.methods.supervised.table import Classifier, Floats, Query, Table
from polyseme.methods.supervised.templates import CHANCE_SCALES
from polyseme.methods.supervised.words import Vocabulary
from polyseme.text.passage import Passage

_MOST_ROUNDS = 1_000


@dataclass(frozen=True, kw_only=True)
class Bootstrap(Supervised):
    """It has nothing to say until `from_seeds`."""

    name = "bootstrap"
    learner: Literal["naive-bayes", "decision-list"] = "naive-bayes"
    """What labels the uses in each round, and what is left at the end."""
    rounds: int = 10
    discourse: bool = True
    """Whether a word's other uses in the same text count for their sense."""
    glosses: bool = field(default=False, repr=False)

    _template_scales: ClassVar[dict[str, float]] = CHANCE_SCALES
    _overruled: ClassVar[str] = "one sense per discourse: the word's other uses here have this one"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.learner not in (NaiveBayes.name, DecisionList.name):
            raise InputError("bootstrap's learner is naive-bayes or decision-list")
        if self.rounds > _MOST_ROUNDS:
            raise InputError(f"bootstrap's rounds are limited to {_MOST_ROUNDS:,}")

    def from_seeds(
        self,
        seeds: Seeds,
        texts: Iterable[str | Passage],
        model: str | Path = "default",
        progress: Progress | None = None,
    ) -> Self:
        """A copy that has learned the seeds' senses from unlabelled texts, each a discourse."""
        report = progress or (lambda *_: None)
        seeds_of = checked_seeds(seeds)
        vocabulary = Vocabulary(list(seeds_of))
        analyser = Analyser.of(model, encode=self.encoder)
        found = list(_uses(vocabulary, texts, analyser))
        if not found:
            raise InputError(f"the texts have no use of {vocabulary.words[0].lemma!r}")
        corpus = corpus_of([each[:2] for each in found], analyser, self.parser == "spacy", report)
        numbers = np.concatenate([own for *_, own in found])
        discourses = np.arange(len(found)).repeat([len(own) for *_, own in found])
        classifiers = []
        for number, (word, own) in enumerate(seeds_of.items()):
            (uses,) = (numbers == number).nonzero()
            first = seeded(corpus, uses, word, own)
            table = self._table(extract(corpus, uses), np.ones_like(first))
            groups = discourses[uses] if self.discourse else uses
            answers = grow(table, first, groups, self.rounds, self.learner == DecisionList.name)
            sure = answers.any(1)
            learned = self._table(extract(corpus, uses[sure]), answers[sure])
            classifiers.append(self._classifier(learned))
            report("Learning words", len(classifiers), len(seeds_of))
        return self._with(vocabulary, classifiers, analyser)

    def score(self, context: Context) -> Evidence:
        if self.trained is None:
            raise InputError(
                "bootstrap must first learn from seed words and unlabelled text: run "
                "polyseme train --method bootstrap --seeds FILE -i TEXT -o DIR, then --method DIR"
            )
        return super().score(context)

    def _scores(self, classifier: Classifier, features: Features, rows: list[int]) -> Floats:
        scores = super()._scores(classifier, features, rows)
        return agreed(scores, np.zeros(len(rows), np.intp)) if self.discourse else scores

    def _learn(self, table: Table) -> Classifier:
        return self._learner._learn(table)

    def _judge(self, classifier: Classifier, query: Query) -> Floats:
        return self._learner._judge(classifier, query)

    def _explain(self, case: Case) -> str:
        return self._learner._explain(case)

    def _write(self, folder: Path) -> None:
        self._learner._write(folder)

    @cached_property
    def _learner(self) -> Supervised:
        if self.learner == DecisionList.name:
            return DecisionList(encoder=self.encoder, trained=self.trained)
        return NaiveBayes(encoder=self.encoder, evidence=0.5)


def _uses(
    vocabulary: Vocabulary, texts: Iterable[str | Passage], analyser: Analyser
) -> Iterator[tuple[Passage, NDArray[np.intp], list[int]]]:
    """Each passage that has any of the words, with their spans and which they are."""
    if isinstance(texts, str) or not isinstance(texts, Iterable):
        raise InputError("give a list or other iterable of texts; for one text, write [text]")
    for text in texts:
        if not isinstance(text, str | Passage):
            raise InputError(f"a text must be a string, not {type(text).__name__}")
        passage = Passage(text) if isinstance(text, str) else text
        words, numbers = vocabulary.find(bare_context(passage, np.zeros((0, 2), np.intp), analyser))
        if numbers:
            yield passage, words.spans[:, :2], numbers
