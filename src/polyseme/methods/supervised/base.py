"""What the supervised methods share: all but how one word is learned, judged and explained."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, partial
from math import inf
from numbers import Real
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.analyser import Analyser
from polyseme.analysis.context import Context
from polyseme.analysis.words import Analysis
from polyseme.corpora.examples import Example
from polyseme.errors import InputError
from polyseme.methods.base import Evidence, Method
from polyseme.methods.saved import saving
from polyseme.methods.supervised.features import Features, extract
from polyseme.methods.supervised.lessons import (
    Progress,
    checked_examples,
    corpus_of,
    lessons,
    marked_passages,
)
from polyseme.methods.supervised.semcor import Semcor, semcor_for
from polyseme.methods.supervised.stored import Trained, encoder_digest
from polyseme.methods.supervised.table import Classifier, Floats, Query, Table
from polyseme.methods.supervised.templates import FAMILIES, TEMPLATES, Family
from polyseme.methods.supervised.uses import CorpusBuilder
from polyseme.methods.supervised.words import UNTRAINED, Vocabulary
from polyseme.text.document import GlossarySense


class Case(NamedTuple):
    """One decision, to be explained."""

    classifier: Classifier
    query: Query
    """Of one row."""
    winner: int
    rival: int
    describe: Callable[[int], str]
    """Names the feature in a column of the query."""


@dataclass(frozen=True, kw_only=True)
class Supervised(Method):
    """A classifier for each word. Until `fit`, it learns from SemCor."""

    features: tuple[Family, ...] = FAMILIES
    encoder: bool = False
    """Whether the encoder's vector for the word is a feature."""
    parser: Literal["input", "spacy"] = "input"
    """Whether spaCy parses the text that has no parse of its own."""
    glosses: bool = True
    """Whether WordNet's glosses and example sentences join SemCor's examples."""
    trained: Trained | None = field(default=None, repr=False)

    _template_scales: ClassVar[dict[str, float]] = {}
    """By name or else by family, where a method does better with other weights."""
    _overruled: ClassVar[str] = "the encoder matches it best with this definition"
    """Why a sense won that `_judge` did not put first."""

    def __post_init__(self) -> None:
        listed = isinstance(self.features, tuple | list) and self.features
        if not listed or not all(family in FAMILIES for family in listed):
            raise InputError(f"{self.name}'s features are one or more of {', '.join(FAMILIES)}")
        object.__setattr__(self, "features", tuple(self.features))
        if self.parser not in ("input", "spacy"):
            raise InputError(f"{self.name}'s parser is input or spacy, not {self.parser!r}")
        for option, value in self._options.items():
            kind = type(self.__dataclass_fields__[option].default)
            is_number = isinstance(value, Real if kind is float else int)
            if kind in (int, float) and not (is_number and 1e-6 <= value <= 1e6):
                raise InputError(f"{self.name}'s {option} must be from 0.000001 to 1000000")

    @abstractmethod
    def _learn(self, table: Table) -> Classifier: ...

    @abstractmethod
    def _judge(self, classifier: Classifier, query: Query) -> Floats:
        """A row for each use, with each sense's log-odds."""

    @abstractmethod
    def _explain(self, case: Case) -> str: ...

    @property
    def uses_encoder(self) -> bool:
        return self.encoder

    @property
    def labels(self) -> Sequence[GlossarySense]:
        return self.trained.vocabulary.labels if self.trained else ()

    def fit(
        self,
        examples: Iterable[Example],
        model: str | Path = "default",
        progress: Progress | None = None,
    ) -> Self:
        """A copy that has learned these examples alone. `model` matters only with `encoder`."""
        report = progress or (lambda *_: None)
        checked = checked_examples(examples)
        taught = list(lessons(checked))
        vocabulary = Vocabulary([lesson.word for lesson in taught])
        analyser = Analyser.of(model, encode=self.encoder)
        corpus = corpus_of(marked_passages(checked), analyser, self.parser == "spacy", report)
        classifiers = []
        for word, uses, answers in taught:
            if len(word.labels) > 1:
                classifiers.append(self._classifier(self._table(extract(corpus, uses), answers)))
            else:
                classifiers.append({})
            report("Learning words", len(classifiers), len(taught))
        return self._with(vocabulary, classifiers, analyser)

    def save(self, folder: str | Path) -> None:
        """Write what `fit` learned to a new or empty folder, which then serves as a method."""
        if self.trained is None:
            raise InputError(f"{self.name} has learned nothing to save; save what fit returns")
        with saving(folder, self.name) as draft:
            self.trained.write(draft, {"method": self.name, **self._options})
            self._write(draft)

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        trained, options = Trained.read(Path(folder), cls.name)
        return cls(**options, trained=trained)

    def score(self, context: Context) -> Evidence:
        classifier_of: Callable[[int], Classifier]
        if self.trained:
            words, numbers = self._trained_words(context, self.trained)
            classifier_of = self.trained.classifiers.__getitem__
        else:
            words, numbers = context.words, context.entries.tolist()
            classifier_of = self._from_semcor(context)
        is_wanted = (words.given >= 0) | (context.passage.tokens is None)
        (asked,) = (is_wanted & (words.sizes > 1) & (np.array(numbers) != UNTRAINED)).nonzero()
        builder = CorpusBuilder(self.encoder, self.parser == "spacy")
        builder.add(replace(context, words=words.select(asked)))
        features = extract(builder.corpus())
        rows_of: dict[int, list[int]] = {}
        for row, word in enumerate(asked.tolist()):
            rows_of.setdefault(numbers[word], []).append(row)

        scores, starts = np.zeros(len(words.senses)), words.starts
        for number, rows in rows_of.items():
            if classifier := classifier_of(number):
                judged = self._scores(classifier, features, rows)
                scores[starts[asked[rows], None] + np.arange(judged.shape[1])] = judged

        def explain(word: int, candidate: int) -> str:
            row, classifier = int(asked.searchsorted(word)), classifier_of(numbers[word])
            own, winner = scores[starts[word] :][: words.sizes[word]], candidate - starts[word]
            rival = int(np.where(np.arange(len(own)) == winner, -inf, own).argmax())
            query = Query.of(features, [row], classifier, self._weights)
            judged = self._judge(classifier, query)[0]
            if judged[winner] < judged.max() or not (self.encoder or query.values.any()):
                return self._overruled
            describe = partial(features.describe, row)
            return self._explain(Case(classifier, query, winner, rival, describe))

        return Evidence(scores, explain, words if self.trained else None)

    def _write(self, folder: Path) -> None:
        """Add files that are for people to read."""

    def _scores(self, classifier: Classifier, features: Features, rows: list[int]) -> Floats:
        query = Query.of(features, rows, classifier, self._weights)
        scores = self._judge(classifier, query)
        if "definitions" in classifier:
            vectors, definitions = features.vectors[rows], classifier["definitions"]
            scores = scores + np.einsum("ij,kj->ik", vectors, definitions)
        return scores if self.encoder else scores * query.values.any(1, keepdims=True)

    def _table(self, features: Features, answers: NDArray[np.bool_]) -> Table:
        counts = (answers.T / answers.sum(1)).sum(1)
        return replace(Table.of([features], answers, self._weights, counts), named=True)

    def _classifier(self, table: Table) -> Classifier:
        if not len(table.ids):
            return {}
        return self._learn(table) | {"ids": table.ids, "centre": table.centre}

    def _with(
        self, vocabulary: Vocabulary, classifiers: list[Classifier], analyser: Analyser
    ) -> Self:
        encoder = encoder_digest(analyser.load_model()) if self.encoder else ""
        return replace(self, trained=Trained(vocabulary, classifiers, encoder))

    def _trained_words(self, context: Context, trained: Trained) -> tuple[Analysis, list[int]]:
        if trained.encoder != (encoder_digest(context.load_model()) if self.encoder else ""):
            raise InputError(
                f"this {self.name} learned from another model's vectors; "
                "use that model with it, or train it again"
            )
        return trained.vocabulary.find(context)

    def _semcor(self, analyser: Analyser) -> Semcor:
        return semcor_for(self.name, replace(analyser, encode=self.encoder), self.parser == "spacy")

    def _from_semcor(self, context: Context) -> Callable[[int], Classifier]:
        semcor, arrays = self._semcor(Analyser(context.load_model)), context.lexicon.arrays

        def learn(entry: int) -> Classifier:
            classifier = self._classifier(semcor.table(entry, self._weights, self.glosses))
            if classifier and self.encoder and self.glosses:
                synsets = arrays.sense_synset[slice(*arrays.entry_start[entry : entry + 2])]
                classifier["definitions"] = context.load_model().senses[synsets]
            return classifier

        recipe = repr(self)
        return lambda entry: semcor.classifier(recipe, entry, partial(learn, entry))

    @property
    def _options(self) -> dict[str, Any]:
        return {option.name: getattr(self, option.name) for option in fields(self) if option.repr}

    @cached_property
    def _weights(self) -> Floats:
        """Each template's."""
        scales = self._template_scales
        weights = [
            one.weight * scales.get(one.name, scales.get(one.family, 1)) for one in TEMPLATES
        ]
        return np.where([one.family in self.features for one in TEMPLATES], weights, 0.0)
