"""`inkling guess`"""

import json
from functools import partial
from pathlib import Path

import click

from inkling.cli.common import files_argument, for_each_source, json_option, model_option


@click.command()
@files_argument
@click.option("--top", default=5, type=click.IntRange(1), show_default=True, help="Guesses each.")
@click.option("--words", help="Choose only among these, separated by commas.")
@click.option("--large", is_flag=True, help="Ask the large model too, which knows any word.")
@model_option
@json_option
def guess(
    files: tuple[Path, ...],
    top: int,
    words: str | None,
    large: bool,
    model: Path | None,
    as_json: bool,
) -> None:
    """Name drawings.

    FILES are drawing files, pictures or SVGs, or folders of them.
    """
    from inkling_models import sketch
    from inkling_models.sketch.files import Source, drawings

    allowed = None if words is None else [word for word in words.split(",") if word.strip()]
    guess = partial(sketch.guess, top=top, words=allowed, large=large, model=model)
    guess([])  # A wrong word is one error, not one a file.

    def name_drawings(source: Source) -> None:
        path = source.path
        for number, drawing in enumerate(drawings(source), 1):
            label, guesses = drawing.word, guess(drawing)
            if as_json:
                listed = [each._asdict() for each in guesses]
                record = {"file": str(path), "number": number, "label": label, "guesses": listed}
                click.echo(json.dumps(record))
            else:
                said = ", ".join(f"{word} {chance:.0%}" for word, chance in guesses)
                click.echo(f"{click.format_filename(path)}:{number}  {said or '(blank)'}")

    for_each_source(files, name_drawings)
