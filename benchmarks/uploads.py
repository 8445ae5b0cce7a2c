"""Check `images.read` against a folder of pictures and its expected.csv."""

import csv

import click
import numpy as np

from benchmarks import common
from inkling_models import images


def faults(image, expected):
    height, width, _ = image.shape
    if [width, height] != [int(expected["width"]), int(expected["height"])]:
        return [f"size {width} x {height}"]
    found = []
    if abs((image[..., 3] >= 128).mean() - float(expected["opaque_share"])) > 0.01:
        found.append("opaque share")
    for prefix, part in {
        "": image,
        "top_left_": image[: -(-height // 2), : -(-width // 2)],
    }.items():
        if expected[f"{prefix}r"]:
            mean = part[part[..., 3] >= 128][:, :3].mean(axis=0)
            wanted = [float(expected[prefix + channel]) for channel in "rgb"]
            if np.abs(mean - wanted).max() > float(expected["tolerance"]):
                found.append(f"{prefix}mean {mean.round(1)}, not {wanted}")
    return found


@click.command()
@click.argument("folder", type=common.folder)
def main(folder):
    with (folder / "expected.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    wrong = {row["file"]: faults(images.read(folder / row["file"]), row) for row in rows}
    wrong = {name: found for name, found in wrong.items() if found}
    print(f"{len(rows) - len(wrong)} of {len(rows)} right", *wrong.items(), sep="\n")
    raise SystemExit(bool(wrong))


if __name__ == "__main__":
    main()
