"""The recogniser's accuracy, win rule and speed, with DoodleNet beside it."""

import bisect

import click
import numpy as np

from benchmarks import common
from benchmarks.common import header, row
from inkling_models import sketch
from inkling_models.runtime import open_network
from inkling_models.sketch import views
from inkling_models.sketch.ink import from_strokes, join, to_strokes
from inkling_models.sketch.recogniser import FILE_NAME, WEIGHTS
from inkling_models.sketch.simplify import simplified
from inkling_models.sketch.training import augment, leisure
from inkling_models.sketch.training.export import OUTPUTS
from inkling_models.sketch.training.scribbles import scribble

GLANCE = 500  # Milliseconds.
ROUND = 20_000
SCRIBBLE_WORDS = ("squiggle", "line", "zigzag")  # Which a scribble deserves to win.
DOODLENET_TOP = 3  # It has no rule of its own for a win, so it wins with a word in its top three.


class Contest:
    """Both models, giving probabilities in the same order of words."""

    def __init__(self, peers):
        self.ours = sketch.load()
        self.words = self.ours.words
        self.doodlenet = common.load_doodlenet(peers)
        self.order = [self.doodlenet.CLASSES.index(word) for word in self.words]

    def theirs(self, inks):
        return self.doodlenet.scores([to_strokes(ink) for ink in inks])[:, self.order]

    def labels(self, words):
        return np.array([self.words.index(word) for word in words])

    def top_one(self, inks, labels):
        both = self.theirs(inks), np.array([self.ours.read(ink).probabilities for ink in inks])
        return [float((scores.argmax(axis=1) == labels).mean()) for scores in both]

    def wins(self, glances):
        """For each model, the words for which any of these glances would win a round."""
        theirs, ours = self.theirs(glances), list(map(self.ours.read, glances))
        third = np.sort(theirs, axis=1)[:, [-DOODLENET_TOP]]
        # To ask about every word would take minutes. One that wins has a likely one in its group.
        least = self.ours.calibration.threshold / max(map(len, self.ours.calibration.groups))
        won = {
            word
            for reading in ours
            for likely in np.flatnonzero(reading.probabilities >= least)
            for word in self.ours.group(self.words[likely])
            if self.ours.accepts(reading, word)
        }
        return (theirs >= third).any(axis=0), [word in won for word in self.words]


def accuracy(contest, drawings):
    inks, labels = [each.ink for each in drawings], contest.labels(each.word for each in drawings)
    rng = np.random.default_rng(0)

    def another():
        return inks[rng.integers(len(inks))]

    changes = {
        "Whole drawing": lambda ink: ink,
        "First half of the points": common.first_half,
        "Every stroke and their order reversed": augment.backwards,
        "Extra detail": lambda ink: leisure.detailed(ink, rng, another()),
        "Retraced lines": lambda ink: leisure.retraced(ink, rng),
        "Scratchy lines": lambda ink: leisure.scratchy(ink, rng),
        "A wrong first stroke": lambda ink: augment.false_start(ink, rng, another()),
    }
    header(f"Top-1, {len(inks):,} test drawings", "DoodleNet", "Inkling")
    for name, change in changes.items():
        row(name, *contest.top_one([change(ink) for ink in inks], labels))


def branches(contest, drawings):
    network, labels = open_network(WEIGHTS / FILE_NAME), contest.labels(w for w, _ in drawings)
    header("Top-1", "Together", "Picture alone", "Encoder alone", "Calibration error")
    for name, change in {"Whole": lambda ink: ink, "First half": common.first_half}.items():
        inks = [simplified(change(drawing.ink)) for drawing in drawings]
        feeds = (
            {"picture": views.picture(i)[None], "steps": views.sequence(i)[None]} for i in inks
        )
        logits = np.array([network.run(OUTPUTS[:3], feed) for feed in feeds])[:, :, 0, :-1]
        right = logits.argmax(axis=2) == labels[:, None]
        sureness = np.array([contest.ours.read(ink).probabilities.max() for ink in inks])
        gaps = np.bincount((sureness * 15).astype(int), sureness - right[:, 0])
        row(name, *right.mean(axis=0).tolist(), float(np.abs(gaps).sum() / len(inks)))


def glances(strokes):
    ink, times = from_strokes(strokes), [time for stroke in strokes for time in stroke[2]]
    times = np.maximum.accumulate(times)
    moments = range(GLANCE, min(int(times[-1]) + GLANCE, ROUND) + 1, GLANCE)
    return [ink[:count] for count in sorted({max(bisect.bisect(times, at), 1) for at in moments})]


def junk(rng):
    """Kinds of ink that should win nothing. Only the last is the training's own generator."""
    return {
        "A dot": lambda: join([rng.random((1, 2))]),
        "Two to nine dots": lambda: join(list(rng.random((rng.integers(2, 10), 1, 2)))),
        "A random walk": lambda: join([rng.normal(size=(200, 2)).cumsum(axis=0)]),
        "A line through random points": lambda: join([rng.random((40, 2))]),
        "A swerving line": lambda: join(
            [np.exp(1j * rng.normal(0, 0.5, 300).cumsum()).cumsum().view(float).reshape(-1, 2)]
        ),
        "Scribbles as in training": lambda: scribble(rng),
    }


def rounds(contest, live):
    wins = np.array([contest.wins(glances(each["drawing"])) for each in live])
    own = wins[np.arange(len(live)), :, contest.labels(each["word"] for each in live)]
    wrong = (wins.sum(axis=2) - own) / (len(contest.words) - 1)
    header("Rounds won, asking every half second", "DoodleNet", "Inkling")
    row(f"{len(live):,} live rounds", *own.mean(axis=0).tolist())
    row("The same, for a random wrong word", *wrong.mean(axis=0).tolist())


def junk_rounds(contest):
    drawable = ~np.isin(contest.words, SCRIBBLE_WORDS)
    for name, make in junk(np.random.default_rng(0)).items():
        inks = (make() for _ in range(200))
        wins = [contest.wins([augment.prefix(ink, at / 8) for at in range(1, 9)]) for ink in inks]
        row(f"{name}, for a random word", *np.mean(wins, axis=0)[:, drawable].mean(axis=1).tolist())


def speed(contest, live):
    raw = [each["drawing"] for each in live[::10]]
    dense = [[np.repeat(stroke, 10, axis=1).tolist() for stroke in drawing] for drawing in raw]
    header("One guess, one thread", "DoodleNet", "Inkling", "Ratio")
    for name, drawings in {"Raw points": raw, "Ten times the points": dense}.items():
        calls = [lambda drawing: contest.doodlenet.scores([drawing]), sketch.guess]
        theirs, ours = common.side_by_side(calls, drawings)
        row(name, f"{theirs * 1e6:.0f} µs", f"{ours * 1e6:.0f} µs", f"{ours / theirs:.2f}")


@click.command()
@common.data_option
@common.peers_option
@click.option("--per-word", default=100, help="Test drawings of each word.")
def main(data, peers, per_word):
    contest, live = Contest(peers), common.live_rounds(data)
    drawings = common.held_back(data, per_word)
    speed(contest, live)
    accuracy(contest, drawings)
    branches(contest, drawings)
    rounds(contest, live)
    junk_rounds(contest)


if __name__ == "__main__":
    main()
