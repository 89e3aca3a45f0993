"""Finding the figures of texts, in the pass that tags them."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from polyseme.analysis.analyser import Analyser
from polyseme.figurative.scene import Scene
from polyseme.methods.neural import Neural
from polyseme.tagger.pipeline import Pipeline
from polyseme.text.passage import Passage


def scenes_of(texts: Iterable[str], model: str | Path) -> Iterator[Scene]:
    """What the detectors would see of these texts."""
    pipeline = _pipeline(model)
    for context in pipeline.analyser.contexts(map(Passage, texts)):
        yield Scene(context, pipeline.decide(context))


def _pipeline(model: str | Path) -> Pipeline:
    return Pipeline(Analyser.of(model, encode=True, joint=True), Neural())
