"""The trained model as one data file: two ONNX graphs in int8, and the tables that go with them."""

import io
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from kgframes.files.archives import pack_json, pack_lines, save
from kgframes.reading.network import KIND, VERSION
from kgframes.training.reader.losses import Model
from kgframes.training.reader.network import ROLE_WIDTH, WIDTH, SpanScores, WordScores

_SMALLEST_QUANTIZED = 16_000  # weights; a smaller layer costs more to quantize for than it saves


def export(model: Model, path: Path) -> None:
    """Write the model. It is quantized in place, and cannot be trained further."""
    model.eval().requires_grad_(False)
    sentences, arguments, inventory = model.sentences, model.arguments, model.inventory
    halves = {
        "frames": arguments.frames(),
        "roles": arguments.roles(),
        "learned": sentences.concepts.weight,
    }
    arrays = {name: table.half().numpy() for name, table in halves.items()}
    counts = [[*unit, count] for unit, count in sorted(inventory.unit_counts.items())]
    arrays |= {
        "vocabulary": pack_lines(model.vocabulary),
        "labels": pack_json(
            {name: list(getattr(inventory, name)) for name in ("tags", "names", "relations")}
        ),
        "unit_counts": pack_json(counts),
        "unit_prior": sentences.unit_prior.weight[0, 0].numpy(),
        "sense_prior": sentences.sense_prior.weight[0].numpy(),
        "learned_concepts": np.array(inventory.frequent_concepts, np.int32),
    }
    whole = _Sentences(model)
    whole.network.pieces = _Int8Embedding(sentences.pieces.weight)
    _quantize(whole)
    _quantize(arguments)

    pieces, words = torch.ones(2, 7, dtype=torch.long), torch.ones(2, 5, dtype=torch.long)
    inputs = {"pieces": pieces, "cases": pieces.clone(), "firsts": words, "kinds": words.clone()}
    arrays["sentences"] = _to_onnx(whole, inputs, WordScores._fields)
    inputs = {"states": torch.ones(2, 5, WIDTH), "real": words.float(), "marks": words}
    inputs |= {
        "frames": torch.ones(2, ROLE_WIDTH),
        "roles": torch.ones(2, 3, ROLE_WIDTH),
        "source": words[:, 0],
    }
    arrays["arguments"] = _to_onnx(arguments, inputs, SpanScores._fields)
    save(path, KIND, VERSION, arrays, compress=False)


class _Sentences(nn.Module):
    """The sentence network with its choices made, and each word's log-probability of each frame."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.network: Any = model.sentences
        frames = model.sentences.frames()
        self.frames = nn.Linear(frames.shape[1], frames.shape[0])
        self.frames.load_state_dict({"weight": frames, "bias": torch.zeros(len(frames))})

    def forward(self, *inputs: Tensor) -> WordScores:
        scores = self.network(*inputs)
        choices = {name: getattr(scores, name).argmax(-1) for name in ("tags", "names", "arcs", "relations")}
        return scores._replace(frames=self.frames(scores.frames).log_softmax(-1), **choices)


def _quantize(module: nn.Module) -> None:
    for name, child in module.named_children():
        if isinstance(child, nn.Linear) and child.weight.numel() >= _SMALLEST_QUANTIZED:
            setattr(module, name, _Int8Linear(child))
        else:
            _quantize(child)


def _rows_in_int8(weight: Tensor, limit: int) -> tuple[Tensor, Tensor]:
    scales = weight.detach().abs().amax(1).clamp(1e-8) / limit
    return (weight.detach() / scales[:, None]).round().to(torch.int8), scales


class _Int8Embedding(nn.Module):
    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        self.codes, self.scales = map(nn.Buffer, _rows_in_int8(weight, 127))

    def forward(self, ids: Tensor) -> Tensor:
        return self.codes[ids].float() * self.scales[ids][..., None]


class _Int8Linear(nn.Module):
    """Each word's vector has its own scale. ONNX Runtime's own quantization takes one scale for a whole
    batch, so that a sentence's reading would depend on its neighbors.

    Weights keep 7 bits, because x86 processors without VNNI add two products in 16 bits.
    """

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        codes, scales = _rows_in_int8(linear.weight, 63)
        self.codes, self.scales = nn.Buffer(codes.T.contiguous()), nn.Buffer(scales)
        self.bias, self.in_features = linear.bias, linear.in_features

    def forward(self, x: Tensor) -> Tensor:
        return _Int8Product.apply(x, self.codes, self.scales) + self.bias


class _Int8Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, codes: Tensor, scales: Tensor) -> Tensor:
        return x @ codes.float() * scales

    @staticmethod
    def symbolic(graph: Any, x: Any, codes: Any, scales: Any) -> Any:
        def constant(value: float, dtype: torch.dtype = torch.float32) -> Any:
            return graph.op("Constant", value_t=torch.tensor(value, dtype=dtype))

        largest = graph.op("ReduceMax", graph.op("Abs", x), axes_i=[-1])
        largest = graph.op("Add", largest, constant(1e-8))
        step, zero = constant(1 / 127), constant(128, torch.uint8)
        rows = graph.op("QuantizeLinear", graph.op("Mul", x, graph.op("Reciprocal", largest)), step, zero)
        product = graph.op("com.microsoft::MatMulIntegerToFloat", rows, codes, step, scales, zero)
        product.setType(x.type().with_sizes([None, None, codes.type().sizes()[1]]))
        return graph.op("Mul", product, largest)


def _to_onnx(module: nn.Module, inputs: dict[str, Tensor], outputs: tuple[str, ...]) -> np.ndarray:
    """All axes are free but the last of a table of vectors."""
    axes = {
        name: {axis: f"{name}{axis}" for axis in range(1 if name == "frames" else min(2, value.dim()))}
        for name, value in inputs.items()
    }
    buffer: Any = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            buffer,
            input_names=list(inputs),
            output_names=[f"{name} out" for name in outputs],
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
    return np.frombuffer(buffer.getvalue(), np.uint8)
