"""`inkling habits`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from inkling.cli.common import echo_table, files_argument, json_option, progress_bars

if TYPE_CHECKING:
    from inkling_models.sketch.habits import Estimate

COLUMNS = ("Word", "Country", "Drawings", "Loops clockwise", "Start at top", "Strokes", "Seconds")


@click.command()
@files_argument
@click.option(
    "--least",
    default=10,
    type=click.IntRange(1),
    show_default=True,
    help="Leave out groups with fewer drawings.",
)
@json_option
def habits(files: tuple[Path, ...], least: int, as_json: bool) -> None:
    """Measure how people draw, by word and country.

    FILES are Quick Draw files, or folders of them.
    """
    import msgspec

    from inkling_models.sketch.files import find, has_strokes, records
    from inkling_models.sketch.habits import measure

    with progress_bars() as bars:
        # A picture does not say in which order or direction it was drawn.
        if pictures := [path for path in files if path.is_file() and not has_strokes(path)]:
            raise click.ClickException(f"{pictures[0]}: habits need a file of the pen's strokes")
        sources = bars.track([x for x in find(files) if has_strokes(x.path)], description="Reading")
        found = measure((record for source in sources for record in records(source)), least)
    if not found:
        raise click.ClickException(f"there are fewer than {least} drawings: try a lower --least")
    if as_json:
        click.echo(msgspec.json.Encoder().encode_lines(found), nl=False)
        return
    rows = [
        (
            each.word or "(all)",
            each.country or "(all)",
            f"{each.drawings:,}",
            *(_shown(share, ".0%") for share in (each.clockwise, each.starts_high)),
            *(_shown(mean, ".1f") for mean in (each.strokes, each.seconds)),
        )
        for each in found
    ]
    echo_table([COLUMNS, *rows])


def _shown(estimate: "Estimate | None", form: str) -> str:
    from inkling_models.sketch.habits import ENOUGH

    if estimate is None or estimate.count < ENOUGH:
        return "too few" if estimate else "-"
    return f"{estimate.value:{form}} ({estimate.low:{form}}-{estimate.high:{form}})"
