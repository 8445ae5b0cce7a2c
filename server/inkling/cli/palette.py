"""`inkling palette`"""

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
    write_new,
)
from inkling.defaults import default

if TYPE_CHECKING:
    from inkling_models.palette import Method


def _options() -> list[Option]:
    from inkling_models.palette import Method, extract, formats, swatches

    return [
        click.option(
            "--swatches",
            default=default(extract, "swatches"),
            type=click.IntRange(swatches.FEWEST, swatches.MOST),
            show_default=True,
        ),
        click.option(
            "--method",
            type=click.Choice(get_args(Method)),
            default=default(extract, "method"),
            show_default=True,
            help="Ours, or one of the paper's two.",
        ),
        click.option(
            "--alpha",
            default=default(extract, "alpha"),
            type=click.FloatRange(0, 1),
            show_default=True,
            help="Higher misses fewer colours; lower invents fewer.",
        ),
        click.option(
            "--export",
            "kinds",
            multiple=True,
            type=click.Choice(formats.WRITERS),
            help="Write the palette as this kind of file. May be repeated.",
        ),
        click.option(
            "--recolour",
            type=click.Path(path_type=Path),
            help="Write each picture again in this picture's palette.",
        ),
        out_option("palettes"),
        json_option,
    ]


@click.command(cls=LibraryCommand, options=_options)
@files_argument
def palette(
    *,
    files: tuple[Path, ...],
    swatches: int,
    method: "Method",
    alpha: float,
    kinds: tuple[str, ...],
    recolour: Path | None,
    out: Path,
    as_json: bool,
) -> None:
    """Print the palettes of pictures.

    FILES are pictures, or folders of them.
    """
    from inkling_models import images
    from inkling_models import palette as palettes

    lender = recolour and palettes.extract(images.read(recolour))

    def extract(path: Path) -> None:
        photo = images.load(path)
        image = photo.image
        try:
            found = palettes.extract(image, swatches=swatches, method=method, alpha=alpha)
        except palettes.InputError as error:
            raise palettes.InputError(f"{path}: {error}") from error
        contents = {f"palette.{kind}": palettes.export(found, kind, path.stem) for kind in kinds}
        if lender:
            image = palettes.recolour(
                image, found.blobs, palettes.borrow(found.blobs, lender.blobs)
            )
            content, kind = photo.saved(image)
            contents[f"recoloured.{kind}"] = content
        written = [write_new(out / f"{path.stem}-{end}", data) for end, data in contents.items()]
        if as_json:
            record = {"file": str(path), **found.as_dict(), "written": list(map(str, written))}
            click.echo(json.dumps(record))
        else:
            click.echo(f"{click.format_filename(path)}  {' '.join(map(_shown, found.hexes))}")

    for_each(pictures_in(files), extract)


def _shown(code: str) -> str:
    """Click leaves the colour out when it is not writing to a terminal."""
    red, green, blue = bytes.fromhex(code[1:])
    dark = red + 2 * green + blue < 512
    return click.style(code, fg=(255, 255, 255) if dark else (0, 0, 0), bg=(red, green, blue))
