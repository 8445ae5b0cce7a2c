"""Drawings made at leisure and by children, as files and as photos, with DoodleNet beside us."""

import tarfile
import tempfile
from pathlib import Path

import click
import cv2
import numpy as np
import PIL.Image

from benchmarks import common
from benchmarks.common import header, row
from inkling_models import images, sketch
from tests import photographs

SETS = {"TU-Berlin": "tu-berlin-test", "Sketchy": "sketchy-test", "Children": "children-test"}


def pictures(path, words):
    """Those of the archive's `<word>/<n>.png` whose word is known."""
    with tarfile.open(path) as archive:
        members = [(Path(each.name).parent.name, each) for each in archive if each.isfile()]
        return [(w, images.read(archive.extractfile(x).read())) for w, x in members if w in words]


def traced(image):
    """A picture that is refused counts as a blank, and so as not named."""
    try:
        return sketch.trace(image)
    except sketch.InputError:
        return []


def top_one(drawings, words):
    firsts = ([guess.word for guess in sketch.guess(each, 1)] for each in drawings)
    return float(np.mean([first == [word] for first, word in zip(firsts, words, strict=True)]))


def theirs(doodlenet, drawings, words):
    return float(np.mean(np.take(doodlenet.CLASSES, doodlenet.scores(drawings).argmax(1)) == words))


def ink_of(image):
    return np.clip((255 - image[..., 0]) / np.float32(140), 0, 1)


def accuracy(data, doodlenet):
    known = set(sketch.words())
    header("Top-1", "Drawings", "DoodleNet", "Inkling")
    for name, archive in SETS.items():
        words, shown = zip(*pictures(data / f"{archive}.tar", known), strict=True)
        drawings = list(map(traced, shown))
        row(name, len(words), theirs(doodlenet, drawings, words), top_one(drawings, words))
    drawn = [each for each in sketch.read(data / "children.ndjson.gz") if each.word in known]
    words, drawings = [each.word for each in drawn], [each.strokes for each in drawn]
    both = theirs(doodlenet, drawings, words), top_one(drawings, words)
    row("Children of 4 to 8, as strokes", len(words), *both)


def photos(data):
    words, shown = zip(*pictures(data / "tu-berlin-test.tar", set(sketch.words())), strict=True)
    rng = np.random.default_rng(1000)
    taken = [traced(photographs.any_photo(ink_of(each), rng)) for each in shown]
    header("TU-Berlin", "As files", "As photos")
    row("Top-1", top_one(list(map(traced, shown)), words), top_one(taken, words))


def speed(data):
    ink = ink_of(pictures(data / "tu-berlin-test.tar", {"cat"})[0][1])
    header("12 megapixels, one thread", "Decoding", "Tracing", "Ratio")
    with tempfile.TemporaryDirectory() as folder:
        for paper in ("plain", "ruled"):
            path, rng = Path(folder) / "photo.jpg", np.random.default_rng(0)
            photo = photographs.photo(ink, rng, paper=paper, size=(4032, 3024))
            PIL.Image.fromarray(photo).save(path, quality=92)
            image = images.read(path)
            calls = [lambda x: images.read(x[0]), lambda x: sketch.trace(x[1])]
            decoding, tracing = common.side_by_side(calls, [(path, image)], 7)
            times = (f"{1000 * seconds:.0f} ms" for seconds in (decoding, tracing))
            row(f"{paper.title()} paper", *times, f"{tracing / decoding:.2f}")


@click.command()
@click.option("--data", required=True, type=common.folder, help="Holds the archives.")
@common.peers_option
def main(data, peers):
    cv2.setNumThreads(1)
    speed(data)
    accuracy(data, common.load_doodlenet(peers))
    photos(data)


if __name__ == "__main__":
    main()
