"""Turn the trained artist into the three graphs that serving loads."""

from pathlib import Path

import torch

from inkling_models import exporting
from inkling_models.sketch.artist import layout, pen
from inkling_models.sketch.artist.training.network import CONTEXT, Network


def export(network: Network, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    label = torch.zeros(1, dtype=torch.int64)
    exporting.export(
        network.reader,
        folder / "reader.onnx",
        [{"steps": torch.zeros(1, 6, 5), "label": label}],
        ["mean", "log_spread", "finished", "placements"],
        {"steps": [1]},
        exact=["/encoder/MatMul"],
    )
    asked = {"label": label, "latent": torch.zeros(1, layout.LATENT), "has_latent": torch.ones(1)}
    planned = ["step_bias", "hidden_bias", "cell"]
    exporting.export(
        network.planner, folder / "planner.onnx", [asked], planned, dict.fromkeys(asked, (0,))
    )
    names, sizes = ["step_bias", "hidden_bias", "state", "cell"], [*CONTEXT, layout.MEMORY]
    carried = {name: torch.zeros(1, 1, size) for name, size in zip(names, sizes, strict=True)}
    exporting.export(
        network.decoder,
        folder / "decoder.onnx",
        [{"steps": torch.zeros(2, 1, pen.FEATURES), **carried}],
        ["outputs", "next_state", "next_cell"],
        {"steps": [0, 1], **dict.fromkeys(carried, (1,))},
        exact=["/step/MatMul", "/MatMul"],  # Both read places, which eight bits would blur.
    )
