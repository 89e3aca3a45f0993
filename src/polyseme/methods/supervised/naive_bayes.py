"""Naive Bayes: every feature is independent evidence."""

from dataclasses import dataclass

import numpy as np

from polyseme.methods.supervised.linear import Linear, gaussian, linear
from polyseme.methods.supervised.table import Classifier, Table


@dataclass(frozen=True, kw_only=True)
class NaiveBayes(Linear):
    """Multinomial over the features, and Gaussian over the encoder's vector."""

    name = "naive-bayes"
    smoothing: float = 0.1
    """Added to each count, and as much again in proportion to the feature's overall frequency."""
    evidence: float = 0.2
    """What the features' log-likelihood is multiplied by, since they are not independent."""

    def _learn(self, table: Table) -> Classifier:
        from sklearn.naive_bayes import MultinomialNB

        counts = table.counts
        overall = counts.sum(1) / counts.sum(1).mean()
        model = MultinomialNB(alpha=self.smoothing * (1 + overall))
        # A sense's summed examples are as good as the examples, and it may have none.
        likelihoods = model.fit(counts.T, np.arange(counts.shape[1])).feature_log_prob_.T
        weights = self.evidence * (likelihoods - likelihoods.mean(1, keepdims=True))
        vector_weights, bias = gaussian(table)
        return linear(weights, vector_weights, bias + np.log(table.prior))
