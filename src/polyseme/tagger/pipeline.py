"""The one pipeline: analyse, score, decide."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from polyseme.encoder.model import Model
from polyseme.encoder.pieces import Pieces
from polyseme.encoder.session import Codes
from polyseme.methods import Analysis, Method
from polyseme.tagger.analyse import Read, analyse_given, analyse_raw, given_within
from polyseme.tagger.glossary import Glossary
from polyseme.text.document import Document, Name, Words, WordTable
from polyseme.text.passage import Passage
from polyseme.text.ragged import bounds_of, softmax
from polyseme.text.windows import Window

WINDOWS_IN_A_BLOCK = 24
"""A method sees this many of a document's windows at once: about 2,000 words."""

Progress = Callable[[int], None]
_Job = tuple[Passage, Window | None, Pieces | None]


@dataclass(frozen=True)
class Pipeline:
    model: Model
    method: Method
    min_confidence: float
    glossary: Glossary | None

    def run(
        self,
        passages: Iterable[Passage],
        threads: int,
        progress: Progress | None = None,
    ) -> Iterator[Document]:
        block: list[Read] = []
        analyses: list[Analysis] = []
        tables: list[WordTable] = []
        names: list[Name] = []
        done = 0
        jobs = self._jobs(passages)
        for (passage, window, pieces), encoded in self.model.session.map(jobs, threads):
            if window and pieces and encoded:
                block.append(Read(window, self.model.token_vectors(pieces, encoded)))
                if passage.tokens is None:
                    analysis, found = analyse_raw(self.model, passage.text, block[-1])
                    names += found
                else:
                    analysis = analyse_given(self.model, passage.text, block[-1], passage.tokens)
                analyses.append(analysis)
            if block and (window is None or len(block) == WINDOWS_IN_A_BLOCK):
                tables.append(self._decide(passage, block, Analysis.join(analyses)))
                block, analyses = [], []
            if progress:
                reached = window.spans[-1][1] if window else len(passage.text)
                progress(reached - done)
                done = reached
            if window is None:
                words = Words(passage.text, tables)
                yield Document(passage, words, self._apart(names, words))
                tables, names, done = [], [], 0

    def _jobs(self, passages: Iterable[Passage]) -> Iterator[tuple[_Job, Codes | None]]:
        """Each window that has something to tag, then a job without one to end the passage."""
        piecer = self.model.piecer
        for passage in passages:
            for window in piecer.windows(passage.text):
                if passage.tokens is None or given_within(window, passage.tokens):
                    pieces = piecer.pieces(window.forms)
                    yield (passage, window, pieces), pieces.codes
            yield (passage, None, None), None

    def _decide(self, passage: Passage, block: list[Read], analysis: Analysis) -> WordTable:
        analysis = analysis._replace(scores=self.method(self.model, analysis))
        if self.glossary:
            analysis = self.glossary.apply(self.model, passage, block, analysis)
        order = analysis.ranking(analysis.scores)
        probabilities = softmax(analysis.scores[order], analysis.sizes).astype(np.float32)
        ranked = analysis._replace(senses=analysis.senses[order], scores=probabilities)
        if self.min_confidence:
            confidences = probabilities[ranked.starts].astype(np.float64)
            ranked = ranked.select((confidences >= self.min_confidence).nonzero()[0])
        tokens = passage.tokens
        return WordTable(
            self.model.lexicon,
            self.glossary.senses if self.glossary else (),
            ranked.spans,
            [tokens[number].id for number in ranked.given.tolist()] if tokens else None,
            bounds_of(ranked.sizes),
            ranked.senses,
            ranked.scores.astype(np.float32, copy=False),
        )

    def _apart(self, names: list[Name], words: Words) -> tuple[Name, ...]:
        """The names that no glossary term has claimed."""
        if self.glossary and names:
            starts, ends = np.array([(0, 0), *((word.start, word.end) for word in words)]).T
            return tuple(n for n in names if ends[starts.searchsorted(n.end) - 1] <= n.start)
        return tuple(names)
