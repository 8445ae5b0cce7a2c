"""`inkling makeup`"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

import click

from inkling.cli.common import (
    files_argument,
    for_each,
    json_option,
    out_option,
    pictures_in,
    write_photo,
)


def _strength(name: str, default: float, text: str) -> Callable[[Any], Any]:
    kind = click.FloatRange(0, 1.5)
    return click.option(name, default=default, type=kind, show_default=True, help=text)


@click.command()
@files_argument
@click.option(
    "--like",
    type=click.Path(exists=True, path_type=Path),
    help="A made-up face, or a folder of them, of which each photo gets the one most like it.",
)
@click.option("--look", type=click.Choice(["rose", "classic", "smoky", "plum", "gold"]))
@out_option("made-up")
@_strength("--eyes", 1.0, "Eye shadow and liner.")
@_strength("--lips", 1.0, "Lipstick.")
@_strength("--foundation", 1.0, "Evenness and blush.")
@_strength("--skin-tone", 0.0, "How far to take on the reference's skin colour.")
@click.option("--which", type=click.IntRange(1), help="Of several faces, counted from the left.")
@click.option("--reference-which", type=click.IntRange(1), help="The same, in the reference.")
@click.option(
    "--method",
    type=click.Choice(["regions", "deep"]),
    default="regions",
    show_default=True,
    help="deep needs torch, and downloads VGG-16 (553 MB) from Hugging Face the first time.",
)
@json_option
def makeup(
    *,
    files: tuple[Path, ...],
    like: Path | None,
    look: str | None,
    out: Path,
    which: int | None,
    reference_which: int | None,
    method: Literal["regions", "deep"],
    as_json: bool,
    **strengths: float,
) -> None:
    """Put makeup on faces.

    FILES are photos, or folders of them.
    """
    if bool(like) == bool(look):
        raise click.ClickException("give either --like with a photo or a folder, or --look")
    from inkling_models import images
    from inkling_models import makeup as cosmetics

    book = cosmetics.LookBook(pictures_in([like])) if like and like.is_dir() else None
    reference = images.read(like) if like and not book else look or ""

    def make_up(path: Path) -> None:
        photo = images.load(path)
        try:
            nearest = book.suggest(photo.image, which=which) if book else []
            result = cosmetics.transfer(
                photo.image,
                images.read(nearest[0].path) if nearest else reference,
                method=method,
                which=which,
                reference_which=nearest[0].which if nearest else reference_which,
                **strengths,
            )
        except cosmetics.SeveralFacesError as error:
            option = "--which" if error.photo == cosmetics.FACE else "--reference-which"
            raise cosmetics.InputError(f"{path}: {error}, with {option}") from error
        except cosmetics.InputError as error:
            raise cosmetics.InputError(f"{path}: {error}") from error
        written = write_photo(path, out, *photo.saved(result))
        used = [str(each.path) for each in nearest] or [str(like or look)]
        record = {"file": str(path), "written": str(written), "references": used}
        said = click.format_filename(f"{path}  like {used[0]}: {written}")
        click.echo(json.dumps(record) if as_json else said)

    for_each(pictures_in(files), make_up)
