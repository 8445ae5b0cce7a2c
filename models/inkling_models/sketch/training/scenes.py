"""Train the network that joins parts into things.

    python -m inkling_models.sketch.training.scenes DRAWINGS OUT.npz

It learns from the pairs that joining itself tries: first led by the truth, then by the network so
far, so that it also sees what follows from its own mistakes.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from sklearn.neural_network import MLPClassifier

from inkling_models.sketch import files
from inkling_models.sketch.scenes import joining
from inkling_models.sketch.scenes.joining import Network, Pair, Reader
from inkling_models.sketch.scenes.parts import Floats, Parts
from inkling_models.sketch.simplify import BOX
from inkling_models.sketch.training import corpus
from inkling_models.sketch.training.composing import Habits, Scene, compose

PER_WORD = 1000
HABITS = Habits(unfinished=0.25, going_back=0.2, colouring=0.06, backdrop=0.12, overlap=0.06)
THINGS = {1: 0.45, 2: 0.3, 3: 0.15, 4: 0.07, 5: 0.03}
SCATTERED = 0.1 * BOX  # A gap between the parts of one drawing.
HIDDEN = (96, 48)


def scatter(drawings: corpus.Corpus, each: int = 40) -> dict[str, float]:
    """Return how often each word has a part that stands apart from its others."""

    def scattered(number: int) -> bool:
        apart = Parts.of(drawings.store[number]).distances
        return len(apart) > 1 and bool(np.sort(apart)[:, 1].max() > SCATTERED)

    return {
        word: float(np.mean([scattered(number) for number in numbers[:each]]))
        for word, numbers in zip(drawings.words, drawings.training, strict=True)
    }


def examples(
    scene: Scene, reader: Reader, network: Network | None, rng: Generator
) -> Iterator[NDArray[np.float32]]:
    """Yield the cues of the pairs that are tried, each with a last 1 if it is of one thing."""
    parts = Parts.of(scene.ink)
    if len(parts) == 1:
        return
    counts = np.array([np.bincount(parts.owners[x], minlength=len(parts)) for x in scene.things])
    owners = counts.argmax(axis=0)
    found: list[NDArray[np.float32]] = []

    def judge(pairs: list[Pair], rows: Floats) -> Floats:
        right = np.array([np.ptp(owners[a.members | b.members]) == 0 for a, b in pairs])
        found.append(np.column_stack([rows, right]).astype(np.float32))
        return network.judge(pairs, rows) if network else 9 * right - rows[:, 0] + rng.random()

    joining.tree(parts, reader, judge)
    yield from found


def fit(table: NDArray[np.float32], words: dict[str, float], path: Path, epochs: int) -> None:
    rows, right = table[:, :-1], table[:, -1]
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + 1e-6
    rows = (rows - mean) / spread
    learner = MLPClassifier(HIDDEN, alpha=0.02, batch_size=256, random_state=0)
    for rate in np.linspace(2e-3, 5e-5, epochs):
        learner.partial_fit(rows, right, classes=[0, 1])
        learner._optimizer.learning_rate_init = rate  # scikit-learn has no schedule for Adam.
    layers = [np.vstack(x) for x in zip(learner.coefs_, learner.intercepts_, strict=True)]
    layers[0][:-1] /= spread[:, None]
    layers[0][-1] -= mean @ layers[0][:-1]
    named: dict[str, Any] = {f"layer{number}": layer for number, layer in enumerate(layers)}
    np.savez_compressed(path, words=list(words), scatter=list(words.values()), **named)


def train(drawings: corpus.Corpus, path: Path, rounds: list[int], epochs: int = 12) -> None:
    """`rounds` has the number of scenes to add before each fit."""
    rng, words = np.random.default_rng(0), scatter(drawings)
    reader, network = Reader(words), None
    tables: list[NDArray[np.float32]] = []
    for count in rounds:
        for things in rng.choice(list(THINGS), count, p=list(THINGS.values())):
            scene = compose([drawings.draw(None, rng) for _ in range(things)], HABITS, rng)
            tables += examples(scene, reader, network, rng)
        fit(np.concatenate(tables), words, path, epochs)
        network = Network(path)


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.argument("out", type=click.Path(path_type=Path))
@click.option("--scenes", default=30_000, help="How many to make up.")
def main(folder: Path, out: Path, scenes: int) -> None:
    drawings = corpus.load(files.find([folder]), per_file=PER_WORD)
    train(drawings, out, [scenes // 10, scenes - scenes // 10])


if __name__ == "__main__":
    main()
