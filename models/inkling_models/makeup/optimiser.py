"""Liu et al.'s method: move the pixels until a network sees the reference's makeup in them.

This is the only code outside training that needs torch.
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np
import safetensors
import torch
from huggingface_hub import hf_hub_download
from torch import Tensor
from torch.nn import functional

from inkling_models.errors import InputError
from inkling_models.makeup import painting
from inkling_models.makeup.eyes import WINDOW, Eye
from inkling_models.makeup.faces import Floats
from inkling_models.makeup.looks import Look
from inkling_models.makeup.painting import Layers
from inkling_models.makeup.portrait import Portrait, from_tones

NETWORK = "timm/vgg16.tv_in1k"
# Its convolutions up to conv3_1, by their place in the network. Deeper ones would double the time,
# and a lip is under a pixel tall by then.
BLOCKS = ((0,), (2, None, 5), (7, None, 10))  # None is a pooling.
MEAN, SPREAD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
FACE_SIZE = 176  # Pixels from brow to chin.
STEPS = 40
SECONDS = 12  # A slow machine takes fewer steps.
RATE = 1.5  # Of 255.
EYES, LIPS, FOUNDATION, STRUCTURE, SMOOTHNESS = 4.0, 1.0, 1.0, 1.0, 0.002

Features = Callable[[Tensor], list[Tensor]]


def load_network() -> Features:
    try:
        path = hf_hub_download(NETWORK, "model.safetensors")
    except Exception as error:  # The hub's errors share no base.
        raise InputError(
            "{model} could not be downloaded from Hugging Face", "noDownload", model=NETWORK
        ) from error
    with safetensors.safe_open(path, "pt") as file:
        layers = {
            number: [file.get_tensor(f"features.{number}.{part}") for part in ("weight", "bias")]
            for block in BLOCKS
            for number in block
            if number is not None
        }
    mean, spread = (torch.tensor(each).view(3, 1, 1) for each in (MEAN, SPREAD))

    def features(picture: Tensor) -> list[Tensor]:
        """[3, height, width], from 0 to 255 -> conv1_1, conv2_1 and conv3_1"""
        seen = ((picture / 255 - mean) / spread)[None].contiguous(memory_format=torch.channels_last)
        found = []
        for block in BLOCKS:
            for number in block:
                if number is None:
                    seen = functional.avg_pool2d(seen, 2)  # Its gradients are smoother than max's.
                else:
                    weight, bias = layers[number]
                    seen = functional.conv2d(seen, weight, bias, padding=1).relu()
            found.append(seen[0])
        return found

    return features


def _small(planes: Floats, portrait: Portrait) -> Tensor:
    """[channels, height, width], with the face at the size that the network is shown."""
    zoom = FACE_SIZE / portrait.size
    size = np.maximum(np.rint(np.multiply(planes.shape[1::-1], zoom)), 8).astype(int).tolist()
    resized = cv2.resize(planes.astype(np.float32), size, interpolation=cv2.INTER_AREA)
    return torch.from_numpy(np.atleast_3d(resized)).permute(2, 0, 1)


def _grams(features: list[Tensor], mask: Tensor) -> list[Tensor]:
    """Each layer's statistics inside the mask, which keep tone and texture but no layout."""
    grams = []
    for layer in features:
        weights = functional.adaptive_avg_pool2d(mask, (layer.shape[1], layer.shape[2])).flatten()
        inside = weights.nonzero()[:, 0]
        picked = layer.flatten(1).T[inside]
        grams.append(picked.T @ (picked * weights[inside, None]) / (weights.sum() + 1e-6))
    return grams


def _apart(found: Tensor, wanted: Tensor, mask: Tensor | float = 1.0) -> Tensor:
    """Squared distance, as a share of the size of what is wanted."""
    return (mask * (found - wanted).square()).sum() / ((mask * wanted.square()).sum() + 1e-6)


@dataclass
class Objective:
    features: Features
    bare: Tensor  # conv2_1 of the face as it came.
    eyes: Tensor  # conv1_1 of the face with the reference's eyes warped onto it.
    lids: Tensor
    regions: list[tuple[float, Tensor, list[Tensor]]]  # A weight, a mask, and the Grams wanted.

    def __call__(self, picture: Tensor, change: Tensor) -> Tensor:
        found = self.features(picture)
        eyes = _apart(found[0], self.eyes, self.lids)
        loss = STRUCTURE * _apart(found[1], self.bare) + EYES * eyes
        for weight, mask, wanted in self.regions:
            pairs = zip(_grams(found, mask), wanted, strict=True)
            loss = loss + weight * torch.stack([_apart(*pair) for pair in pairs]).mean()
        roughness = change.diff(dim=1).square().mean() + change.diff(dim=2).square().mean()
        return loss + SMOOTHNESS * roughness


def _objective(face: Portrait, reference: Portrait, look: Look, lids: Floats) -> Objective:
    features = load_network()
    # The reference's skin is first given this person's tone, which the paper would copy too.
    retoning = (face.complexion - reference.complexion) * (1 - np.add(*reference.lips))[..., None]
    seen = features(_small(from_tones(reference.tones + retoning), reference))
    regions = [
        (FOUNDATION, _small(face.skin, face), _grams(seen, _small(reference.skin, reference)))
    ]
    for own, theirs in zip(face.lips, reference.lips, strict=True):
        regions.append((LIPS, _small(own, face), _grams(seen, _small(theirs, reference))))
    chart = from_tones(painting.shadow_on(face, look) + look.liner[..., None])
    warped = face.pixels.astype(np.float32)
    for eye in (Eye(face, side) for side in (0, 1)):
        cover = (eye.from_chart(WINDOW) * lids)[..., None]
        warped += cover * (eye.from_chart(chart) - warped)
    bare = features(_small(face.pixels.astype(np.float32), face))[1]
    return Objective(features, bare, features(_small(warped, face))[0], _small(lids, face), regions)


def refine(
    face: Portrait, reference: Portrait, look: Look, start: Layers
) -> Iterator[float | Layers]:
    """Yield how far it has come, from 0 to 1, and last the result. To cancel, stop asking."""
    lids = painting.lids(face) * sum(Eye(face, side).from_chart(WINDOW) for side in (0, 1))
    objective = _objective(face, reference, look, lids)
    masks = np.stack([lids, sum(face.lips), face.skin * (1 - lids).clip(0)]).astype(np.float32)
    free = _small(masks.sum(axis=0).clip(0, 1), face)
    begun = _small(start.pictures[0] + start.changes()[:3].sum(axis=0), face)
    change = torch.zeros_like(begun, requires_grad=True)
    optimiser, began, done = torch.optim.Adam([change]), time.monotonic(), 0.0
    for step in range(1, STEPS + 1):
        optimiser.param_groups[0]["lr"] = RATE * (1 - done)
        optimiser.zero_grad()
        torch.autograd.backward(objective(begun + free * change, change))
        optimiser.step()
        yield (done := min(max(step / STEPS, (time.monotonic() - began) / SECONDS), 1))
        if done == 1:
            break
    found = cv2.resize(change.detach().permute(1, 2, 0).numpy(), face.pixels.shape[1::-1])
    pictures = start.pictures.copy()
    pictures[1:4] = np.rint(pictures[1:4] + masks[..., None] * found).clip(0, 255)
    yield Layers(start.frame, pictures)
