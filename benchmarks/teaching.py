"""Teach a model words that were left out of its training, from ten drawings each."""

from itertools import islice

import click
import numpy as np

from benchmarks import common
from inkling_models import sketch
from inkling_models.sketch import teaching
from inkling_models.sketch.gallery.shelves import Shelf

EXAMPLES = 10


@click.command()
@common.data_option
@click.option("--model", required=True, type=common.folder, help="Trained without some words.")
@click.option("--per-word", default=20, help="Test drawings of each word that it does know.")
def main(data, model, per_word):
    base = sketch.load(model)
    old = [each for each in common.held_back(data, per_word) if each.word in base.words]
    new = [each for each in common.held_back(data, 100) if each.word not in base.words]
    words = sorted({each.word for each in new})
    # The shipped gallery has drawings of these words, and would have none of a really new one.
    shelf = Shelf.load(teaching.SHIPPED)
    known = [sketch.Drawing(shelf.word(i), shelf.ink(i)) for i in range(len(shelf))]
    teaching.SHIPPED = model / "gallery.npz"
    Shelf.of([each for each in known if each.word in base.words], "").save(teaching.SHIPPED)

    def examples(word):
        return [x.strokes for x in islice(sketch.read(data / "train" / f"{word}.bin"), EXAMPLES)]

    def first(judge, drawings):
        return [judge.words[judge.read(x.ink).probabilities.argmax()] == x.word for x in drawings]

    weights = {word: teaching.learn(examples(word), model) for word in words}
    before = np.mean(first(base, old))
    print(f"{len(words)} new words. The model names {before:.1%} of drawings of its own.")
    common.header("Words taught at once", "Top-1", "Would win a round", "Points lost by the others")
    for count in (1, 2, 5, len(words)):
        named, won, lost = [], [], []
        for start in range(0, len(words), count):
            judge = base.with_words({word: weights[word] for word in words[start : start + count]})
            tested = [each for each in new if each.word in judge.taught]
            named += first(judge, tested)
            won += [judge.accepts(judge.read(x.ink), x.word) for x in tested]
            lost.append(100 * (before - np.mean(first(judge, old))))
        common.row(count, float(np.mean(named)), float(np.mean(won)), f"{np.mean(lost):.2f}")


if __name__ == "__main__":
    main()
