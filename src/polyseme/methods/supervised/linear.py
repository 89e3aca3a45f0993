"""Methods whose score is a weighted sum of the features."""

from dataclasses import dataclass

import numpy as np

from polyseme.methods.supervised.base import Case, Supervised
from polyseme.methods.supervised.table import Classifier, Floats, Query, Table

_FEATURES_SHOWN = 3
# The encoder's dimensions are far from independent, so their sum overstates the evidence.
_VECTOR_EVIDENCE = 20.0


@dataclass(frozen=True, kw_only=True)
class Linear(Supervised):
    """Its classifiers are what `linear` makes."""

    def _judge(self, classifier: Classifier, query: Query) -> Floats:
        weights = classifier["weights"][query.places].astype(np.float32)
        scores: Floats = np.einsum("ij,ijk->ik", query.values, weights) + classifier["bias"]
        return scores + vector_scores(classifier, query)

    def _explain(self, case: Case) -> str:
        classifier, query, winner, rival, describe = case

        def lead(weights: Floats) -> Floats:
            return weights[..., winner].astype(np.float64) - weights[..., rival]

        leads = query.values[0] * lead(classifier["weights"][query.places[0]])
        reasons = [(leads[at], describe(at)) for at in leads.argsort()[-_FEATURES_SHOWN:]]
        reasons.append((lead(vector_scores(classifier, query))[0], "the encoder's vector"))
        reasons.append((lead(classifier["bias"])[()], "its prior"))
        strongest = sorted(reasons, reverse=True)[:_FEATURES_SHOWN]
        listed = ", ".join(f"{name} {gain:+.2f}" for gain, name in strongest if gain > 0)
        return f"strongest against the next sense: {listed or 'nothing'}"


def linear(weights: Floats, vector_weights: Floats, bias: Floats) -> Classifier:
    """Each has a column, or an item, for each sense."""
    return {
        "weights": weights.astype(np.float16),
        "vector_weights": vector_weights.astype(np.float32),
        "bias": bias.astype(np.float32),
    }


def vector_scores(classifier: Classifier, query: Query) -> Floats:
    scores: Floats = np.einsum("ij,jk->ik", query.vectors, classifier["vector_weights"])
    return scores


def gaussian(table: Table, evidence: float = _VECTOR_EVIDENCE) -> tuple[Floats, Floats]:
    """The weights and bias of the vectors' log-likelihood, if each sense's scatter alike."""
    answers = table.answers * table.vectors.any(1, keepdims=True)
    means = np.einsum("ij,ik->jk", table.vectors, answers) / (answers.sum(0) + 1)
    return evidence * means, -evidence * (means**2).sum(0) / 2
