"""The artist's endings and redrawings, with DoodleNet as the independent judge."""

from pathlib import Path

import click
import numpy as np

from benchmarks import common
from benchmarks.common import header, row
from benchmarks.sheets import write_sheet
from inkling_models import sketch
from inkling_models.sketch.artist.redrawing import likeness
from inkling_models.sketch.artist.training import orders
from inkling_models.sketch.ink import from_strokes, to_strokes
from inkling_models.sketch.simplify import extent, fit, length

MAGENTA = {
    *("ambulance", "bear", "bicycle", "bird", "bulldozer", "calendar", "diving board", "dog"),
    *("dolphin", "hedgehog", "key", "lantern", "lobster", "monkey", "mosquito", "palm tree"),
    *("parrot", "pool", "rabbit", "rain", "rhinoceros", "roller coaster", "sheep", "tiger"),
    *("toothbrush", "toothpaste", "trombone"),
}
# An ending is in proportion if it is within these factors of the person's own.
SIZE_FACTOR = 1.5
INK_FACTOR = 3


def left_half(ink):
    return orders.cut(ink, (1, 0), (ink[:, 0].min() + ink[:, 0].max()) / 2)[0]


class Trial:
    """Half of each drawing, moved and scaled so that it does not give away the finished size."""

    def __init__(self, doodlenet, drawings, half=common.first_half):
        rng = np.random.default_rng(0)
        self.doodlenet, self.words = doodlenet, [word for word, _ in drawings]
        self.wholes, self.starts = [], []
        for _, ink in drawings:
            scale = np.exp(rng.uniform(-2, 2))
            self.wholes.append(ink * [scale, scale, 1] + [*rng.uniform(-500, 500, 2), 0])
            self.starts.append(from_strokes(to_strokes(half(self.wholes[-1]))))

    def endings(self, told=True, first_seed=0, **options):
        return [
            from_strokes(
                sketch.finish(to_strokes(start), word if told else None, seed, **options)[1]
            )
            for seed, (word, start) in enumerate(
                zip(self.words, self.starts, strict=True), first_seed
            )
        ]

    def joined(self, endings):
        return [np.concatenate(pair) for pair in zip(self.starts, endings, strict=True)]

    def named(self, inks):
        best = self.doodlenet.scores([to_strokes(ink) for ink in inks]).argmax(axis=1)
        return np.array(self.doodlenet.CLASSES)[best] == self.words

    def ratios(self, endings):
        """Each finished drawing's size, and the ink added, beside the person's."""
        size = np.divide(
            *([extent(ink) for ink in inks] for inks in (self.joined(endings), self.wholes))
        )
        own = np.subtract(*([length(ink) for ink in inks] for inks in (self.wholes, self.starts)))
        return size, np.array([length(ink) for ink in endings]) / np.maximum(own, 1e-9)

    def report(self, name, endings):
        named, (size, ink) = self.named(self.joined(endings)), self.ratios(endings)
        fitting = (np.abs(np.log(size)) < np.log(SIZE_FACTOR)) & (ink < INK_FACTOR)
        fitting &= ink > 1 / INK_FACTOR
        medians = (f"{np.median(ratio):.2f}" for ratio in (size, ink))
        row(name, len(named), named.mean(), (named & fitting).mean(), *medians)


def finishing(everything, magenta, left):
    header("Endings", "Starts", "Named", "Named and in proportion", "Size", "Ink added")
    magenta.report("Magenta's 27 words", magenta.endings())
    endings = everything.endings()
    everything.report("All words", endings)
    left.report("From all that lies left of the middle", left.endings())
    everything.report("One unranked sample", everything.endings(candidates=1))
    everything.report("Word not given", everything.endings(told=False))
    header("For comparison", "Named")
    row("People's own drawings, Magenta's words", magenta.named(magenta.wholes).mean())
    row("People's own drawings, all words", everything.named(everything.wholes).mean())
    row("The start alone", everything.named(everything.starts).mean())
    row("Our ending alone", everything.named(endings).mean())
    others = everything.endings(first_seed=10**6)
    pairs = [(a, b) for a, b in zip(endings, others, strict=True) if len(a) and len(b)]
    again = [
        length(from_strokes(sketch.finish(to_strokes(ink), word, 0).strokes)) / max(length(ink), 1)
        for word, ink in zip(everything.words, everything.wholes, strict=True)
    ]
    header("Behaviour", "Figure")
    row(
        "Likeness of two endings of a start", f"{np.mean([likeness([a], b) for a, b in pairs]):.2f}"
    )
    row("Finished drawings that get nothing added", np.mean(np.equal(again, 0)))
    row("Finished drawings that get under a fifth more ink", np.mean(np.less(again, 0.2)))
    return endings


def chamfer(first, second):
    """Mean distance from each drawing's ink to the other's, as a share of their size."""
    clouds = []
    for ink in (fit(first), fit(second)):
        drawn = np.flatnonzero(ink[:-1, 2] == 0)
        dense = np.linspace(ink[drawn, :2], ink[drawn + 1, :2], 6).reshape(-1, 2)
        clouds.append(np.concatenate([dense, ink[:, :2]]) - ink[:, :2].max(axis=0) / 2)
    apart = np.linalg.norm(clouds[0][:, None] - clouds[1], axis=2)
    return (apart.min(axis=0).mean() + apart.min(axis=1).mean()) / 2 / 255


def redrawing(drawings):
    """Both are single unranked samples, so that only the latent can make the difference."""
    distances = np.array(
        [
            [
                chamfer(ink, from_strokes(drawn.strokes))
                for drawn in (
                    sketch.redraw(to_strokes(ink), word, seed, candidates=1),
                    sketch.finish([], word, seed, candidates=1),
                )
            ]
            for seed, (word, ink) in enumerate(drawings)
        ]
    )
    header("Distance to the original", "Redrawing", "Fresh sample", "Redrawing is closer")
    row(f"{len(drawings)} drawings", *distances.mean(axis=0), np.less(*distances.T).mean())


def likelihood(drawings, checkpoint):
    import torch

    from inkling_models import exporting
    from inkling_models.sketch.artist import frame, layout
    from inkling_models.sketch.artist.training.examples import decoder_batch
    from inkling_models.sketch.artist.training.network import Network
    from inkling_models.sketch.artist.training.objective import surprise

    words = sketch.words()
    network = Network(len(words)).eval()
    exporting.load_weights(network, words, checkpoint)
    inks = [frame.framed(ink) for _, ink in drawings]
    labels = torch.tensor([words.index(word) for word, _ in drawings])
    with torch.no_grad():
        total, no_latents = 0, torch.zeros(0, layout.LATENT)
        for i in range(0, len(inks), 100):
            steps, states = map(torch.from_numpy, decoder_batch(inks[i : i + 100]))
            total += surprise(network, steps, states, labels[i : i + 100], no_latents)
    header("Negative log-likelihood, given the word", "A drawing", "A point")
    row("Nats", f"{total / len(inks):.1f}", f"{total / sum(map(len, inks)):.2f}")


def speed(trial):
    asked = [
        (to_strokes(start), word) for start, word in zip(trial.starts, trial.words, strict=True)
    ]
    calls = [lambda each: trial.doodlenet.scores([each[0]]), lambda each: sketch.finish(*each)]
    theirs, ours = common.side_by_side(calls, asked[:: max(len(asked) // 345, 1)])
    header("One thread", "A DoodleNet guess", "`finish`", "Ratio")
    row("Time", f"{theirs * 1e6:.0f} µs", f"{ours * 1e3:.1f} ms", f"{ours / theirs:.1f}")


@click.command()
@common.data_option
@common.peers_option
@click.option(
    "--per-word", default=8, help="Starts of each word, and five times that of Magenta's."
)
@click.option("--checkpoint", default="checkpoints/artist.safetensors", type=Path)
@click.option("--sheet", type=Path, help="Write a contact sheet of random endings to this PNG.")
def main(data, peers, per_word, checkpoint, sheet):
    doodlenet, drawings = common.load_doodlenet(peers), common.held_back(data, per_word)
    theirs = [each for each in common.held_back(data, 5 * per_word) if each.word in MAGENTA]
    trial = Trial(doodlenet, drawings)
    speed(trial)
    endings = finishing(trial, Trial(doodlenet, theirs), Trial(doodlenet, drawings, left_half))
    redrawing(drawings[:: max(per_word // 2, 1)])
    likelihood(drawings, checkpoint)
    if sheet:
        chosen = np.random.default_rng(0).permutation(len(endings))[:96]
        write_sheet(sheet, [(trial.words[i], trial.starts[i], endings[i]) for i in chosen], 12)


if __name__ == "__main__":
    main()
