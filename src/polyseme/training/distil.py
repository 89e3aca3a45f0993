"""A teacher model's outputs as a student's targets."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from polyseme.encoder.model import Model
from polyseme.encoder.scoring import QUERY, features
from polyseme.encoder.session import default_threads
from polyseme.training.examples import NATURAL, SOFTENING, Example, ExampleMaker, Lesson
from polyseme.training.store import remembered

_WINDOWS_A_FILE = 2000


def taught(
    teacher: Model, maker: ExampleMaker, lessons: Iterable[Lesson]
) -> Iterator[list[Example]]:
    """For each window, the teacher's example and then the gold one, if it has one."""
    remaining = iter(lessons)
    while chunk := list(islice(remaining, _WINDOWS_A_FILE)):
        ends = np.cumsum([len(lesson.whole.forms) for lesson in chunk])
        for lesson, vectors in zip(chunk, np.split(_vectors(teacher, chunk), ends), strict=False):
            example = _example(teacher, maker, lesson, vectors)
            yield [example, lesson.example] if lesson.example else [example]


def _vectors(teacher: Model, lessons: Sequence[Lesson]) -> NDArray[np.float16]:
    """The teacher's vector for every token."""
    windows = [teacher.piecer.pieces(lesson.whole.forms) for lesson in lessons]
    digest = hashlib.sha256(teacher.session.run(windows[0].codes).outputs.tobytes())
    for pieces in windows:
        digest.update(pieces.codes.tobytes() + pieces.bounds.tobytes())

    def compute() -> NDArray[np.float32]:
        results = teacher.session.map(((w, w.codes) for w in windows), default_threads())
        return np.concatenate([teacher.token_vectors(w, own) for w, own in results if own])

    return remembered(f"labels-{digest.hexdigest()[:16]}", compute)


def _example(
    teacher: Model, maker: ExampleMaker, lesson: Lesson, vectors: NDArray[np.float16]
) -> Example:
    window, candidates = lesson.window, lesson.candidates
    vectors = vectors[: len(window.forms)]
    scores = teacher.score(vectors.astype(np.float32), candidates)
    scale = teacher.settings.temperature / SOFTENING
    odds, nulls = (np.exp(part * scale, dtype=np.float64) for part in scores)
    token = candidates.first.repeat(candidates.sizes)
    totals = nulls.sum(1) + np.bincount(token, odds, len(nulls))
    tokens = np.arange(window.lead, len(nulls))
    return Example(
        maker.piecer.pieces(window.forms),
        candidates,
        features(maker.lexicon, candidates),
        maker.priors[candidates.senses],
        tokens,
        (nulls / totals[:, None])[tokens].astype(np.float32),
        (odds / totals[token]).astype(np.float32),
        NATURAL,
        vectors[window.lead :, :QUERY],
    )
