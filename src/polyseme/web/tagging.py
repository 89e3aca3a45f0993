"""The methods that the server offers, and tagging with a request's options."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import lru_cache
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple

from polyseme.corpora.writers.jsonl import json_line
from polyseme.errors import InputError
from polyseme.methods import Method, find_method
from polyseme.methods.traits import describe
from polyseme.tagger import Tagger
from polyseme.tagger.sense_ids import id_of
from polyseme.text.document import Document
from polyseme.text.passage import Passage
from polyseme.web.lanes import Checkpoint, Work
from polyseme.web.responses import compact

if TYPE_CHECKING:
    from polyseme.lexicon import Sense
    from polyseme.text.document import GlossarySense

READY_METHODS = (
    "neural", "first-sense", "lesk", "extended-lesk", "context-cosine", "walker",
    "conceptual-density", "sense-graph", "pagerank", "selectional", "compact", "vote", "random",
)  # fmt: skip
"""Those that need no corpus, training or download."""

_FOLDERS = re.compile(r"[^,=+]*[/\\](?=[^,=+/\\])")
_WARM_UP = "She sat on the bank."


class Options(NamedTuple):
    method: str
    min_confidence: float
    coarse: bool
    explain: bool
    alternatives: bool


class Tagging:
    """Copies of one tagger, which share its model and each method's tables."""

    def __init__(self, tagger: Tagger, methods: Iterable[str | Method]) -> None:
        self.tagger = tagger
        self.methods: dict[str, Method] = {}
        """By the name that a request uses. The first is the default."""
        self.work: Callable[[Options, bool], Work[list[Passage]]] = lru_cache(64)(self._work)
        for method in tagger.method, *methods:
            # Clients see a folder's own name, and not where it is.
            name = _FOLDERS.sub("", describe(method)).rstrip("/\\")
            if name in self.methods:
                raise InputError(f"two methods are called {name!r}")
            self.methods[name] = find_method(method)
            # Any training, download or failure belongs here, and not in a request.
            self._tagger_for(Options(name, 0, False, False, False), True).tag(_WARM_UP)
        self.default = next(iter(self.methods))
        for name in READY_METHODS:
            if (ready := find_method(name)).any_wordnet or tagger.lexicon.is_wordnet:
                self.methods.setdefault(name, ready)

    def _tagger_for(self, options: Options, short: bool) -> Tagger:
        if options.method not in self.methods:
            raise InputError(f"method: choose from {', '.join(self.methods)}")
        tagger = copy(self.tagger)
        tagger.method = self.methods[options.method]
        tagger.min_confidence = options.min_confidence
        tagger.coarse = options.coarse
        tagger.explain = options.explain
        if short:  # Their lane has a worker for each core.
            tagger.threads = 1
        return tagger

    def _work(self, options: Options, short: bool) -> Work[list[Passage]]:
        tagger = self._tagger_for(options, short)
        write = _with_alternatives if options.alternatives else _plain

        def tag(requests: Sequence[list[Passage]], checkpoint: Checkpoint) -> list[str]:
            written = map(write, tagger.pipe(list(chain.from_iterable(requests)), checkpoint))
            return [",".join(islice(written, len(passages))) for passages in requests]

        return tag


def _plain(document: Document) -> str:
    return "".join(json_line(document))


def _with_alternatives(document: Document) -> str:
    """Words repeat their candidates, so each sense is described once, in a table."""
    record = json.loads(_plain(document))
    senses: set[Sense | GlossarySense] = set()
    for fields, word in zip(record["words"], document.words, strict=True):
        ranked = word.alternatives
        senses.update(sense for sense, _ in ranked)
        fields["alternatives"] = [
            {"id": id_of(sense), "probability": float(f"{probability:.4g}")}
            for sense, probability in ranked
        ]
    record["senses"] = {id_of(sense): _describe(sense) for sense in sorted(senses, key=id_of)}
    record["names"] = [name._asdict() for name in document.names]
    return compact(record)


def _describe(sense: "Sense | GlossarySense") -> dict[str, object]:
    return {
        "lemma": sense.lemma,
        "pos": sense.pos,
        "key": sense.key,
        "synset": sense.synset and sense.synset.id,
        "definition": sense.definition,
        "synonyms": sense.synonyms,
    }
