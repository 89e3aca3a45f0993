"""Training the tagger on sense-tagged documents."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.analyser import Analyser
from polyseme.analysis.context import Context
from polyseme.corpora.semcor import SemcorDocument
from polyseme.encoder.scoring import NAME_KINDS
from polyseme.errors import InputError
from polyseme.lexicon import wordnet
from polyseme.methods.supersense.features import WEIGHTS, chain_of
from polyseme.methods.supersense.lattice import (
    ADJACENT,
    BEGINS_NAME,
    INSIDE_NAME,
    LABELS,
    OUTSIDE,
    Lattice,
    lattice_of,
)
from polyseme.methods.supersense.perceptron import TRANSITIONS, Chain, learn
from polyseme.methods.supersense.tokens import Tokens, tokens_of
from polyseme.methods.supersense.weights import Weights
from polyseme.methods.supervised.lessons import Progress
from polyseme.text.document import Name
from polyseme.text.passage import NO_SENSE

# All were fitted on held-out SemCor and SemEval-2007. An update moves each weight by 1.
_EPOCHS = 5
_MARGIN = 250.0
_TEMPERATURE = 130.0
_NEGLIGIBLE = 0.5

_Lesson = tuple[Chain, NDArray[np.bool_]]
"""A context's chain, and which of its states are known to be wrong."""


def train(
    documents: Iterable[SemcorDocument],
    model: str | Path = "default",
    progress: Progress | None = None,
) -> Weights:
    """`model` analyses the documents that lack lemmas or parts of speech."""
    analyser = Analyser.of(model)
    lessons: list[_Lesson] = []
    knows_names = False
    for document in documents:
        lessons += _lessons(document, analyser)
        knows_names |= bool(document.names)
    if not any(wrong.any() for _, wrong in lessons):
        raise InputError("no example is a name, or a noun or verb with several supersenses")

    weights, transitions = np.zeros((2, WEIGHTS), "f"), np.zeros((2, *TRANSITIONS), "f")
    sentences = [chain.sentences() for chain, _ in lessons]
    random, clock = np.random.default_rng(0), 0
    for epoch in range(_EPOCHS):
        # A few sentences of each document at a time, so that none has the last word.
        turns = [
            (number, turn)
            for number, own in enumerate(sentences)
            for turn in np.array_split(random.permutation(own), 1 + len(own) // 4)
        ]
        for number, turn in (turns[at] for at in random.permutation(len(turns))):
            chain, wrong = lessons[number]
            learn(chain, wrong, turn, _MARGIN, weights, transitions, clock)
            clock += len(turn)
        if progress:
            progress("Learning supersenses", epoch + 1, _EPOCHS)
    features, links = (current - timed / clock for current, timed in (weights, transitions))
    features[abs(features) < _NEGLIGIBLE] = 0
    # Rounded as the file will round them, so that saving changes no answer.
    rounded = (features / _TEMPERATURE).astype(np.float16).astype(np.float32)
    return Weights(rounded, (links / _TEMPERATURE).astype(np.float32), knows_names)


def _lessons(document: SemcorDocument, analyser: Analyser) -> Iterator[_Lesson]:
    lexicon = wordnet()
    passage, keys, names = document
    tokens, name_starts = passage.tokens or (), {name.start for name in names}
    gold = {
        token.start: [lexicon.sense(key).index for key in keys[token.id]]
        for token in tokens
        if token.id and token.id in keys
    }
    # A name is no word, as in the analysis of raw text.
    tokens = tuple(replace(t, pos=NO_SENSE) if t.start in name_starts else t for t in tokens)
    # WordNet's counts come from SemCor. With this document's in them, they would seem too sure.
    own = np.sort([sense for senses in gold.values() for sense in senses])
    for context in analyser.contexts([replace(passage, tokens=tokens)]):
        found, senses = tokens_of(context), context.words.senses
        if not len(found.spans):
            continue
        lattice = lattice_of(lexicon, context.words, found)
        seen = own.searchsorted(senses, "right") - own.searchsorted(senses)
        counts = (lexicon.arrays.sense_count[senses] - seen).clip(0)
        right = _right_supersenses(context, lattice, gold)
        if names:  # Without any, the document presumably leaves its names unmarked.
            labels = _name_labels(found, lattice, names)
            right[lattice.words < 0] = np.arange(LABELS) == labels[lattice.words < 0, None]
        is_right, steps = right[lattice.steps, lattice.labels], lattice.steps
        wrong = ~is_right & (np.bincount(steps, is_right)[steps] > 0)
        # Comparing glosses is the slow part, and only words that can be got wrong need it.
        asked = np.isin(np.arange(len(context.words.sizes)), lattice.words[steps[wrong]])
        words = context.words._replace(given=np.where(asked, context.words.given, -1))
        yield chain_of(replace(context, words=words), found, lattice, counts), wrong


def _right_supersenses(
    context: Context, lattice: Lattice, gold: dict[int, list[int]]
) -> NDArray[np.bool_]:
    """A row a step and a column a label. An unlabelled step's row is empty."""
    arrays, starts = context.lexicon.arrays, context.words.spans[:, 0].tolist()
    pairs = [
        (step, sense)
        for step, word in enumerate(lattice.words.tolist())
        if word >= 0
        for sense in gold.get(starts[word], ())
    ]
    steps, senses = np.array(pairs, np.intp).reshape(-1, 2).T
    right = np.zeros((len(lattice.words), LABELS), np.bool_)
    right[steps, arrays.synset_supersense[arrays.sense_synset[senses]]] = True
    return right


def _name_labels(tokens: Tokens, lattice: Lattice, names: Iterable[Name]) -> NDArray[np.intp]:
    """Each step's label, were it no word."""
    starts, ends, _, kinds = (np.array(column) for column in zip(*names, strict=True))
    at = tokens.spans[lattice.first, 0]
    name = starts.searchsorted(at, "right") - 1
    name[at >= ends[name]] = -1
    continues = (lattice.gaps == ADJACENT) & (np.diff(name, prepend=-1) == 0)
    kind = np.array([NAME_KINDS.index(each) for each in kinds])[name]
    return np.where(name < 0, OUTSIDE, np.where(continues, INSIDE_NAME, BEGINS_NAME) + kind)
