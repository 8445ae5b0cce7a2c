"""`inkling train`"""

import json
import statistics
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import click

from inkling.cli.common import (
    files_argument,
    json_option,
    model_option,
    per_file_option,
    pictures_in,
    progress_bars,
)
from inkling_models import extras

if TYPE_CHECKING:
    from rich.progress import Progress

    from inkling_models.fitting import Report, Status
    from inkling_models.sketch.training.corpus import Corpus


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
@click.option(
    "--add",
    is_flag=True,
    help="Add these words to a recogniser that keeps its own: the shipped one, or --model.",
)
@model_option
@click.option(
    "--careful",
    multiple=True,
    type=click.Path(path_type=Path),
    help="Also learn from these drawings made at leisure, which need not cover every word.",
)
@per_file_option
@click.option(
    "--workers",
    type=click.IntRange(0),
    help="Processes that prepare examples.  [default: nearly one a core with a GPU, else few]",
)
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
    add: bool,
    model: Path | None,
    careful: tuple[Path, ...],
    per_file: int | None,
    workers: int | None,
    only: Literal["picture", "encoder"] | None,
    artist: bool,
    palms: bool,
    seed: int,
    as_json: bool,
) -> None:
    """Train a recogniser, an artist or a palm generator.

    FILES are drawing files, pictures or SVGs, or pictures of palms, or folders of them.
    """
    extras.require("train", "training")
    if artist + palms + add + bool(only) > 1:
        raise click.ClickException(
            "--add, --only, --artist and --palms each name what to train; give one"
        )
    if (model and not add) or (start_from and add):
        raise click.ClickException("--add goes on from a --model, and other runs from --start-from")
    from inkling_models import fitting
    from inkling_models.palm.training import run as palm_run
    from inkling_models.sketch.artist.training import run as artist_run
    from inkling_models.sketch.training import adding, run

    workers = fitting.usual_workers() if workers is None else workers
    added: list[str] = []
    if not (artist or palms or add) and run.is_finished(out):
        click.echo(f"The run in {out} has ended. To train again, choose another --out.", err=True)
    with progress_bars() as bars:
        reporter = partial(_reporter, bars)
        plan: dict[str, Any] = {"minutes": minutes, "seed": seed, "start_from": start_from}
        path: Path | None
        if palms:
            path = palm_run.train(pictures_in(files), out, reporter=reporter, **plan)
        else:
            drawings = _read(files, careful, per_file, workers, bars)
            if add:
                report = reporter("adding")
                path, added = adding.add(
                    drawings, model, out, seed, lambda x: report(fitting.Status(x))
                )
            elif artist:
                path = artist_run.train(drawings, out, workers=workers, reporter=reporter, **plan)
            else:
                path = run.train(
                    drawings, out, only=only, workers=workers, reporter=reporter, **plan
                )
    if path is None:
        said = f"The {only} branch is trained. Run again without --only to finish."
        click.echo(json.dumps({"trained": only}) if as_json else said)
    elif artist or palms:
        use = f"inkling palms --model {out}" if palms else f"INKLING_MODEL={out}"
        click.echo(json.dumps({"model": str(path)}) if as_json else f"Trained. Use it with {use}")
    else:
        _announce(path, added, as_json)


def _read(
    files: tuple[Path, ...],
    careful: tuple[Path, ...],
    per_file: int | None,
    workers: int,
    bars: "Progress",
) -> "Corpus":
    from inkling_models.sketch.files import find
    from inkling_models.sketch.training import corpus

    ordinary, at_leisure = list(find(files)), list(find(careful))
    advance = partial(bars.advance, bars.add_task("Reading", total=len(ordinary + at_leisure)))
    return corpus.load(ordinary, at_leisure, per_file=per_file, workers=workers, advance=advance)


def _announce(path: Path, added: list[str], as_json: bool) -> None:
    from inkling_models import sketch

    ease = sketch.load(path).ease
    accuracy = statistics.fmean(ease[word] for word in added or ease)
    if as_json:
        result = {"model": str(path), "words": len(ease), "accuracy": accuracy, "added": added}
        click.echo(json.dumps(result))
        return
    whose = f" of {', '.join(added)}" if added else ""
    click.echo(f"It knows {len(ease)} words, and names {accuracy:.0%} of held-out drawings{whose}.")
    click.echo(f"Use it with INKLING_MODEL={path.parent}")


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
