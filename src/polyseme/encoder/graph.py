"""Building the quantised ONNX graph of an encoder, and reading its weights back."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from polyseme.encoder.base import Shape, Weights
from polyseme.encoder.pieces import CASES
from polyseme.encoder.scoring import MIXED_LAYERS

_RUNTIME = "com.microsoft"
# Seven bits: with eight, products saturate on x86 processors that lack VNNI.
_MATRIX_RANGE = 63

Ranges = Mapping[str, tuple[float, float]]
"""The least and greatest input of each matrix, around zero."""


def quantise(matrix: NDArray[np.float32], top: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Integers up to `top`, and the scale of each row."""
    scales = (np.abs(matrix).max(1).clip(1e-12) / top).astype(np.float32)
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales


class _Builder:
    def __init__(self, shape: Shape, weights: Weights, ranges: Ranges) -> None:
        self.shape = shape
        self.ranges = ranges
        self.weights = weights
        self.nodes: list[onnx.NodeProto] = []
        self.numbers = count()
        self.constants: dict[str, NDArray[Any]] = {}

    def stored(self, name: str, value: Any = None) -> str:
        self.constants[name] = self.weights[name] if value is None else np.asarray(value)
        return name

    def integers(self, *values: int) -> str:
        return self.stored(f"integers{values}", np.array(values, np.int64))

    def node(self, operator: str, *inputs: str, output: str = "", **attributes: Any) -> str:
        output = output or f"{operator}_{next(self.numbers)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def each_window(self, states: str, step: Callable[[str], str], axis: int) -> str:
        """Apply `step` to each window alone, and join the results. All else is piece by piece."""
        if not self.ranges:
            return step(states)
        outer, self.nodes, window = self.nodes, [], f"{states}_window"
        result = _floats(step(window))
        body, self.nodes = helper.make_graph(self.nodes, window, [_floats(window)], [result]), outer
        windows = self.node("SplitToSequence", states, "lengths", axis=1)
        results = self.node("SequenceMap", windows, body=body)
        return self.node("ConcatFromSequence", results, axis=axis)

    def matrix(self, name: str) -> tuple[str, str]:
        values, scales = quantise(self.weights[f"{name}.weight"], _MATRIX_RANGE)
        return self.stored(f"{name}.weight", values.T), self.stored(f"{name}.weight.scale", scales)

    def linear(self, states: str, name: str) -> str:
        (matrix, scales), bias = self.matrix(name), self.stored(f"{name}.bias")
        if name not in self.ranges:
            inputs = states, matrix, scales, "", bias
            return self.node("DynamicQuantizeMatMul", *inputs, domain=_RUNTIME)
        lowest, highest = self.ranges[name]
        size = (highest - lowest) / 255
        step = self.stored(f"{name}.step", np.float32(size))
        zero = self.stored(f"{name}.zero", np.uint8(round(-lowest / size)))
        inputs = self.node("QuantizeLinear", states, step, zero), matrix, step, scales, zero
        return self.node("MatMulIntegerToFloat", *inputs, "", bias, domain=_RUNTIME)

    def wide_ranging_linear(self, states: str, name: str) -> str:
        """Scale each piece's row alone, so that one piece's outliers don't flatten the rest."""
        if "distance_bias" not in self.weights:  # Only MPNet has such outliers.
            return self.linear(states, name)
        peak = self.node("ReduceMax", self.node("Abs", states), axes=[2])
        level = self.node("Mul", states, self.node("Reciprocal", peak))
        product = self.node("DynamicQuantizeMatMul", level, *self.matrix(name), domain=_RUNTIME)
        return self.node("Add", self.node("Mul", product, peak), self.stored(f"{name}.bias"))

    def add_and_normalise(self, states: str, update: str, name: str) -> str:
        gain, bias = self.stored(f"{name}.weight"), self.stored(f"{name}.bias")
        total = self.node("Add", states, update)
        return self.node("LayerNormalization", total, gain, bias, epsilon=self.shape.epsilon)

    def embed(self, length: str) -> str:
        cases = self.stored("case_count", np.int32(CASES))
        ids = self.node("Div", "codes", cases)
        values, scales = quantise(self.weights["words"], 127)
        rows = self.node("Gather", self.stored("words", values), ids)
        words = self.node(
            "Mul",
            self.node("Cast", rows, to=TensorProto.FLOAT),
            self.node("Gather", self.stored("words.scale", scales[:, None]), ids),
        )
        case = self.node("Gather", self.stored("cases"), self.node("Mod", "codes", cases))
        if self.ranges:
            positions = self.node("Gather", self.stored("positions"), "places")
        else:
            positions = self.node("Slice", self.stored("positions"), self.integers(0), length)
        return self.add_and_normalise(words, self.node("Add", case, positions), "input_norm")

    def distance_bias(self, length: str) -> str:
        if "distance_bias" not in self.weights:
            return ""
        table = self.node("Unsqueeze", self.stored("distance_bias"), self.integers(0))
        ends = self.node("Concat", length, length, axis=0)
        return self.node("Slice", table, self.integers(0, 0), ends, self.integers(2, 3))

    def attend(self, stacked: str, bias: str) -> str:
        parts = [f"{stacked}_{part}" for part in ("query", "key", "value")]
        self.nodes.append(helper.make_node("Split", [stacked], parts, axis=2))
        return self.node(
            "MultiHeadAttention", *parts, "", "", bias, domain=_RUNTIME, num_heads=self.shape.heads
        )

    def layer(self, states: str, prefix: str, bias: str) -> str:
        stacked = self.linear(states, prefix + "attend")
        attended = self.each_window(stacked, partial(self.attend, bias=bias), axis=1)
        update = self.linear(attended, prefix + "merge")
        states = self.add_and_normalise(states, update, prefix + "merge_norm")
        expanded = self.node(
            "Gelu", self.wide_ranging_linear(states, prefix + "expand"), domain=_RUNTIME
        )
        update = self.wide_ranging_linear(expanded, prefix + "reduce")
        return self.add_and_normalise(states, update, prefix + "reduce_norm")

    def build(self) -> None:
        length = self.node("Shape", "codes", start=1)
        bias = self.distance_bias(length)
        layers = [self.embed(length)]
        for index in range(self.shape.layers):
            layers.append(self.layer(layers[-1], f"layers.{index}.", bias))
        mean = partial(self.node, "ReduceMean", axes=[1], keepdims=0)
        self.node("Identity", self.each_window(layers[-1], mean, axis=0), output="sentence")
        weighted = [
            self.node("Mul", states, self.node("Gather", self.stored("mix"), self.integers(index)))
            for index, states in enumerate(layers[-MIXED_LAYERS:])
        ]
        ones = self.stored("ones", np.ones(self.weights["cases"].shape[1], np.float32))
        normal = self.node("LayerNormalization", self.node("Sum", *weighted), ones)
        self.node("Identity", self.linear(normal, "output"), output="outputs")


def _floats(name: str) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, None)


def write_graph(shape: Shape, weights: Weights, path: Path, ranges: Ranges | None = None) -> None:
    """An encoder from a window's `codes` to its pieces' `outputs` and its `sentence` vector.

    With `ranges` it takes many windows end to end, with their `lengths` and their pieces' `places`.
    Without them, or with MPNet's outliers, each run finds its own, so takes only one window.
    """
    builder = _Builder(shape, weights, {} if "distance_bias" in weights else ranges or {})
    inputs = [helper.make_tensor_value_info("codes", TensorProto.INT32, [1, "pieces"])]
    for name, size in (("lengths", "windows"), ("places", "pieces")) if builder.ranges else ():
        inputs.append(helper.make_tensor_value_info(name, TensorProto.INT64, [size]))
    builder.build()
    graph = helper.make_graph(
        builder.nodes,
        "polyseme",
        inputs,
        [_floats("outputs"), _floats("sentence")],
        [numpy_helper.from_array(value, name) for name, value in builder.constants.items()],
    )
    operator_sets = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
    onnx.save(helper.make_model(graph, opset_imports=operator_sets, ir_version=8), path)


def read_graph(path: Path) -> Weights:
    """The weights that `write_graph` stored, as floats again.

    Each matrix value lands anywhere in its rounding interval. From the middle, the small steps of
    fine-tuning would all be rounded away.
    """
    random = np.random.default_rng(0)
    stored = {item.name: numpy_helper.to_array(item) for item in onnx.load(path).graph.initializer}
    for name in [name for name in stored if f"{name}.scale" in stored]:
        values, scales = stored[name].astype(np.float32), stored.pop(f"{name}.scale")
        if name == "words":
            stored[name] = values * scales
        else:
            offsets = random.random(values.shape, np.float32) - 0.5
            stored[name] = ((values + offsets * (abs(values) < _MATRIX_RANGE)) * scales).T.copy()
    return stored
