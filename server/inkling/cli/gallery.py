"""`inkling gallery`"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from inkling.cli.common import files_argument, for_each_source, json_option, out_option, write_new

if TYPE_CHECKING:
    from inkling.store.drawings import DrawingStore, Standing
    from inkling_models import sketch

QUICK_DRAW = "Quick, Draw! Dataset, by Google and its players (CC BY 4.0)"
IMPORTED = "Added by this site’s host"  # noqa: RUF001


@click.group()
def gallery() -> None:
    """Add to the drawings among which the server finds lookalikes."""


@gallery.command("import")
@files_argument
@click.option(
    "--credit",
    help="Shown with the drawings.  [default: Quick Draw's credit, or the host's for pictures]",
)
@json_option
def import_files(files: tuple[Path, ...], credit: str | None, as_json: bool) -> None:
    """Add the drawings that would win a round.

    FILES are drawing files, pictures or SVGs, or folders of them.
    """
    from inkling_models import sketch
    from inkling_models.sketch.files import Source, drawings, has_strokes

    opened, judge = _gallery(), sketch.load()
    # A folder's pictures are added together, or each would get a file of its own to be searched.
    pictures: dict[Path, list[sketch.Drawing]] = defaultdict(list)

    def add(path: Path, found: Iterable[sketch.Drawing], shown: str) -> None:
        read, before = 0, len(opened)

        def counted() -> Iterator[sketch.Drawing]:
            nonlocal read
            for drawing in found:
                read += 1
                yield drawing

        kept = opened.add(counted(), shown if credit is None else credit)
        said = f"{click.format_filename(path)}  added {kept:,} of {read:,}"
        if kept and len(opened) == before:
            said = f"{click.format_filename(path)}  was in the gallery already"
        click.echo(
            json.dumps({"file": str(path), "added": kept, "read": read}) if as_json else said
        )

    def take(source: Source) -> None:
        try:
            if has_strokes(source.path):
                add(source.path, drawings(source), QUICK_DRAW)
            else:
                judge.vocabulary.label(source.word)
                named = source.path if source.path in files else source.path.parent
                pictures[named] += drawings(source)
        except sketch.UnknownWordError as error:
            raise sketch.InputError(f"{source.path}: {error}") from error

    try:
        for_each_source(files, take, judge.vocabulary)
    finally:
        for path, traced in pictures.items():
            add(path, traced, IMPORTED)


@gallery.command()
@json_option
def index(as_json: bool) -> None:
    """Index the gallery for new weights now.

    Otherwise the server does, a little at each search.
    """
    from inkling.cli.common import progress_bars

    with progress_bars() as bars:
        bars.add_task("Indexing", total=None)
        count = len(_gallery())
    click.echo(json.dumps({"drawings": count}) if as_json else f"{count:,} drawings are indexed.")


@gallery.command()
@out_option("offers")
@json_option
def offers(out: Path, as_json: bool) -> None:
    """List players' offers, and write each as an SVG."""
    from inkling_models.sketch import svg
    from inkling_models.sketch.ink import from_strokes

    offered = _store().standing("offered")
    if not offered:
        click.echo("No offers are waiting.", err=True)
    for each in offered:
        picture = svg.to_svg(from_strokes(each.strokes), from_strokes([]))
        path = out / f"{each.id}.svg"
        path = path if path.exists() else write_new(path, picture.encode())
        record = {"id": each.id, "word": each.word, "file": str(path)}
        click.echo(json.dumps(record) if as_json else "  ".join(record.values()))


@gallery.command()
@click.argument("ids", nargs=-1, required=True)
def approve(ids: tuple[str, ...]) -> None:
    """Put offered drawings in the gallery."""
    _judge(ids, "approved")


@gallery.command()
@click.argument("ids", nargs=-1, required=True)
def decline(ids: tuple[str, ...]) -> None:
    """Turn offered drawings down, or take approved ones out again."""
    _judge(ids, "declined")


def _judge(ids: tuple[str, ...], standing: "Standing") -> None:
    store = _store()
    if missing := [each for each in ids if not store.judge(each, standing)]:
        raise click.ClickException(f"nobody is offering {', '.join(missing)}")


def _gallery() -> "sketch.Gallery":
    from inkling.gallery import FOLDER
    from inkling_models import sketch
    from inkling_models.folders import data_folder

    return sketch.Gallery(data_folder() / FOLDER)


def _store() -> "DrawingStore":
    from inkling import settings
    from inkling.store import database
    from inkling.store.drawings import DrawingStore

    return DrawingStore(database.connect(settings.database_url()))
