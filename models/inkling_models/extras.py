"""The optional installs, which bring torch."""

from importlib.util import find_spec
from typing import Literal, TypeAlias

from inkling_models.errors import InputError

Extra: TypeAlias = Literal["deep", "train"]

MODULES: dict[Extra, tuple[str, ...]] = {
    "deep": ("torch", "safetensors", "huggingface_hub"),
    "train": ("torch", "safetensors", "onnx"),
}


def installed(extra: Extra) -> bool:
    return all(map(find_spec, MODULES[extra]))


def require(extra: Extra, purpose: str) -> None:
    if not installed(extra):
        raise InputError(f'{purpose} needs torch: in a clone, run pip install ".[{extra}]"')
