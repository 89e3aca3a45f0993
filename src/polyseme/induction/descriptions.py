"""What a reader needs in order to recognise an induced sense."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import log

import numpy as np

from polyseme.encoder.model import Model, Vectors
from polyseme.encoder.scoring import QUERY
from polyseme.induction.contexts import content_words
from polyseme.induction.dictionary import cosines, probabilities
from polyseme.induction.grouping import Weights, sample_of
from polyseme.induction.uses import Use
from polyseme.induction.vectors import encode_uses
from polyseme.lexicon import Sense
from polyseme.text.tokens import sentence_spans

_WORDS = 8
_EXAMPLES = 3
_COUNTED_USES = 10_000
_ENCODED_USES = 30
_RARE = 0.01
_NEW_BELOW = 0.35


@dataclass(frozen=True)
class InducedSense:
    number: int
    count: int
    share: float
    words: tuple[str, ...] = ()
    """The words nearby that most set it apart from the other senses."""
    examples: tuple[Use, ...] = ()
    """Typical uses, each cut to its sentence."""
    nearest: Sense | None = None
    """The WordNet sense that its uses fit best, or None if WordNet lacks the word."""
    similarity: float | None = None
    """The cosine between its uses' mean vector and that sense's. None if it had no uses."""

    @property
    def possibly_new(self) -> bool:
        return self.similarity is not None and self.similarity < _NEW_BELOW


def describe(
    model: Model, word: str, uses: Sequence[Use], weights: Weights, threads: int | None
) -> list[InducedSense]:
    """A description of each column of `weights`, from samples of bounded size."""
    random, labels = np.random.default_rng(0), weights.argmax(1)
    counted = sample_of(len(uses), _COUNTED_USES, random)
    counts: list[Counter[str]] = [Counter() for _ in weights.T]
    for number in counted:
        counts[labels[number]].update(set(content_words(uses[number])) - {word.lower()})
    everywhere = sum(counts, Counter[str]())

    senses = []
    for label, own in enumerate(counts):
        members = np.flatnonzero(labels == label)
        if not len(members):
            senses.append(InducedSense(label, 0, 0.0))
            continue
        inside = int((labels[counted] == label).sum())
        chosen = members[sample_of(len(members), _ENCODED_USES, random)]
        sample = [uses[number] for number in chosen]
        vectors = encode_uses(model, sample, threads)
        senses.append(
            InducedSense(
                label,
                len(members),
                len(members) / len(uses),
                _top_words(own, inside, everywhere, len(counted) - inside),
                examples_of(sample, weights[chosen, label] * _centrality(vectors)),
                *_nearest(model, word, sample, vectors),
            )
        )
    return senses


def examples_of(uses: Sequence[Use], merits: Vectors) -> tuple[Use, ...]:
    """The best few uses whose sentences differ."""
    sentences: dict[str, Use] = {}
    for number in np.argsort(-merits, kind="stable"):
        use = sentence_of(uses[number])
        sentences.setdefault(use.before + use.text + use.after, use)
        if len(sentences) == _EXAMPLES:
            break
    return tuple(sentences.values())


def sentence_of(use: Use) -> Use:
    """The use with no more than its own sentence around it."""
    text = use.before + use.text + use.after
    start, end = len(use.before), len(use.before) + len(use.text)
    touched = [span for span in sentence_spans(text) if span[0] < end and span[1] > start]
    return use._replace(before=text[touched[0][0] : start], after=text[end : touched[-1][1]])


def _top_words(
    own: Counter[str], inside: int, everywhere: Counter[str], outside: int
) -> tuple[str, ...]:
    def merit(word: str) -> float:
        here, elsewhere = own[word] / inside, (everywhere[word] - own[word]) / max(1, outside)
        return here * log((here + _RARE) / (elsewhere + _RARE))

    best = sorted(own, key=lambda word: (-merit(word), word))[:_WORDS]
    return tuple(word for word in best if merit(word) > 0)


def _centrality(vectors: Vectors) -> Vectors:
    queries = vectors[:, :QUERY]
    closeness: Vectors = queries @ queries.mean(0) / np.linalg.norm(queries, axis=1)
    return closeness


def _nearest(
    model: Model, word: str, uses: Sequence[Use], vectors: Vectors
) -> tuple[Sense | None, float]:
    """The commonest form's own senses compete too, as "interesting" is also an adjective."""
    form = Counter(use.text.lower() for use in uses).most_common(1)[0][0]
    senses = list(dict.fromkeys(model.lexicon.senses(word) + model.lexicon.senses(form)))
    if not senses:
        return None, 0.0
    best = senses[int(probabilities(model, senses, vectors).mean(0).argmax())]
    return best, cosines(model, [best], vectors.mean(0, keepdims=True)).item()
