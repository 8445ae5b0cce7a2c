"""How typed guesses are judged: slips of one letter, and other real words that are as near."""

import random
import time
import tracemalloc
from collections import Counter
from pathlib import Path
from string import ascii_lowercase

import click
from rapidfuzz import process
from rapidfuzz.distance import OSA

from inkling.game import answers, lexicon, text
from inkling.game.words import guessable
from inkling.locales import LOCALES
from inkling_models import sketch

SLIPS = 8  # Of each word.


def slip(name, rng):
    """One letter is dropped, added, changed, or swapped with the next."""
    at, letter = rng.randrange(len(name)), rng.choice(ascii_lowercase)
    before, here, after = name[:at], name[at], name[at + 1 :]
    return before + rng.choice(
        [after, letter + here + after, letter + after, after[:1] + here + after[1:]]
    )


def report(title, guesses):
    """Guesses that are just another name or form of the word are left out."""
    guesses = [x for x in guesses if text.key(x[0]) not in map(text.key, guessable(x[1]))]
    words, began = sketch.words(), time.process_time()
    verdicts = Counter(answers.judge(typed, [word], words) for typed, word in guesses)
    milliseconds = 1000 * (time.process_time() - began) / len(guesses)
    shares = (f"{100 * verdicts[x] / len(guesses):.1f}% {x}" for x in ("right", "close", "wrong"))
    click.echo(f"{title}: {len(guesses)} guesses, {', '.join(shares)}, {milliseconds:.1f} ms each")


def neighbours(labels, real):
    real = [each for each in real if each.islower() and each.isalpha()]
    for word, label in labels.items():
        near = process.extract(label, real, scorer=OSA.distance, score_cutoff=1, limit=None)
        yield from ((typed, word) for typed, _, _ in near)


@click.command()
@click.option(
    "--dictionary",
    "dictionaries",
    type=(str, click.Path(exists=True, path_type=Path)),
    multiple=True,
    help="A language's code, and a file of its real words from another source.",
)
def main(dictionaries):
    began = time.process_time()
    lexicon.is_word("qqq")
    click.echo(f"The lexicons load in {time.process_time() - began:.2f} s")
    lexicon._hashes.cache_clear()
    tracemalloc.start()
    lexicon.is_word("qqq")
    kept, peak = (each / 2**20 for each in tracemalloc.get_traced_memory())
    tracemalloc.stop()
    click.echo(f"They keep {kept:.1f} MB, after a peak of {peak:.0f}")

    rng = random.Random(0)
    for locale in (each for each in LOCALES.values() if each.lexicon):
        labels = {word: locale.label(word).lower() for word in sketch.words()}
        slips = [(slip(label, rng), word) for word, label in labels.items() for _ in range(SLIPS)]
        report(f"{locale.name}, slips", slips)
        report(f"{locale.name}, its lexicon", neighbours(labels, lexicon.words_of(locale)))
        for path in (path for code, path in dictionaries if code == locale.code):
            real = path.read_text(encoding="utf-8").split()
            report(f"{locale.name}, words of {path.name}", neighbours(labels, real))


if __name__ == "__main__":
    main()
