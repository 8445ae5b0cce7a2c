"""`inkling train`"""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from inkling.cli.common import files_argument, json_option, pictures_in, progress_bars
from inkling_models import extras

if TYPE_CHECKING:
    from rich.progress import Progress

    from inkling_models.fitting import Report, Status


@click.command()
@files_argument
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="runs/model",
    show_default=True,
    help="The run's folder. A run that was stopped goes on from what is there.",
)
@click.option("--minutes", default=60.0, type=click.FloatRange(0, min_open=True), show_default=True)
@click.option(
    "--start-from",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Trainable weights to begin with, such as checkpoints/recogniser.safetensors.",
)
@click.option("--per-file", type=click.IntRange(1), help="Read at most so many drawings a file.")
@click.option(
    "--only",
    type=click.Choice(["picture", "encoder"]),
    help="Train just this branch, so that the two can train side by side.",
)
@click.option(
    "--artist",
    is_flag=True,
    help="Train the model that draws, beside the recogniser that is already in --out.",
)
@click.option("--palms", is_flag=True, help="Train the palm generator, on pictures of palms.")
@click.option("--seed", default=0, type=click.IntRange(0), show_default=True)
@json_option
def train(
    *,
    files: tuple[Path, ...],
    out: Path,
    minutes: float,
    start_from: Path | None,
    per_file: int | None,
    only: Literal["picture", "encoder"] | None,
    artist: bool,
    palms: bool,
    seed: int,
    as_json: bool,
) -> None:
    """Train a recogniser, an artist or a palm generator.

    FILES are Quick Draw's .bin or .ndjson, or pictures of palms, or folders of them.
    """
    extras.require("train", "training")
    if artist + palms + bool(only) > 1:
        raise click.ClickException("--only, --artist and --palms each name what to train; give one")
    from inkling_models import sketch
    from inkling_models.palm.training import run as palm_run
    from inkling_models.sketch.artist.training import run as artist_run
    from inkling_models.sketch.files import find_files
    from inkling_models.sketch.training import corpus, run

    with progress_bars() as bars:
        start: Callable[..., Path | None]
        if palms:
            start = partial(palm_run.train, pictures_in(files))
        else:
            paths = bars.track(list(find_files(files)), description="Reading")
            drawings = corpus.load(paths, per_file)
            start = (
                partial(artist_run.train, drawings)
                if artist
                else partial(run.train, drawings, only=only)
            )
        reporter = partial(_reporter, bars)
        path = start(out, minutes=minutes, seed=seed, start_from=start_from, reporter=reporter)
    if artist or palms:
        use = f"inkling palms --model {out}" if palms else f"INKLING_MODEL={out}"
        click.echo(json.dumps({"model": str(path)}) if as_json else f"Trained. Use it with {use}")
        return
    if path is None:
        said = f"The {only} branch is trained. Run again without --only to finish."
        click.echo(json.dumps({"trained": only}) if as_json else said)
        return
    named = sketch.load(path).calibration.accuracy
    accuracy = sum(named) / len(named)
    if as_json:
        click.echo(json.dumps({"model": str(path), "words": len(named), "accuracy": accuracy}))
    else:
        click.echo(f"It names {accuracy:.0%} of held-out drawings. Use it with INKLING_MODEL={out}")


def _reporter(bars: "Progress", stage: str) -> "Report":
    """Move a bar on a terminal, and otherwise log a line for each tenth."""
    task = bars.add_task(stage, total=1)
    logged = 0

    def report(status: "Status") -> None:
        nonlocal logged
        said = f"{stage.title()}, loss {status.loss:.3f}" if status.steps else stage.title()
        bars.update(task, completed=status.done, description=said)
        if bars.disable and int(10 * status.done) > logged:
            logged = int(10 * status.done)
            click.echo(f"{said}, {status.done:.0%} done", err=True)

    return report
