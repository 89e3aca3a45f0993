"""Finding the figures of texts, in the pass that tags them."""

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from numbers import Real
from operator import attrgetter
from pathlib import Path
from typing import get_args

from polyseme.analysis.analyser import Analyser, Progress
from polyseme.analysis.syntax import Parser, check_parser
from polyseme.encoder.folder import find_model
from polyseme.errors import InputError
from polyseme.figurative import noun_metaphors
from polyseme.figurative.heads import Heads, heads_for
from polyseme.figurative.idioms import idioms_in
from polyseme.figurative.metonymy import metonymies_in
from polyseme.figurative.scene import Scene
from polyseme.figurative.similes import similes_in
from polyseme.figurative.verb_metaphors import verb_metaphors_in
from polyseme.knowledge.conceptnet import ConceptNet, conceptnet_if_loaded
from polyseme.methods.neural import Neural
from polyseme.tagger.pipeline import Pipeline
from polyseme.tagger.targets import Text, passage_of, several
from polyseme.text.document import Name, Words, WordTable
from polyseme.text.figures import FigurativeDocument, Figure, FigureKind
from polyseme.text.passage import Passage

KINDS: tuple[FigureKind, ...] = get_args(FigureKind)
_START = attrgetter("start")
_REMEMBERED = 20


@dataclass(frozen=True)
class FigureFinder:
    """Finds metonymy, metaphor and simile. It pickles, and can be shared by threads.

    Args:
        model: "default", "accurate", or a model's folder.
        heads: A file of heads that were trained on that model. By default the shipped ones.
        kinds: Which of "metonymy", "metaphor" and "simile" to report.
        min_confidence: Figures below this confidence are left out.
        parser: What finds subjects and objects in input without a parse: "word-order" or "spacy".
        threads: How many windows to encode at once; by default one for each core.
    """

    model: str | Path = "default"
    heads: str | Path | None = None
    kinds: Collection[FigureKind] = KINDS
    min_confidence: float = 0.5
    parser: Parser = "word-order"
    threads: int | None = None

    def __post_init__(self) -> None:
        check_parser(self.parser)
        if isinstance(self.kinds, str) or not self.kinds or not set(self.kinds) <= set(KINDS):
            raise InputError(f"kinds is a list of any of {', '.join(KINDS)}, not {self.kinds!r}")
        if not isinstance(self.min_confidence, Real) or not 0 <= float(self.min_confidence) <= 1:
            raise InputError(f"min_confidence must be from 0 to 1, not {self.min_confidence}")
        if self.threads is not None and (not isinstance(self.threads, int) or self.threads < 1):
            raise InputError(f"threads must be at least 1, not {self.threads}")
        heads_for(find_model(self.model), self.heads)

    def find(self, text: Text) -> FigurativeDocument:
        """One text, of any length, with its words and its figures."""
        (document,) = self.pipe([text])
        return document

    __call__ = find

    def pipe(
        self, texts: Iterable[Text], progress: Progress | None = None
    ) -> Iterator[FigurativeDocument]:
        """Many texts, lazily and in order. `progress` gets each count of characters done."""
        return self._documents(map(passage_of, several(texts)), progress)

    def _documents(
        self, passages: Iterable[Passage], progress: Progress | None
    ) -> Iterator[FigurativeDocument]:
        pipeline, net = _pipeline(self.model), conceptnet_if_loaded()
        heads = heads_for(find_model(self.model), self.heads)
        tables: list[WordTable] = []
        names: list[Name] = []
        figures: list[Figure] = []
        for passage, context in pipeline.analyser.run(passages, self.threads, progress):
            if context:
                tables.append(pipeline.decide(context))
                names += context.names
                scene = Scene(context, tables[-1], self.parser)
                figures += self._figures(scene, heads, net, figures[-_REMEMBERED:])
            else:
                wanted = tuple(figure for figure in figures if figure.kind in self.kinds)
                words = Words(passage.text, tables)
                yield FigurativeDocument(passage, words, tuple(names), figures=wanted)
                tables, names, figures = [], [], []

    def _figures(
        self, scene: Scene, heads: Heads, net: ConceptNet | None, earlier: list[Figure]
    ) -> list[Figure]:
        least = self.min_confidence
        compared = [*similes_in(scene, net), *noun_metaphors.equations_in(scene, net)]
        found = [
            *compared,
            *idioms_in(scene),
            *noun_metaphors.substitutions_in(scene, earlier + sorted(compared, key=_START), net),
            *noun_metaphors.genitives_in(scene, net),
            *metonymies_in(scene, heads, least, net),
        ]
        if "metaphor" in self.kinds:
            found += _unexplained(scene, verb_metaphors_in(scene, heads, least), found)
            found += noun_metaphors.states_in(scene)
        return _apart(figure for figure in found if figure.confidence >= least)


def find_figures(text: Text) -> FigurativeDocument:
    """The words and figures of one text, by the default model."""
    return _default_finder().find(text)


def count_mappings(figures: Iterable[Figure]) -> Counter[str]:
    """How often each mapping, such as "anger as heat", occurs."""
    return Counter(figure.mapping for figure in figures if figure.mapping)


def scenes_of(texts: Iterable[str], model: str | Path) -> Iterator[Scene]:
    """What the detectors would see of these texts."""
    pipeline = _pipeline(model)
    for context in pipeline.analyser.contexts(map(Passage, texts)):
        yield Scene(context, pipeline.decide(context))


def _pipeline(model: str | Path) -> Pipeline:
    return Pipeline(Analyser.of(model, encode=True, joint=True), Neural())


@cache
def _default_finder() -> FigureFinder:
    return FigureFinder()


def _unexplained(scene: Scene, verbs: Iterable[Figure], others: Sequence[Figure]) -> list[Figure]:
    """The verbs whose oddness no other figure accounts for.

    Once "the kettle" is the water, "boiled" is literal, so the surer of the two readings stays.
    "Fought", in its basic sense, is literal too in "she fought like a lion".
    """
    rivals, compared = {}, set()
    for figure in others:
        unit = scene.unit_at(figure.start)
        head = scene.slot(unit).head
        if figure.kind == "simile":
            compared.add(scene.nodes[unit - 1].start)
        elif head >= 0 and figure.pattern == "tenor-left-out":
            compared.add(scene.nodes[head].start)
        elif head >= 0 and figure.kind == "metonymy" and scene.nodes[unit].tag != "PROPN":
            rivals[scene.nodes[head].start] = figure.confidence
    return [
        verb
        for verb in verbs
        if verb.confidence > rivals.get(verb.start, -1)
        and (verb.reading or verb.start not in compared)
    ]


def _apart(figures: Iterable[Figure]) -> list[Figure]:
    """In text order, without those that overlap one that came before them."""
    kept: list[Figure] = []
    for figure in figures:
        after = bisect_left(kept, figure.end, key=_START)
        if not after or kept[after - 1].end <= figure.start:
            insort(kept, figure, key=_START)
    return kept
