"""Fit `weights/large.npz` afresh, as a change to words.txt needs. It takes a quarter of an hour."""

from pathlib import Path

import click

from inkling_models.sketch import files
from inkling_models.sketch.large import fitted
from inkling_models.sketch.large.training import run, writing
from inkling_models.sketch.training import corpus

existing = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("doodles", type=existing)
@click.option("--careful", required=True, multiple=True, type=existing, help="Drawn at leisure.")
@click.option("--fonts", required=True, type=existing, help="A folder of handwriting fonts.")
@click.option("--out", default=fitted.FILE, type=click.Path(path_type=Path))
def main(doodles: Path, careful: tuple[Path, ...], fonts: Path, out: Path) -> None:
    drawings = corpus.load(files.find([doodles]), files.find(careful))
    run.train(drawings, writing.fonts_in(fonts)).save(out)


if __name__ == "__main__":
    main()
