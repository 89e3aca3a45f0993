"""A decision list (Yarowsky 1994): the one most telling feature decides."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.analyser import Analyser
from polyseme.errors import InputError, NotFoundError
from polyseme.lexicon import spelling, wordnet
from polyseme.lexicon.tables import Strings, pack_strings
from polyseme.methods.supervised.base import Case, Supervised
from polyseme.methods.supervised.linear import gaussian, vector_scores
from polyseme.methods.supervised.table import Classifier, Floats, Query, Table
from polyseme.methods.supervised.templates import CHANCE_SCALES, SEARCHES, TEMPLATES

_DEFAULT = "otherwise"
_VECTOR = "the encoder's vector"
# The best of a hundred rules looks better than it is. This was fitted on development data.
_TRUST = 0.7
# So that the vector can compete with them.
_VECTOR_EVIDENCE = 60.0


class Rule(NamedTuple):
    strength: float
    """The logarithm of the odds that it is right."""
    condition: str
    label: str

    def __str__(self) -> str:
        return f"{self.strength:5.2f}  {self.condition} -> {self.label}"


@dataclass(frozen=True, kw_only=True)
class DecisionList(Supervised):
    """A rule's strength is the log-likelihood ratio of its sense against all the others."""

    name = "decision-list"
    smoothing: float = 0.5
    """Shared out among the senses, and added to each feature's counts."""

    # What an example counts for. These were fitted on development data.
    _template_scales: ClassVar[dict[str, float]] = {
        **CHANCE_SCALES,
        **dict.fromkeys(["lemma -2", "lemma +2", *(search.name for search in SEARCHES)], 0.4),
        **dict.fromkeys(["lemma -1", "lemma +1"], 2.5),
        **{template.name: 2.5 for template in TEMPLATES if len(template.parts) == 3},
    }

    def rules(self, word: str, pos: str | None = None) -> list[Rule]:
        """A word's rules, the strongest first. The last is the default."""
        if self.trained:
            words = zip(self.trained.vocabulary.words, self.trained.classifiers, strict=True)
            found = [
                (classifier, one.labels)
                for one, classifier in words
                if spelling(one.lemma) == spelling(word) and pos in (None, one.pos)
            ]
        else:
            found = self._semcor_lists(word, pos)
        if not found:
            raise NotFoundError(f"this {self.name} has no rules for {word!r}")
        if len(found) > 1:
            raise InputError(f"{word!r} has several parts of speech; give one as pos")
        return _rules(*found[0])

    def _write(self, folder: Path) -> None:
        assert self.trained
        lines: list[str] = []
        for word, learned in zip(
            self.trained.vocabulary.words, self.trained.classifiers, strict=True
        ):
            lines += ".".join(filter(None, word[:2])), *map(str, _rules(learned, word.labels)), ""
        (folder / "rules.txt").write_text("\n".join(lines), "utf-8", "backslashreplace")

    def _semcor_lists(self, word: str, pos: str | None) -> list[tuple[Classifier, tuple[str, ...]]]:
        lexicon, semcor = wordnet(), self._semcor(Analyser.of())
        keys: dict[int, list[str]] = {}
        for sense in lexicon.senses(word, pos):
            if spelling(sense.lemma) == spelling(word):
                keys.setdefault(lexicon.arrays.sense_entry.item(sense.index), []).append(sense.key)
        tables = (replace(semcor.table(e, self._weights, self.glosses), named=True) for e in keys)
        return [
            (self._classifier(table) if len(own) > 1 else {}, tuple(own))
            for table, own in zip(tables, keys.values(), strict=True)
        ]

    def _learn(self, table: Table) -> Classifier:
        # Glosses give every sense a few examples, which would hide how rare some senses are.
        correction = table.prior / table.answers.sum(0).clip(1e-3)
        correction[~table.answers.any(0)] = correction[table.answers.any(0)].min()
        counts = (table.counts + self.smoothing / len(table.prior)) * correction
        odds = np.log(counts / counts.sum(1, keepdims=True), dtype=np.float32)
        default = np.log(table.prior, dtype=np.float32)
        vector_weights, bias = gaussian(table, _VECTOR_EVIDENCE)
        classifier = {"odds": odds, "default": default, "vector_weights": vector_weights}
        useful = (_strength(odds) > _strength(default)).tolist() if table.named else ()
        conditions = (table.describe(at) if wanted else "" for at, wanted in enumerate(useful))
        return classifier | {"bias": bias + default} | pack_strings("condition", conditions)

    def _judge(self, classifier: Classifier, query: Query) -> Floats:
        options, chosen = self._deciding(classifier, query)
        scores: Floats = _TRUST * options[np.arange(len(chosen)), chosen]
        return scores

    def _explain(self, case: Case) -> str:
        (options,), (chosen,) = self._deciding(case.classifier, case.query)
        if chosen == 0:
            return "no rule applies, so the default decided: the commonest sense"
        condition = _VECTOR if chosen == 1 else case.describe(chosen - 2)
        return f"the deciding rule: {condition}, of strength {_strength(options[chosen]):.2f}"

    def _deciding(self, classifier: Classifier, query: Query) -> tuple[Floats, NDArray[np.intp]]:
        """For each use, the odds by the default, the vector and each feature, and which wins."""
        default = np.tile(classifier["default"], (len(query.values), 1))
        vector = vector_scores(classifier, query) + classifier["bias"] if self.encoder else default
        options = np.hstack([default[:, None], vector[:, None], classifier["odds"][query.places]])
        strengths = _strength(options)
        strengths[:, 2:][query.values == 0] = -np.inf
        return options, strengths.argmax(1)


def _rules(classifier: Classifier, labels: tuple[str, ...]) -> list[Rule]:
    if not classifier:
        return [Rule(0.0, _DEFAULT, labels[0])]
    odds, default = classifier["odds"], classifier["default"]
    strengths, conditions = _strength(odds), Strings(classifier, "condition")
    order = np.argsort(-strengths, kind="stable")[: (strengths > _strength(default)).sum()]
    rules = [Rule(strengths.item(at), conditions[at], labels[odds[at].argmax()]) for at in order]
    return [*rules, Rule(float(_strength(default)), _DEFAULT, labels[default.argmax()])]


def _strength(odds: Floats) -> Floats:
    """The log-odds of the likeliest sense, along the last axis, against all the others."""
    ranked = np.sort(odds, -1)
    shifted = ranked[..., :-1] - ranked[..., -2:-1]
    strength: Floats = ranked[..., -1] - ranked[..., -2] - np.log(np.exp(shifted).sum(-1))
    return strength
