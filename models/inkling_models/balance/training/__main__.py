"""Train both shipped models: `python -m inkling_models.balance.training DATA OUT`."""

import sys
from pathlib import Path

import numpy as np
import torch
from torch import fft

from inkling_models.balance.training import cameras, casts, data, finished, fourier


@torch.no_grad()
def arrays(model: fourier.Model) -> dict[str, np.ndarray]:
    """Return the weights as `estimating.believe` reads them."""
    weights = {"filters": model.filters(), "bias": model.biases()[0]}
    if isinstance(model, finished.Model):
        # One value of a convolution is a sum of products with the filter, mirrored about it.
        spectrum, bias = model.fine()
        mirrored = (model.bins.size // 2 - torch.arange(model.bins.size)) % model.bins.size
        weights |= {"fine": fft.irfft2(spectrum)[:, mirrored][:, :, mirrored], "fine_bias": bias}
    return {name: value.numpy() for name, value in weights.items()}


def main(folder: Path, out: Path) -> None:
    torch.set_flush_denormal(True)
    out.mkdir(parents=True, exist_ok=True)
    sets = [data.load(folder, name) for name in data.SETS]
    np.savez(out / "camera.npz", allow_pickle=False, **arrays(cameras.fit(sets)))
    model = finished.fit(sets, casts.good_photos(folder)[0], casts.matrices(folder))
    np.savez(out / "photo.npz", allow_pickle=False, **arrays(model))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
