"""The one pipeline: analyse, score, decide."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.analyser import Analyser, Progress
from polyseme.analysis.context import Context
from polyseme.analysis.words import Analysis
from polyseme.lexicon import Lexicon
from polyseme.methods import Evidence, Method
from polyseme.methods.baselines import by_rank, log_frequency
from polyseme.tagger.glossary import Glossary
from polyseme.text.document import Document, Name, Words, WordTable
from polyseme.text.passage import Passage
from polyseme.text.ragged import bounds_of, softmax

Fallback = Literal["first-sense", "random", "none"]
Ties = Literal["first", "random"]

_TIE_SEED = 1 << 32  # Apart from any seed that the `random` method is likely to get.


@dataclass(frozen=True)
class Pipeline:
    analyser: Analyser
    method: Method
    min_confidence: float = 0.0
    glossary: Glossary | None = None
    fallback: Fallback = "first-sense"
    ties: Ties = "first"
    explain: bool = False
    groups: NDArray[np.int32] | None = None
    """For coarse tagging, the sense that stands for each sense's group."""
    translate_into: Lexicon | None = None

    def run(
        self,
        passages: Iterable[Passage],
        threads: int,
        progress: Progress | None = None,
        at_hand: bool = False,
    ) -> Iterator[Document]:
        tables: list[WordTable] = []
        names: list[Name] = []
        for passage, context in self.analyser.run(passages, threads, progress, at_hand):
            if context:
                evidence = self.method.score(context)
                tables.append(self._decide(context, evidence))
                if passage.tokens is None:
                    names += context.names if evidence.names is None else evidence.names
            else:
                words = Words(passage.text, tables)
                language = self.analyser.lexicon.language
                yield Document(passage, words, self._apart(names, words), language)
                tables, names = [], []

    def decide(self, context: Context) -> WordTable:
        """The method's answers for one context, so that several methods can share an analysis."""
        return self._decide(context, self.method.score(context))

    def _decide(self, context: Context, evidence: Evidence) -> WordTable:
        passage, lexicon = context.passage, context.lexicon
        scored = (evidence.words or context.words)._replace(scores=evidence.scores)
        words, undecided = (scored, None) if self.method.joint else self._settle(context, scored)
        if self.glossary:
            words = self.glossary.apply(context.load_model(), passage, context.reads, words)
        if self.groups is not None:
            words = words.merged(self._shown(words.senses))
        ranked = self._rank(context, words, undecided)
        best = ranked.senses[ranked.starts]
        fallback = None
        if undecided is not None:
            fallback = np.isin(ranked.spans[:, 0], undecided, kind="table")
            fallback &= (best < lexicon.sense_count) | (not self.glossary)
        tokens = passage.tokens
        return WordTable(
            lexicon,
            self.glossary.senses if self.glossary else self.method.labels,
            ranked.spans,
            [tokens[number].id for number in ranked.given.tolist()] if tokens else None,
            bounds_of(ranked.sizes),
            ranked.senses,
            ranked.scores.astype(np.float32, copy=False),
            fallback,
            self._explanations(evidence, scored, ranked, fallback) if self.explain else None,
            self.translate_into,
        )

    def _settle(self, context: Context, words: Analysis) -> tuple[Analysis, NDArray[np.intp]]:
        """The words to answer, with the prior and the fallback, and where the undecided begin."""
        scores, starts = words.scores, words.starts
        alike = np.maximum.reduceat(scores, starts) == np.minimum.reduceat(scores, starts)
        undecided = alike & (words.sizes > 1)
        if weight := self.method.prior_weight:
            scores = scores + weight * log_frequency(context.lexicon, words.senses)
        instead = by_rank(words) * (self.fallback == "first-sense")
        scores = np.where(alike.repeat(words.sizes), instead, scores)
        kept = (words.given >= 0) | (context.passage.tokens is None)
        if self.fallback == "none":
            kept &= ~undecided
        return words._replace(scores=scores).select(kept.nonzero()[0]), words.spans[undecided, 0]

    def _rank(
        self, context: Context, words: Analysis, undecided: NDArray[np.intp] | None
    ) -> Analysis:
        """Each confident word's candidates, best first, with their probabilities as scores."""
        draws = None
        if "random" in (self.ties, self.fallback):
            draws = context.random(_TIE_SEED).random(len(words.senses))
            if self.ties == "first":
                unsettled = np.isin(words.spans[:, 0], [] if undecided is None else undecided)
                draws *= unsettled.repeat(words.sizes)
        order = words.ranking(words.scores, draws)
        probabilities = softmax(words.scores[order], words.sizes).astype(np.float32)
        ranked = words._replace(senses=words.senses[order], scores=probabilities)
        if self.min_confidence:
            confidences = probabilities[ranked.starts].astype(np.float64)
            ranked = ranked.select((confidences >= self.min_confidence).nonzero()[0])
        return ranked

    def _explanations(
        self,
        evidence: Evidence,
        scored: Analysis,
        ranked: Analysis,
        fallback: NDArray[np.bool_] | None,
    ) -> list[str]:
        bounds = bounds_of(scored.sizes).tolist()
        places = scored.spans[:, 0].searchsorted(ranked.spans[:, 0]).tolist()
        best = ranked.senses[ranked.starts].tolist()
        shown = self._shown(scored.senses)
        explanations = []
        for row, (word, sense) in enumerate(zip(places, best, strict=True)):
            own = slice(bounds[word], bounds[min(word + 1, len(scored.sizes))])
            senses = shown[own].tolist()
            if sense not in senses:
                why = "the glossary's definition fits best"
            elif fallback is not None and fallback[row]:
                why = f"no evidence, so the fallback decided: {self.fallback}"
            elif len(senses) == 1:
                why = "its only sense"
            else:
                scores = scored.scores[own]
                member = int(np.where(shown[own] == sense, scores, -np.inf).argmax())
                why = evidence.explain(word, own.start + member)
                if scores[member] < scores.max():
                    reason = "is more frequent" if self.groups is None else "is likelier in all"
                    why += f"; another sense had more evidence, but this one {reason}"
            explanations.append(why)
        return explanations

    def _shown(self, senses: NDArray[np.int32]) -> NDArray[np.int32]:
        """What each sense comes out as. A glossary's or a method's own are in no group."""
        if self.groups is None:
            return senses
        return np.where(senses < len(self.groups), self.groups.take(senses, mode="clip"), senses)

    def _apart(self, names: list[Name], words: Words) -> tuple[Name, ...]:
        """The names that no glossary term has claimed."""
        if self.glossary and names:
            starts, ends = np.array([(0, 0), *((word.start, word.end) for word in words)]).T
            return tuple(n for n in names if ends[starts.searchsorted(n.end) - 1] <= n.start)
        return tuple(names)
