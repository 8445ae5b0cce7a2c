"""What the benchmarks share: the data, the peer, timing and tables."""

import contextlib
import gzip
import json
import runpy
import time
from pathlib import Path
from types import SimpleNamespace

import click
import numpy as np
import PIL.Image
import psutil

from inkling_models import sketch

folder = click.Path(exists=True, file_okay=False, path_type=Path)
data_option = click.option(
    "--data", required=True, type=folder, help="Holds test/*.bin and live.ndjson.gz."
)
peers_option = click.option("--peers", required=True, type=folder, help="Holds doodlenet.py.")


def load_doodlenet(peers):
    return SimpleNamespace(**runpy.run_path(str(peers / "doodlenet.py")))


def held_back(data, per_word):
    """The test drawings, at most so many of each word."""
    paths = sorted((data / "test").glob("*.bin"))
    return [drawing for path in paths for drawing in list(sketch.read(path))[:per_word]]


def live_rounds(data):
    with gzip.open(data / "live.ndjson.gz") as lines:
        return [json.loads(line) for line in lines]


def first_half(ink):
    return ink[: max(len(ink) // 2, 1)]


def side_by_side(calls, inputs, repeats=3):
    """Mean seconds a call for each of `calls`, taking turns so that drift hits all alike."""
    best = np.full(len(calls), np.inf)
    for _ in range(repeats):
        for number, call in enumerate(calls):
            began = time.perf_counter()
            for each in inputs:
                call(each)
            best[number] = min(best[number], (time.perf_counter() - began) / len(inputs))
    return best


def megabytes(process):
    """Of a server and its workers together: their own, and with the libraries' pages counted once.

    The system can drop those pages when memory is short, and read them again.
    """
    first, held = psutil.Process(process.pid), []
    for each in [first, *first.children(recursive=True)]:
        with contextlib.suppress(psutil.NoSuchProcess):
            held.append(each.memory_info())
    own = sum(each.rss - each.shared for each in held)
    return np.array([own, own + max(each.shared for each in held)]) / 1e6


def row(*cells):
    """Print a row of a Markdown table. A float is a share."""
    shown = (f"{cell:.1%}" if isinstance(cell, float) else str(cell) for cell in cells)
    print("|", " | ".join(shown), "|", flush=True)


def header(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def save_enlarged(image, size, path):
    """With grain, so that it decodes as slowly as a photo."""
    large = np.asarray(PIL.Image.fromarray(image[..., :3]).resize(size))
    grainy = large + np.random.default_rng(0).normal(0, 3, large.shape)
    PIL.Image.fromarray(grainy.clip(0, 255).astype(np.uint8)).save(path, quality=92)
    return path


def large_photo(image, folder):
    """Twelve megapixels."""
    return save_enlarged(image, (4000, 3000), folder / "large.jpg")
