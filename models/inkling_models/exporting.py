"""From torch to the int8 ONNX that is served, and the fp16 weights that training resumes from."""

import json
import logging
import tempfile
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import onnx
import safetensors
import safetensors.torch
import torch
from onnxruntime import quantization
from torch import Tensor, nn

from inkling_models.errors import InputError


class _Samples(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, samples: Iterable[Mapping[str, Tensor]]) -> None:
        self.samples = iter(samples)

    def get_next(self) -> dict[str, np.ndarray] | None:
        sample = next(self.samples, None)
        return sample and {name: value.numpy() for name, value in sample.items()}  # type: ignore[return-value]


def export(
    network: nn.Module,
    path: Path,
    samples: Sequence[Mapping[str, Tensor]],
    outputs: Sequence[str],
    axes: Mapping[str, Sequence[int]],
    *,
    static: tuple[str, ...] = (),
    exact: Sequence[str] = (),
) -> None:
    """Write a network whose inputs are like `samples`, and may vary in size along `axes`.

    Layers whose names start with `static` get fixed activation ranges, measured on the samples:
    that is the only quantisation that speeds up convolutions. The others get theirs at run time.
    The nodes named in `exact` stay in floating point.
    """
    # Seven-bit weights, because processors without VNNI saturate on eight.
    precision = {"per_channel": True, "reduce_range": True}
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        draft = Path(folder) / "draft.onnx"
        torch.onnx.export(
            network.cpu().eval(),
            tuple(samples[0].values()),
            draft,
            input_names=list(samples[0]),
            output_names=list(outputs),
            dynamic_axes={name: list(varying) for name, varying in axes.items()},
            dynamo=False,  # The newer exporter unrolls an LSTM to the sample's length.
        )
        if static:
            names = [node.name for node in onnx.load(draft).graph.node]
            quantization.quantize_static(
                draft,
                draft,
                _Samples(samples),
                nodes_to_quantize=[name for name in names if name.startswith(static)],
                activation_type=quantization.QuantType.QUInt8,
                **precision,
            )
        quantization.quantize_dynamic(
            draft,
            path,
            op_types_to_quantize=["MatMul", "LSTM"],
            nodes_to_exclude=list(exact),
            **precision,
        )
    logging.disable(logging.NOTSET)


def annotate(path: Path, key: str, value: str) -> None:
    """Store text in an ONNX file, so that a model and what goes with it stay one file."""
    model = onnx.load(path)
    onnx.helper.set_model_props(model, {key: value})
    onnx.save(model, path)


def save_weights(network: nn.Module, words: Sequence[str], path: Path) -> None:
    state = {
        name: (value.half() if value.is_floating_point() else value).cpu().contiguous()
        for name, value in network.state_dict().items()
    }
    path.write_bytes(safetensors.torch.save(state, {"words": json.dumps(list(words))}))


def load_weights(network: nn.Module, words: Sequence[str], path: Path) -> list[str]:
    """Start from saved weights, and return the words that they lack. Only those start afresh."""
    try:
        with safetensors.safe_open(path, "pt") as file:
            known = json.loads((file.metadata() or {}).get("words", "[]"))
        saved = safetensors.torch.load_file(path)
    except (OSError, safetensors.SafetensorError) as error:
        raise InputError(f"{path}: not a safetensors file that can be read") from error
    fresh = network.state_dict()
    if saved.keys() != fresh.keys():
        raise InputError(f"{path}: these weights are another network's")
    shared = [(new, known.index(word)) for new, word in enumerate(words) if word in known]
    for name, weights in saved.items():
        if known == list(words) or not {"head", "classifier", "words"} & set(name.split(".")):
            fresh[name] = weights
            continue
        # The hasher takes words in, where the other layers give them out.
        axis = int(name.startswith("hasher"))
        ours, theirs = fresh[name].transpose(0, axis), weights.transpose(0, axis)
        for new, old in shared:
            ours[new] = theirs[old]
        ours[len(words) :] = theirs[len(known) :]  # The label "nothing", if there is one.
    network.load_state_dict(fresh)
    return [word for word in words if word not in known]
