"""`balance.correct` on real casts and on good photos, beside OpenCV's balancers."""

import io
import tempfile
from pathlib import Path

import click
import cv2
import numpy as np
import PIL.Image
from skimage.color import deltaE_ciede2000, rgb2lab

from benchmarks import common
from inkling.features.balance import jobs
from inkling_models import balance, images
from inkling_models.balance.training import casts


def difference(first, second):
    return deltaE_ciede2000(rgb2lab(first[..., :3]), rgb2lab(second[..., :3])).mean()


def opencv(make):
    return lambda image: make().balanceWhite(image[..., 2::-1].copy())[..., ::-1]


def ours(method):
    return lambda image: balance.correct(image, balance.Adjustment(method))


METHODS = {
    "Untouched": lambda image: image,
    "Inkling": balance.correct,
    "Gray-world": ours("gray-world"),
    "Shades of gray": ours("shades-of-gray"),
    "Max-RGB": ours("max-rgb"),
    "OpenCV SimpleWB": opencv(cv2.xphoto.createSimpleWB),
    "OpenCV GrayworldWB": opencv(cv2.xphoto.createGrayworldWB),
    "OpenCV LearningBasedWB": opencv(cv2.xphoto.createLearningBasedWB),
}


def speed(image):
    with tempfile.TemporaryDirectory() as folder:
        photo = common.large_photo(image, Path(folder)).read_bytes()

    def recode(data):
        PIL.Image.open(io.BytesIO(data)).save(io.BytesIO(), "JPEG", quality=images.JPEG_QUALITY)

    assert balance.load(photo)[1].cast.any()
    plain, fixed = common.side_by_side([recode, lambda x: jobs.fix(x, None, None)], [photo], 7)
    common.header("A 12-megapixel JPEG", "Pillow's decode and encode", "With the fix", "Ratio")
    common.row("Time", f"{1000 * plain:.0f} ms", f"{1000 * fixed:.0f} ms", f"{fixed / plain:.2f}")


@click.command()
@click.option("--data", required=True, type=common.folder, help="Holds pairs.tar and good.tar.")
def main(data):
    both, good = casts.photos_in(data / "pairs.tar"), casts.good_photos(data)[1]
    pairs = [(both[name], both[name.replace("input", "truth")]) for name in both if "input" in name]
    columns = (f"To the truth, {len(pairs)} pairs", f"Change to {len(good)} held-back good photos")
    common.header("Mean CIEDE2000", *columns)
    for name, correct in METHODS.items():
        errors = [difference(correct(wrong), truth) for wrong, truth in pairs]
        changes = [difference(correct(photo), photo) for photo in good]
        common.row(name, f"{np.mean(errors):.2f}", f"{np.mean(changes):.2f}")
    speed(max(pairs, key=lambda pair: difference(*pair))[0])


if __name__ == "__main__":
    main()
