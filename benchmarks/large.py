"""The large model: words that the small one never learned, known words, and cheating."""

import time
from pathlib import Path

import click
import numpy as np

from benchmarks import common, leisure
from benchmarks.common import header, row
from inkling_models import sketch
from inkling_models.sketch.ink import from_strokes
from inkling_models.sketch.large import fitted, judging
from inkling_models.sketch.large.training import writing
from inkling_models.sketch.large.training.run import UNSEEN
from inkling_models.sketch.simplify import fit
from inkling_models.sketch.training import scribbles

WRONG_WORDS = 30  # Tried for each drawing.


class Everything:
    def __contains__(self, word):
        return True


class Seen:
    """Drawings, each looked at once."""

    def __init__(self, drawings):
        self.words, self.inks = zip(*drawings, strict=True)
        self.looks = [judging.load().look(ink, sketch.load()) for ink in self.inks]

    def rounds(self, wanted, accepts):
        """Of the drawings of `wanted` words: how many, won, and won for another of those."""
        rng, won, wrong = np.random.default_rng(0), [], []
        for word, ink, look in zip(self.words, self.inks, self.looks, strict=True):
            if word in wanted:
                wins = accepts(ink, look)
                others = rng.permutation(sorted(wanted - {word}))[:WRONG_WORDS].tolist()
                won.append(wins(word))
                wrong += map(wins, others)
        return len(won), float(np.mean(won)), float(np.mean(wrong))

    def top_one(self):
        known, firsts = sketch.words(), []
        for word, ink, look in zip(self.words, self.inks, self.looks, strict=True):
            if word in known:
                small = sketch.guess(sketch.Drawing(word, ink), 1)
                ranked = small, look.rank(1, known), look.rank(1)
                firsts.append([bool(each) and each[0].word == word for each in ranked])
        return len(firsts), *np.mean(firsts, axis=0).tolist()


def small_alone(ink, look):
    reading = sketch.load().read(ink)
    return lambda word: sketch.load().accepts(reading, word)


def both(ink, look):
    return look.accepts


def as_new(ink, look):
    return look.fits


def accuracy(sets, doodles):
    known = set(sketch.words())
    header("New words", "Drawings", "Won", "Won for a wrong word")
    outside = {word for each in sets.values() for word in each.words} - known
    counts = np.array([each.rounds(outside, both) for each in sets.values()])
    for name, (count, *shares) in zip(sets, counts.tolist(), strict=True):
        row(name, int(count), *shares)
    shares = np.average(counts[:, 1:], axis=0, weights=counts[:, 0]).tolist()
    row(f"All {len(outside)} words", int(counts[:, 0].sum()), *shares)
    row("Quick Draw, as if new", *doodles.rounds(set(sketch.words()[UNSEEN]), as_new))

    sets = {**sets, "Quick Draw": doodles}
    header("Top-1", "Drawings", "Small alone", "Both, among the 345", "Both, among all")
    for name, each in sets.items():
        row(name, *each.top_one())
    header("Known words", "Won, small alone", "Wrongly", "Won, both", "Wrongly")
    for name, each in sets.items():
        row(name, *each.rounds(known, small_alone)[1:], *each.rounds(known, both)[1:])


def cheating(fonts, doodles, count=200):
    rng, words = np.random.default_rng(1000), fitted.everyday_words()

    def written(word):
        return writing.written(word, fonts[rng.integers(len(fonts))], rng)

    ways = {
        "The word, written": written,
        "Beside a scribble": lambda w: writing.beside(written(w), scribbles.scribble(rng), rng),
        "Beside a doodle of something else": lambda w: writing.beside(
            written(w), doodles.inks[rng.integers(len(doodles.inks))], rng
        ),
        "Dots and scribbles": lambda w: fit(scribbles.scribble(rng)),
    }
    header("Cheating", "Tries", "Won")
    for name, make in ways.items():
        tried = [sketch.Drawing(word, make(word)) for word in rng.choice(words, count).tolist()]
        row(name, count, float(np.mean([sketch.recognises(x, x.word, large=True) for x in tried])))


def speed(doodles):
    drawings = [sketch.Drawing("", ink) for ink in doodles.inks[:: len(doodles.inks) // 30]]
    (look,) = common.side_by_side([lambda each: sketch.guess(each, large=True)], drawings)
    judging.load().meaning("a first phrase")
    began = time.perf_counter()
    judging.load().meaning("a cat on a skateboard")
    header("One thread", "A look", "A word outside the list, once")
    row("Time", f"{1000 * look:.0f} ms", f"{1000 * (time.perf_counter() - began):.0f} ms")


@click.command()
@common.data_option
@click.option("--leisure", "archives", required=True, type=common.folder)
@click.option("--fonts", required=True, type=common.folder, help="Fonts that it was not fitted to.")
@click.option("--per-word", default=10)
def main(data, archives: Path, fonts, per_word):
    sets = {
        name: Seen(
            (word, from_strokes(leisure.traced(image)))
            for word, image in leisure.pictures(archives / f"{archive}.tar", Everything())
        )
        for name, archive in leisure.SETS.items()
    }
    doodles = Seen(common.held_back(data, per_word))
    accuracy(sets, doodles)
    cheating(writing.fonts_in(fonts), doodles)
    speed(doodles)


if __name__ == "__main__":
    main()
