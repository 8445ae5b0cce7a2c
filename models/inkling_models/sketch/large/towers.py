"""SigLIP's two transformers, written as ONNX graphs with int8 weights. It needs no torch."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import onnx
import onnxruntime
from numpy.typing import ArrayLike
from onnx import TensorProto, helper, numpy_helper

from inkling_models.sketch.large.fitted import Floats
from inkling_models.sketch.large.inputs import PATCH, PATCHES, TOKENS, Feed

Weights: TypeAlias = Callable[[str], Floats]  # A tensor of the published file, by its name.

WIDTH = 768
HEADS = 12
LAYERS = 12
# Seven-bit weights, because processors without VNNI saturate on eight.
WEIGHT_STEPS = 63
STEP, ZERO = np.float32(1 / 127), np.uint8(128)
RUNTIME = "com.microsoft"  # The domain of onnxruntime's own operators.


class Range(NamedTuple):
    """What is taken off each channel before it is rounded, and what it is divided by."""

    centre: Floats
    scale: Floats


class Rounded(NamedTuple):
    steps: str
    most: str  # A scale for each token, since a few are far larger than all the rest.
    range: Range | None


class Graph:
    """Each method adds nodes, and returns the name of their output."""

    def __init__(self, weights: Weights, ranges: Mapping[str, Range]) -> None:
        self.weights, self._ranges = weights, ranges
        self.norms: dict[str, str] = {}  # The outputs that are rounded, by their layer's name.
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []

    def given(self, name: str, kind: int, shape: Sequence[int | str]) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def add(self, operator: str, *inputs: ArrayLike, **attributes: Any) -> str:
        """An input is a name, or else a constant."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"{operator}{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, value: ArrayLike) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def norm(self, x: str, name: str) -> str:
        gain, bias = self.weights(f"{name}.weight"), self.weights(f"{name}.bias")
        if usual := self._ranges.get(name):
            gain, bias = gain / usual.scale, (bias - usual.centre) / usual.scale
        return self.add("LayerNormalization", x, gain, bias, epsilon=1e-6)

    def rounded(self, x: str, usual: Range | None = None) -> Rounded:
        most = self.add("ReduceMax", self.add("Abs", x), [-1])
        scaled = self.add("Mul", x, self.add("Reciprocal", most))
        return Rounded(self.add("QuantizeLinear", scaled, STEP, ZERO), most, usual)

    def rounded_norm(self, x: str, name: str) -> Rounded:
        self.norms[name] = self.norm(x, name)
        return self.rounded(self.norms[name], self._ranges.get(name))

    def exact(self, x: str, weight: Floats, bias: Floats) -> str:
        return self.add("Add", self.add("MatMul", x, weight.T), bias)

    def linear(self, x: Rounded, name: str) -> str:
        weight, bias = self.weights(f"{name}.weight"), self.weights(f"{name}.bias")
        if x.range:
            weight, bias = weight * x.range.scale, bias + weight @ x.range.centre
        scales = np.abs(weight).max(axis=1) / np.float32(WEIGHT_STEPS)
        whole = (weight.T / scales).round().astype(np.int8)
        product = self.add(
            "MatMulIntegerToFloat", x.steps, whole, STEP, scales, ZERO, domain=RUNTIME
        )
        return self.add("Add", self.add("Mul", product, x.most), bias)

    def attend(self, sources: Sequence[str], bias: str) -> str:
        """`sources` are the queries, keys and values. An empty name leaves an input out."""
        inputs = *sources, "", "", bias
        return self.add("MultiHeadAttention", *inputs, num_heads=HEADS, domain=RUNTIME)

    def feed_forward(self, x: str, norm: str, name: str) -> str:
        wide = self.linear(self.rounded_norm(x, norm), f"{name}.fc1")
        gated = self.add("Gelu", wide, approximate="tanh")
        return self.add("Add", x, self.linear(self.rounded(gated), f"{name}.fc2"))

    def encode(self, x: str, tower: str, bias: str = "") -> str:
        """[1, tokens, WIDTH] -> the same"""
        for number in range(LAYERS):
            layer = f"{tower}.encoder.layers.{number}"
            read = self.rounded_norm(x, f"{layer}.layer_norm1")
            sources = [self.linear(read, f"{layer}.self_attn.{each}_proj") for each in "qkv"]
            mixed = self.rounded(self.attend(sources, bias))
            x = self.add("Add", x, self.linear(mixed, f"{layer}.self_attn.out_proj"))
            x = self.feed_forward(x, f"{layer}.layer_norm2", f"{layer}.mlp")
        return x

    def model(self, outputs: Sequence[str]) -> onnx.ModelProto:
        results = [helper.make_tensor_value_info(each, TensorProto.FLOAT, None) for each in outputs]
        graph = helper.make_graph(self._nodes, "tower", self._inputs, results, self._constants)
        versions = [helper.make_opsetid("", 20), helper.make_opsetid(RUNTIME, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=9)


def picture(graph: Graph) -> str:
    """From what `inputs.picture` makes to an embedding."""
    weights, first, head = graph.weights, "vision_model.embeddings", "vision_model.head"
    patches = graph.given("patches", TensorProto.FLOAT, [1, "tokens", PATCH**2])
    members = graph.given("members", TensorProto.FLOAT, ["tokens", PATCHES])
    counts = graph.add("ReduceSum", members, [1])
    places = graph.add("MatMul", members, weights(f"{first}.position_embedding.weight"))
    grey = weights(f"{first}.patch_embedding.weight").sum(axis=1).reshape(WIDTH, -1)
    x = graph.exact(patches, grey, weights(f"{first}.patch_embedding.bias"))
    x = graph.add("Add", x, graph.add("Div", places, counts))
    # A token gets as much attention as the patches that it stands for would have had.
    bias = graph.add("Reshape", graph.add("Log", counts), [1, 1, 1, -1])
    square = graph.add("Expand", bias, graph.add("Shape", counts))
    x = graph.norm(graph.encode(x, "vision_model", square), "vision_model.post_layernorm")

    # One learned query pools the tokens.
    parts = (np.split(weights(f"{head}.attention.in_proj_{n}"), 3) for n in ("weight", "bias"))
    sources = graph.add("Identity", weights(f"{head}.probe")), x, x
    pooled = graph.rounded(graph.attend(list(map(graph.exact, sources, *parts)), bias))
    x = graph.linear(pooled, f"{head}.attention.out_proj")
    return graph.feed_forward(x, f"{head}.layernorm", f"{head}.mlp")


def text(graph: Graph) -> str:
    """From what `inputs.text` makes to an embedding."""
    weights, tokens = graph.weights, graph.given("tokens", TensorProto.INT64, [1, TOKENS])
    table = weights("text_model.embeddings.token_embedding.weight").astype(np.float16)
    x = graph.add("Cast", graph.add("Gather", table, tokens), to=TensorProto.FLOAT)
    x = graph.add("Add", x, weights("text_model.embeddings.position_embedding.weight"))
    last = graph.add("Gather", graph.encode(x, "text_model"), [-1], axis=1)
    last = graph.norm(last, "text_model.final_layer_norm")
    return graph.exact(last, weights("text_model.head.weight"), weights("text_model.head.bias"))


def build(tower: Callable[[Graph], str], weights: Weights, samples: Sequence[Feed]) -> bytes:
    """Return a graph that gives a unit vector.

    A few channels are many times larger than the others, and would leave those almost no bits. So
    a draft measures them on `samples`, and the weights take over half of the difference.
    """
    graph = Graph(weights, _ranges(tower, weights, samples))
    unit = graph.add("LpNormalization", graph.add("Reshape", tower(graph), [WIDTH]))
    return bytes(graph.model([unit]).SerializeToString())


def _ranges(
    tower: Callable[[Graph], str], weights: Weights, samples: Sequence[Feed]
) -> dict[str, Range]:
    draft = Graph(weights, {})
    tower(draft)
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3  # It would list the constants after the last output as unused.
    model = draft.model(list(draft.norms.values())).SerializeToString()
    session = onnxruntime.InferenceSession(model, options)
    seen = map(np.hstack, zip(*(session.run(None, each) for each in samples), strict=True))
    return {
        name: Range(values.mean(axis=(0, 1)), np.sqrt(values.std(axis=(0, 1)) + np.float32(0.01)))
        for name, values in zip(draft.norms, seen, strict=True)
    }
