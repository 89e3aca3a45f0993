"""The most similar examples vote."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from polyseme.lexicon.tables import Strings, gather, pack_strings
from polyseme.methods.supervised.base import Case, Supervised
from polyseme.methods.supervised.table import Classifier, Floats, Query, Table, unit

_EXAMPLES_SHOWN = 2
# The rest were fitted on development data.
_PRIOR_EXAMPLES = 2.0
_BALANCE = 0.2
_VECTOR_SHARE = 0.4
_LEAST_SHARE = 0.1
_SHARPNESS = 1.5
_PRIOR_WEIGHT = 0.3


@dataclass(frozen=True, kw_only=True)
class NearestNeighbours(Supervised):
    """By the cosine of the features, each weighted by how much it tells about the sense."""

    name = "knn"
    k: int = 20

    def _learn(self, table: Table) -> Classifier:
        from sklearn.preprocessing import normalize

        counts, shares = table.counts, table.answers.sum(0) + 0.1
        shares /= shares.sum()
        given = (counts + _PRIOR_EXAMPLES * shares) / (
            counts.sum(1, keepdims=True) + _PRIOR_EXAMPLES
        )
        gains = np.sqrt((given * np.log(given / shares)).sum(1).clip(1e-9))
        weighted = table.matrix.copy()
        weighted.data *= gains[weighted.indices]
        by_feature = normalize(weighted).tocsc()
        return pack_strings("snippet", map(table.snippet, range(len(table.answers)))) | {
            "gains": gains.astype(np.float32),
            "starts": by_feature.indptr,
            "examples": by_feature.indices,
            "values": by_feature.data.astype(np.float32),
            "vectors": unit(table.vectors).astype(np.float16),
            # A common sense has more neighbours to offer, so each counts a little less.
            "votes": (table.answers / shares**_BALANCE).astype(np.float32),
            "bias": (_PRIOR_WEIGHT * np.log(table.prior)).astype(np.float32),
        }

    def _judge(self, classifier: Classifier, query: Query) -> Floats:
        nearest = (self._nearest(classifier, query, row) for row in range(len(query.values)))
        votes = np.array(
            [np.einsum("i,ij", near**2, classifier["votes"][at]) for at, near in nearest]
        )
        shares = votes / votes.sum(1, keepdims=True).clip(1e-30)
        scores: Floats = _SHARPNESS * np.log(shares + _LEAST_SHARE) + classifier["bias"]
        return scores

    def _explain(self, case: Case) -> str:
        examples, similarities = self._nearest(case.classifier, case.query, 0)
        (own,) = case.classifier["votes"][examples, case.winner].nonzero()
        if not len(own):
            return "no similar example has it, but it is the commoner sense"
        snippets = Strings(case.classifier, "snippet")
        shown = (
            f'"{snippets[examples[at]]}" {similarities[at]:.2f}' for at in own[:_EXAMPLES_SHOWN]
        )
        return f"{len(own)} of the {len(examples)} nearest examples: {', '.join(shown)}"

    def _nearest(
        self, classifier: Classifier, query: Query, row: int
    ) -> tuple[NDArray[np.intp], Floats]:
        """At most `k` examples that are like one use, the nearest first, and their similarity."""
        known = query.values[row] > 0
        places = query.places[row, known]
        values = unit((query.values[row, known] * classifier["gains"][places])[None])[0]
        postings, owners = gather(classifier["starts"], places)
        products = classifier["values"][postings] * values[owners]
        similarities: NDArray[Any] = np.bincount(
            classifier["examples"][postings], products, len(classifier["votes"])
        )
        if self.encoder:
            cosines = np.einsum("ij,j", classifier["vectors"], unit(query.vectors[[row]])[0])
            similarities = similarities + _VECTOR_SHARE * (cosines - similarities)
        nearest = np.argsort(-similarities, kind="stable")[: self.k]
        nearest = nearest[similarities[nearest] > 0]
        return nearest, similarities[nearest]
