"""Palette energy and speed beside the peers. Each time includes reading the file."""

import runpy
import tempfile
import time
from pathlib import Path

import click
import numpy as np
import PIL.Image
import pylette
from colorthief import ColorThief
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

from benchmarks import common, discrete
from inkling_models import images, palette

SUN = np.array([204, 98, 72]) / 255  # The mean of its reddest 129 pixels.


def extractors(metric):
    def pixels(path):
        small = PIL.Image.open(path).convert("RGB")
        small.thumbnail((256, 256), PIL.Image.Resampling.BOX)
        return np.asarray(small).reshape(-1, 3) / 255

    def k_means(count):
        model = KMeans(count, n_init=1, random_state=0)
        return lambda path: model.fit(pixels(path)).cluster_centers_.clip(0, 1)

    def dish(method):
        return lambda path: metric["render"](
            palette.extract(images.read(path), method=method).blobs
        )

    return {
        "Inkling's dish": dish("gradient"),
        "The paper's optimiser": dish("optimiser"),
        "The paper's approximation": dish("approximation"),
        "Inkling's 8 swatches": lambda path: palette.extract(images.read(path)).swatches,
        "Chang, 8": lambda path: discrete.chang(pixels(path)),
        "Tan, 8": lambda path: discrete.tan(pixels(path)),
        "colorthief, 8": lambda path: np.array(ColorThief(path).get_palette(9)) / 255,
        "Pylette, 8": lambda path: np.array([c.rgb for c in pylette.extract_colors(path, 8)]) / 255,
        "KMeans(8)": k_means(8),
        "KMeans(64)": k_means(64),
    }


@click.command()
@click.option("--paintings", required=True, type=common.folder)
@common.peers_option
def main(paintings, peers):
    metric = runpy.run_path(str(peers / "palette_energy.py"))
    paths, sunrise = sorted(paintings.glob("*.jpg")), paintings / "impression-sunrise.jpg"
    shrunk = [metric["shrink"](images.read(path)[..., :3] / 255) for path in paths]
    tools = extractors(metric)
    common.header(f"{len(paths)} paintings", "Mean energy", "Distance to the sun", "Median time")
    for name, extract in tools.items():
        sun = np.linalg.norm(extract(sunrise) - SUN, axis=1).min()
        energies, times = [], []
        for path, image in zip(paths, shrunk, strict=True):
            began = time.process_time()
            colours = extract(path)
            times.append(time.process_time() - began)
            energies.append(metric["energy"](image, colours))
        common.row(
            name, f"{np.mean(energies):.5f}", f"{sun:.3f}", f"{1000 * np.median(times):.0f} ms"
        )
    names = ["Inkling's dish", "Pylette, 8", "colorthief, 8"]
    with tempfile.TemporaryDirectory() as folder:
        photo = common.large_photo(images.read(sunrise), Path(folder))
        times = common.side_by_side([tools[name] for name in names], [photo])
    common.header("", *names)
    common.row("A 12-megapixel JPEG", *(f"{1000 * each:.0f} ms" for each in times))


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
