"""`inkling balance`"""

import json
from pathlib import Path

import click

from inkling.cli.common import (
    LibraryCommand,
    Option,
    files_argument,
    for_each,
    json_option,
    out_option,
    pictures_in,
    write_photo,
)

OBSTACLES = {"tiny": "too small", "black": "black", "plain": "one colour", "grey": "grey-scale"}


def _options() -> list[Option]:
    from inkling_models.balance.adjusting import AUTOMATIC, METHODS

    return [
        out_option("balanced"),
        click.option(
            "--method",
            type=click.Choice(METHODS),
            default=AUTOMATIC.method,
            show_default=True,
        ),
        click.option(
            "--like", type=click.Path(path_type=Path), help="Give all the fix of this photo."
        ),
        click.option(
            "--strength",
            default=AUTOMATIC.strength,
            type=click.FloatRange(0, 1.5),
            show_default=True,
        ),
        click.option(
            "--warmth",
            default=AUTOMATIC.warmth,
            type=click.FloatRange(-1, 1),
            help="Below 0 is bluer.",
        ),
        click.option(
            "--tint",
            default=AUTOMATIC.tint,
            type=click.FloatRange(-1, 1),
            help="Below 0 is greener.",
        ),
        json_option,
    ]


@click.command(cls=LibraryCommand, options=_options)
@files_argument
def balance(
    *,
    files: tuple[Path, ...],
    out: Path,
    method: str,
    like: Path | None,
    strength: float,
    warmth: float,
    tint: float,
    as_json: bool,
) -> None:
    """Fix the white balance of photos.

    FILES are photos, or folders of them.
    """
    from inkling_models import balance as balancing
    from inkling_models.balance import rendering

    shared = None
    if like:
        model, its = balancing.load(like)
        u, v = balancing.Adjustment(method).found(model.image, lambda: its.cast)
        shared = (u, v)
    adjustment = balancing.Adjustment(method, shared, None, strength, warmth, tint)

    def fix(path: Path) -> None:
        photo, estimate = balancing.load(path)
        cast = adjustment.total(photo.image, lambda: estimate.cast)
        written = write_photo(path, out, *photo.saved(rendering.remove_cast(photo.image, cast)))
        if as_json:
            found = {"cast": cast.tolist(), "confidence": estimate.confidence}
            paths = {"file": str(path), "written": str(written)}
            click.echo(json.dumps({**paths, **found, "obstacle": estimate.obstacle}))
            return
        said = "corrected" if cast.any() else "no cast"
        if estimate.obstacle and not cast.any():
            said = f"nothing to go on, since it is {OBSTACLES[estimate.obstacle]}"
        elif method == "ccc" and not like:  # Otherwise the model's sureness is of a fix not made.
            said += f", {estimate.confidence:.0%} sure"
        click.echo(click.format_filename(f"{path}  {said}: {written}"))

    for_each(pictures_in(files), fix)
