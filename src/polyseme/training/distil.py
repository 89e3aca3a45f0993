"""A teacher model's probabilities as a student's targets."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from polyseme.encoder.model import Model
from polyseme.encoder.scoring import NULLS, features
from polyseme.encoder.session import default_threads
from polyseme.training.examples import NATURAL, Example, ExampleMaker, Lesson
from polyseme.training.store import remembered

_WINDOWS_A_FILE = 2000


def taught(
    teacher: Model, maker: ExampleMaker, lessons: Iterable[Lesson]
) -> Iterator[list[Example]]:
    """For each window, the teacher's example and then the gold one, if it has one."""
    remaining = iter(lessons)
    while chunk := list(islice(remaining, _WINDOWS_A_FILE)):
        probabilities = _probabilities(teacher, chunk)
        for window, candidates, gold in chunk:
            tokens = np.arange(window.lead, len(window.forms))
            nulls, targets, probabilities = np.split(
                probabilities, np.cumsum([NULLS * len(tokens), len(candidates.senses)])
            )
            example = Example(
                maker.piecer.pieces(window.forms),
                candidates,
                features(maker.lexicon, candidates),
                maker.priors[candidates.senses],
                tokens,
                nulls.reshape(-1, NULLS),
                targets,
                NATURAL,
                soft=True,
            )
            yield [example, gold] if gold else [example]


def _probabilities(teacher: Model, lessons: Sequence[Lesson]) -> NDArray[np.float32]:
    """Each window's probabilities of no sense and of its candidates, end to end."""
    pieces = [teacher.piecer.pieces(lesson.window.forms) for lesson in lessons]
    digest = hashlib.sha256(repr(teacher.settings).encode() + teacher.senses.step.tobytes())
    for window, lesson in zip(pieces, lessons, strict=True):
        digest.update(window.codes.tobytes() + lesson.candidates.senses.tobytes())

    def label() -> Iterator[NDArray[np.float64]]:
        jobs = ((pair, pair[0].codes) for pair in zip(pieces, lessons, strict=True))
        for (own, (window, candidates, _)), encoded in teacher.session.map(jobs, default_threads()):
            assert encoded is not None
            scores = teacher.score(teacher.token_vectors(own, encoded), candidates)
            odds, nulls = (np.exp(part, dtype=np.float64) for part in scores)
            token = candidates.first.repeat(candidates.sizes)
            totals = nulls.sum(1) + np.bincount(token, odds, len(nulls))
            yield (nulls / totals[:, None])[window.lead :].ravel()
            yield odds / totals[token]

    return remembered(f"labels-{digest.hexdigest()[:16]}", lambda: np.concatenate(list(label())))
