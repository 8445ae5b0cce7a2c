"""`inkling evaluate`"""

import json
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from inkling.cli.common import (
    echo_table,
    files_argument,
    for_each_source,
    json_option,
    model_option,
    per_file_option,
)

if TYPE_CHECKING:
    from inkling_models.sketch.evaluation import Evaluation, Score
    from inkling_models.sketch.files import Source

HEADINGS = ("Drawings", "Top-1", "Top-5", "Would win")


@click.command()
@files_argument
@click.option(
    "--confusions",
    default=10,
    type=click.IntRange(0),
    show_default=True,
    help="List so many of the commonest mistakes.",
)
@per_file_option
@model_option
@json_option
def evaluate(
    files: tuple[Path, ...],
    confusions: int,
    per_file: int | None,
    model: Path | None,
    as_json: bool,
) -> None:
    """Measure how often labelled drawings are named.

    FILES are drawing files, pictures or SVGs, or folders of them. A picture's label is the name
    of its folder, or its own name.
    """
    from inkling_models import sketch
    from inkling_models.sketch.evaluation import Evaluation
    from inkling_models.sketch.files import drawings

    found = Evaluation(sketch.load(model))

    def score(source: "Source") -> None:
        found.add(islice(drawings(source), per_file))

    try:
        for_each_source(files, score, found.judge.vocabulary, quiet=True)
    finally:
        if found.total.drawings:
            (_echo_json if as_json else _echo_tables)(found, confusions)
    if not found.total.drawings:
        raise click.ClickException(f"none is labelled with a word that it knows: {_listed(found)}")


def _shares(score: "Score") -> dict[str, float]:
    counts = {"top1": score.first, "top5": score.top_five, "won": score.won}
    return {name: count / score.drawings for name, count in counts.items()}


def _listed(found: "Evaluation") -> str:
    some = ", ".join(repr(word) for word, _ in found.unknown.most_common(8))
    return some + ", ..." * (len(found.unknown) > 8)


def _echo_json(found: "Evaluation", confusions: int) -> None:
    def described(score: "Score") -> dict[str, float]:
        return {"drawings": score.drawings, **_shares(score)}

    mistakes = found.confusions.most_common(confusions)
    result = {
        **described(found.total),
        "words": {word: described(score) for word, score in sorted(found.words.items())},
        "confusions": [{"word": a, "guess": b, "count": count} for (a, b), count in mistakes],
        "unknown": found.unknown,
    }
    click.echo(json.dumps(result))


def _echo_tables(found: "Evaluation", confusions: int) -> None:
    def row(name: str, score: "Score") -> list[str]:
        return [name, f"{score.drawings:,}", *(f"{x:.1%}" for x in _shares(score).values())]

    # The worst come last, and then the total, since the end is what stays on the screen.
    words = sorted(found.words.items(), key=lambda x: (-x[1].first / x[1].drawings, x[0]))
    echo_table([("Word", *HEADINGS), *(row(*each) for each in words)])
    if mistakes := found.confusions.most_common(confusions):
        click.echo()
        rows = [(word, guess, f"{count:,}") for (word, guess), count in mistakes]
        echo_table([("Word", "Taken for", "Times"), *rows])
    click.echo()
    echo_table([("", *HEADINGS), row("All", found.total)])
    if found.unknown:
        count = found.unknown.total()
        click.echo(f"Left out, as words that it does not know: {count:,} of {_listed(found)}")
