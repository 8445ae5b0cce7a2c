"""How well, and how quickly, `sketch.objects` tells the things in a picture apart."""

import time

import click
import numpy as np

from benchmarks import common
from inkling_models import sketch
from inkling_models.sketch import files
from inkling_models.sketch.ink import to_strokes
from inkling_models.sketch.training import corpus
from inkling_models.sketch.training.composing import Habits, compose

SEVERAL, ONE = (2, 3, 4), (1,)
KINDS = {  # How many things, how they are drawn, and how many such scenes.
    "Scenes of 2 to 4 drawings that do not overlap": (SEVERAL, Habits(), 1000),
    "The same, with the last unfinished": (SEVERAL, Habits(unfinished=1), 200),
    "With strokes added later to an earlier thing": (SEVERAL, Habits(going_back=1), 200),
    "With everything coloured in": (SEVERAL, Habits(colouring=1), 200),
    "With a ground line or a coloured sky": (SEVERAL, Habits(backdrop=1), 200),
    "With boxes that overlap a little": (SEVERAL, Habits(overlap=1), 200),
    "Single drawings": (ONE, Habits(), 3000),
    "Single drawings, unfinished": (ONE, Habits(unfinished=1), 1000),
}


def scenes(drawings, sizes, habits, count):
    rng = np.random.default_rng(0)
    for size in rng.choice(sizes, count):
        yield compose([drawings[i] for i in rng.integers(len(drawings), size=size)], habits, rng)


def timed(strokes):
    began = time.process_time()
    return sketch.objects(strokes), 1000 * (time.process_time() - began)


@click.command()
@common.data_option
@click.option("--validation", is_flag=True, help="Use the drawings of train/ that are held out.")
def main(data, validation):
    if validation:
        drawings, _ = corpus.load(files.find([data / "train"]), per_file=1000).validation()
    else:
        drawings = [each.ink for each in common.held_back(data, 100)]
    sketch.objects([[[0, 1], [0, 1]], [[5, 6], [0, 1]]])
    common.header("", "Scenes", "Split exactly", "Median time")
    for name, (sizes, habits, count) in KINDS.items():
        right, times = [], []
        for scene in scenes(drawings, sizes, habits, count):
            found, took = timed(to_strokes(scene.ink))
            right.append(found == scene.things)
            times.append(took)
        common.row(name, count, float(np.mean(right)), f"{np.median(times):.1f} ms")
    common.header("Scattered dashes", "Time")
    for dashes in (100, 1000, 10_000):
        starts = np.random.default_rng(0).uniform(0, 1000, (dashes, 2, 1))
        common.row(dashes, f"{timed((starts + np.array([0, 3])).tolist())[1]:.0f} ms")


if __name__ == "__main__":
    main()
