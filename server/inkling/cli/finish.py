"""`inkling finish`"""

import json
from pathlib import Path

import click

from inkling.cli.common import files_argument, for_each_source, json_option, model_option, write_new


@click.command()
@files_argument
@click.option("--word", help="What to finish each drawing as.  [default: the best guess]")
@click.option("--seed", type=click.IntRange(0), help="The same seed gives the same endings.")
@click.option("--temperature", type=click.FloatRange(0, 1), help="From 0, tidy, to 1, wild.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for an SVG of each drawing.  [default: finished, or none with --json]",
)
@model_option
@json_option
def finish(
    *,
    files: tuple[Path, ...],
    word: str | None,
    seed: int | None,
    temperature: float | None,
    out: Path | None,
    model: Path | None,
    as_json: bool,
) -> None:
    """Finish drawings.

    FILES are drawing files, pictures or SVGs, or folders of them.
    """
    from inkling_models import sketch
    from inkling_models.sketch import artist, ink, svg
    from inkling_models.sketch.files import Source, drawings

    folder = out or (None if as_json else Path("finished"))
    heat = artist.TEMPERATURE if temperature is None else temperature
    sketch.finish([], word, candidates=1, model=model)  # A wrong word is one error, not one a file.

    def finish_drawings(source: Source) -> None:
        path = source.path
        for number, drawing in enumerate(drawings(source), 1):
            ending = sketch.finish(drawing, word, seed, temperature=heat, model=model)
            record = {"file": str(path), "number": number, **ending._asdict()}
            if folder:
                picture = svg.to_svg(drawing.ink, ink.from_strokes(ending.strokes))
                name = f"{path.name.partition('.')[0]}-{number}.svg"
                record["svg"] = str(write_new(folder / name, picture.encode()))
            if as_json:
                click.echo(json.dumps(record))
            else:
                blank = "" if len(drawing.ink) else "(blank) "
                done = f"{blank}{ending.word}, {len(ending.strokes)} strokes added"
                click.echo(click.format_filename(f"{path}:{number}  {done}: {record['svg']}"))

    for_each_source(files, finish_drawings)
