"""Makeup transfer on every portrait, beside histogram matching region by region."""

import csv
import time
from pathlib import Path

import click
import cv2
import numpy as np
import PIL.Image
from skimage import color, exposure

from benchmarks import common
from inkling_models import images, makeup
from inkling_models.makeup.eyes import WINDOW, Eye
from inkling_models.makeup.portrait import OVAL, Portrait


class Sitter:
    """A portrait with hard masks from the landmarks alone, which every method is measured in."""

    def __init__(self, path):
        self.name, self.image = path.stem, images.read(path)
        [self.face] = makeup.find_faces(self.image)
        self.seen = seen = Portrait(self.image, self.face)
        features = np.maximum(seen.eyeballs, seen.brows) > 0
        window = sum(Eye(seen, side).from_chart(WINDOW) for side in (0, 1))
        self.oval, self.lips = seen.region(OVAL, 0.01) > 0, sum(seen.lips) > 0.9
        self.shadow = (window > 0.9) & ~features & self.oval
        self.skin = (seen.oval > 0.9) & ~features & (window == 0) & (sum(seen.lips) == 0)
        assert seen.pixels.shape[1::-1] == seen.frame[2:], "these portraits need no shrinking"

    def lab(self, image):
        return color.rgb2lab(self.seen.frame.of(image)[..., :3])


def histogram_matching(sitter, model):
    result = sitter.image.copy()
    part = sitter.seen.frame.of(result)[..., :3]
    for region in ("skin", "shadow", "lips"):
        own, theirs = getattr(sitter, region), model.seen.pixels[getattr(model, region)]
        part[own] = exposure.match_histograms(part[own], theirs, channel_axis=-1)
    return result


def measure(sitter, model, result):
    before, after, wanted = sitter.lab(sitter.image), sitter.lab(result), model.lab(model.image)

    def apart(one, other):
        return color.deltaE_ciede2000(one.mean(axis=0), other.mean(axis=0))

    def detail(lab):
        return (lab[..., 0] - cv2.GaussianBlur(lab[..., 0], (0, 0), 1.5))[sitter.oval]

    changed = (result != sitter.image).any(axis=-1)
    sitter.seen.frame.of(changed)[sitter.oval | (sum(sitter.seen.lips) > 0)] = False
    return [
        apart(after[sitter.lips], wanted[model.lips]),
        apart(after[sitter.shadow], wanted[model.shadow]),
        apart(after[sitter.skin], before[sitter.skin]),
        np.corrcoef(detail(before), detail(after))[0, 1],
        changed.sum(),
    ]


def compare(pairs, methods, sheet):
    common.header(
        f"{len(pairs)} pairs",
        "Lips",
        "Eye shadow",
        "Skin tone",
        "Its worst",
        "Detail",
        "Outside",
        "Time",
    )
    columns = [[sitter.image for sitter, _ in pairs], [model.image for _, model in pairs]]
    for name, method in methods.items():
        began = time.perf_counter()
        columns.append([method(*pair) for pair in pairs])
        seconds = (time.perf_counter() - began) / len(pairs)
        scores = np.array([measure(*pair, x) for pair, x in zip(pairs, columns[-1], strict=True)])
        lips, shadow, skin, detail, outside = scores.T
        means = (f"{each:.1f}" for each in (lips.mean(), shadow.mean(), skin.mean(), skin.max()))
        common.row(name, *means, f"{detail.mean():.3f}", int(outside.sum()), f"{seconds:.2f} s")
    if sheet:
        rows = [np.hstack([cv2.resize(x, (256, 256)) for x in column]) for column in columns]
        PIL.Image.fromarray(np.vstack(rows)).save(sheet)


@click.command()
@click.option("--data", required=True, type=common.folder, help="Portraits, and their index.csv.")
@click.option("--deep", default=8, help="How many of the pairs the slow method is run on.")
@click.option("--sheets", type=common.folder, help="Where to put contact sheets.")
def main(data, deep, sheets):
    with (data / "index.csv").open() as file:
        rows = list(csv.DictReader(file))
    sitters = {row["file"]: Sitter(data / row["file"]) for row in rows}
    usable = [each for each in sitters.values() if not each.face.obstacle]
    print("Refused:", *(each.name for each in sitters.values() if each.face.obstacle))
    models = [
        sitters[x["file"]] for x in rows if x["makeup"] == "yes" and sitters[x["file"]] in usable
    ]
    # Everybody wears the next made-up face but their own.
    pairs = [
        (x, [m for m in models if m is not x][i % (len(models) - 1)]) for i, x in enumerate(usable)
    ]
    methods = {
        "Unchanged": lambda sitter, _: sitter.image,
        "Histogram matching": histogram_matching,
        "Regions": lambda sitter, model: makeup.transfer(sitter.image, model.image),
    }
    compare(pairs, methods, sheets and Path(sheets, "all.png"))
    if deep:
        methods["Deep"] = lambda sitter, model: makeup.transfer(
            sitter.image, model.image, method="deep"
        )
        compare(pairs[:: len(pairs) // deep][:deep], methods, sheets and Path(sheets, "deep.png"))


if __name__ == "__main__":
    main()
