"""A linear support vector machine for each sense, against the word's other senses."""

import threading
import warnings
from dataclasses import dataclass

import numpy as np

from polyseme.methods.supervised.linear import Linear, linear
from polyseme.methods.supervised.table import Classifier, Table

# These turn margins into log-odds, and were fitted on development data.
_LOG_ODDS_OF_A_MARGIN = 3.0
_PRIOR_WEIGHT = 0.1
_VECTOR_LENGTH = 8.0
_ONE_AT_A_TIME = threading.Lock()  # liblinear has one random generator for the whole process.


@dataclass(frozen=True, kw_only=True)
class SupportVectors(Linear):
    name = "svm"
    cost: float = 0.06
    """What a misjudged example costs: scikit-learn's C."""

    def _learn(self, table: Table) -> Classifier:
        from scipy.sparse import csr_array, hstack
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.svm import LinearSVC

        matrix, count = table.matrix, len(table.ids)
        if self.encoder:
            matrix = hstack([matrix, csr_array(_VECTOR_LENGTH * table.vectors)], "csr")
        rows, senses = table.answers.nonzero()
        seen = np.unique(senses)
        # A sense with no example stays on the wrong side of the margin.
        weights = np.zeros((matrix.shape[1], len(table.prior)))
        margins = np.where(table.answers.any(0), 0.0, -1.0)
        if len(seen) > 1:
            model = LinearSVC(C=self.cost, dual=True, tol=0.05, random_state=0)
            with _ONE_AT_A_TIME, warnings.catch_warnings():
                warnings.simplefilter("ignore", ConvergenceWarning)
                warnings.filterwarnings("ignore", "The number of unique classes")
                model.fit(matrix[rows], senses, table.answers[rows, senses])
            signs = [-1, 1] if len(seen) == 2 else 1  # Two senses share one boundary.
            weights[:, seen], margins[seen] = model.coef_.T * signs, model.intercept_ * signs
        weights *= _LOG_ODDS_OF_A_MARGIN
        bias = _LOG_ODDS_OF_A_MARGIN * margins + _PRIOR_WEIGHT * np.log(table.prior)
        return linear(weights[:count], _VECTOR_LENGTH * weights[count:], bias)
