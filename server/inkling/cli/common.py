"""What the commands share: options, progress, and going through many files."""

import os
import sys
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from inkling_models.errors import InputError

if TYPE_CHECKING:
    from rich.progress import Progress

    from inkling_models.sketch.files import Source

File = TypeVar("File")

files_argument = click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
per_file_option = click.option(
    "--per-file", type=click.IntRange(1), help="Read at most so many drawings a file."
)
model_option = click.option(
    "--model", type=click.Path(path_type=Path), help="A model that `inkling train` made."
)

Option = Callable[[Any], Any]


class LibraryCommand(click.Command):
    """A command whose options take their choices and defaults from the library.

    `options` imports it, and is called only for this command, so that the rest start quickly.
    """

    def __init__(self, *arguments: Any, options: Callable[[], list[Option]], **settings: Any):
        super().__init__(*arguments, **settings)
        self._options = options

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        options, self._options = self._options, list
        for add in options():
            add(self)
        return super().get_params(ctx)


def out_option(default: str) -> Option:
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
def _file_progress(count: int, quiet: bool) -> Iterator[Callable[[], None]]:
    # On a terminal the results are the progress, and a bar would tear them.
    with progress_bars(hidden=sys.stdout.isatty() and not quiet) as bars:
        task = bars.add_task("Working", total=count if count > 1 else None)
        yield lambda: bars.advance(task)


def for_each(files: Sequence[File], work: Callable[[File], None], quiet: bool = False) -> None:
    """Work on every file. A bad one gets its line and fails the command, but stops no other.

    `quiet` says that the work prints nothing.
    """
    failed = False
    with _file_progress(len(files), quiet) as advance:
        for file in files:
            try:
                work(file)
            except InputError as error:
                click.ClickException(str(error)).show()
                failed = True
            advance()
    if failed:
        raise click.exceptions.Exit(1)


def for_each_source(
    paths: Sequence[Path],
    work: Callable[["Source"], None],
    known: Container[str] = (),
    quiet: bool = False,
) -> None:
    """As `for_each`, over the drawing files that the paths name or hold."""
    from inkling_models.sketch import files

    found: list[Source | InputError] = []
    for path in paths:
        try:
            found += files.find([path], known)
        except InputError as error:
            found.append(error)

    def attempt(each: "Source | InputError") -> None:
        if isinstance(each, InputError):
            raise each
        work(each)

    for_each(found, attempt, quiet)


def echo_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())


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
