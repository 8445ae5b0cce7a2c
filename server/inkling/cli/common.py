"""What the commands share: options, progress, and going through many files."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from inkling_models.errors import InputError

if TYPE_CHECKING:
    from rich.progress import Progress

files_argument = click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
model_option = click.option(
    "--model", type=click.Path(path_type=Path), help="A model that `inkling train` made."
)


def out_option(default: str) -> Callable[[Any], Any]:
    return click.option(
        "--out",
        default=default,
        type=click.Path(file_okay=False, path_type=Path),
        show_default=True,
        help="The folder for what is written. No file is ever overwritten.",
    )


def progress_bars(hidden: bool = False) -> "Progress":
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=hidden or not console.is_terminal,
    )


@contextmanager
def _file_progress(count: int) -> Iterator[Callable[[], None]]:
    # On a terminal the results are the progress, and a bar would tear them.
    with progress_bars(hidden=sys.stdout.isatty()) as bars:
        task = bars.add_task("Working", total=count if count > 1 else None)
        yield lambda: bars.advance(task)


def for_each(files: Sequence[Path], work: Callable[[Path], None]) -> None:
    """Work on every file. A bad one gets its line and fails the command, but stops no other."""
    failed = False
    with _file_progress(len(files)) as advance:
        for path in files:
            try:
                work(path)
            except InputError as error:
                click.ClickException(str(error)).show()
                failed = True
            advance()
    if failed:
        raise click.exceptions.Exit(1)


def write_new(path: Path, content: bytes) -> Path:
    """Write to `path`, or beside it under a numbered name: never over a file that is there."""
    path.parent.mkdir(parents=True, exist_ok=True)
    target, copy = path, 1
    while target.exists():
        copy += 1
        target = path.with_stem(f"{path.stem} ({copy})")
    with target.open("xb") as file:
        file.write(content)
    return target


def write_photo(source: Path, folder: Path, content: bytes, kind: str) -> Path:
    """Write a changed photo under its own name, and with its own dates."""
    suffixes = {"jpeg": (".jpg", ".jpeg", ".jfif"), "png": (".png",)}[kind]
    suffix = source.suffix if source.suffix.lower() in suffixes else suffixes[0]
    written = write_new(folder / f"{source.stem}{suffix}", content)
    os.utime(written, ns=(source.stat().st_atime_ns, source.stat().st_mtime_ns))
    return written


def pictures_in(paths: Sequence[Path]) -> list[Path]:
    """Return each file, and the pictures in each folder."""
    from inkling_models.images import SUFFIXES

    found = []
    for path in paths:
        if not path.is_dir():
            found.append(path)
            continue
        shown = (each for each in path.iterdir() if not each.name.startswith("."))
        inside = sorted(each for each in shown if each.suffix.lower() in SUFFIXES)
        if not inside:
            raise InputError(f"{path}: there are no pictures in this folder")
        found += inside
    return found
