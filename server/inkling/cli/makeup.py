"""`inkling makeup`"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, get_args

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
from inkling.defaults import default

if TYPE_CHECKING:
    from inkling_models.makeup import Method


def _options() -> list[Option]:
    from inkling_models.makeup import LOOKS, Method, painting, transfer

    def strength(name: str, text: str) -> Option:
        usual, kind = (
            default(transfer, name.replace("-", "_")),
            click.FloatRange(0, painting.STRONGEST),
        )
        return click.option(f"--{name}", default=usual, type=kind, show_default=True, help=text)

    return [
        click.option(
            "--like",
            type=click.Path(exists=True, path_type=Path),
            help="A made-up face, or a folder of them, of which each photo gets "
            "the one most like it.",
        ),
        click.option("--look", type=click.Choice(LOOKS)),
        out_option("made-up"),
        strength("eyes", "Eye shadow and liner."),
        strength("lips", "Lipstick."),
        strength("foundation", "Evenness and blush."),
        strength("skin-tone", "How far to take on the reference's skin colour."),
        click.option(
            "--which", type=click.IntRange(1), help="Of several faces, counted from the left."
        ),
        click.option(
            "--reference-which", type=click.IntRange(1), help="The same, in the reference."
        ),
        click.option(
            "--method",
            type=click.Choice(get_args(Method)),
            default=default(transfer, "method"),
            show_default=True,
            help="deep needs torch, and downloads VGG-16 (553 MB) from Hugging Face "
            "the first time.",
        ),
        json_option,
    ]


@click.command(cls=LibraryCommand, options=_options)
@files_argument
def makeup(
    *,
    files: tuple[Path, ...],
    like: Path | None,
    look: str | None,
    out: Path,
    which: int | None,
    reference_which: int | None,
    method: "Method",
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
