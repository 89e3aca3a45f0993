"""Windows that share a run get exactly the results that they would alone."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polyseme.encoder.base import MATRICES, POSITIONS, Shape
from polyseme.encoder.graph import write_graph
from polyseme.encoder.pieces import CASES
from polyseme.encoder.scoring import MIXED_LAYERS
from polyseme.encoder.session import Session

WIDTH, WORDS = 32, 20
SHAPE = Shape(layers=MIXED_LAYERS, heads=2, epsilon=1e-12)


@pytest.fixture(scope="module")
def sessions(tmp_path_factory):
    """One random encoder with fixed ranges, which takes batches, and without."""
    sizes = {"words": (WORDS, WIDTH), "cases": (CASES, WIDTH), "positions": (POSITIONS, WIDTH)}
    layers = [f"layers.{number}." for number in range(SHAPE.layers)]
    matrices = ["output", *(layer + name for layer in layers for name in MATRICES)]
    for name in matrices:
        outputs = 3 * WIDTH if name.endswith("attend") else WIDTH
        sizes |= {f"{name}.weight": (outputs, WIDTH), f"{name}.bias": (outputs,)}
    draw = np.random.default_rng(0).normal
    weights = {name: draw(0, WIDTH**-0.5, size).astype("f") for name, size in sizes.items()}
    weights["mix"] = np.ones(MIXED_LAYERS, "f")
    for name in "input", *(layer + name for layer in layers for name in ("merge", "reduce")):
        weights[f"{name}_norm.weight"] = np.ones(WIDTH, "f")
        weights[f"{name}_norm.bias"] = np.zeros(WIDTH, "f")
    folder = tmp_path_factory.mktemp("graphs")
    write_graph(SHAPE, weights, folder / "fixed", dict.fromkeys(matrices, (-5.0, 5.0)))
    write_graph(SHAPE, weights, folder / "free")
    return Session(folder / "fixed", None), Session(folder / "free", None)


def window(length):
    return np.random.default_rng(length).integers(WORDS * CASES, size=length, dtype=np.int32)


@given(st.lists(st.none() | st.integers(1, POSITIONS), max_size=20), st.integers(1, 2))
def test_a_batch_changes_nothing(sessions, lengths, threads):
    jobs = [(length, length and window(length)) for length in lengths]
    for session in sessions:
        results = list(session.map(jobs, threads, at_hand=True))
        assert [length for length, _ in results] == lengths
        for length, encoded in results:
            np.testing.assert_equal(encoded, length and session.run(window(length)))


def test_both_kinds_of_graph_are_the_same_encoder(sessions):
    for fixed, free in zip(*(session.run(window(30)) for session in sessions), strict=True):
        assert fixed.shape == free.shape
        assert np.corrcoef(fixed.ravel(), free.ravel())[0, 1] > 0.99


@pytest.mark.parametrize("at_hand", [False, True])
def test_one_thread_reads_ahead_only_when_told_and_answers_up_to_a_fault(sessions, at_hand):
    read, answered = [], []

    def jobs():
        for number in range(3):
            read.append(number)
            yield number, window(5)
        raise KeyError

    with pytest.raises(KeyError):
        answered.extend(len(read) for _ in sessions[0].map(jobs(), 1, at_hand))
    assert answered == ([3, 3, 3] if at_hand else [1, 2, 3])
