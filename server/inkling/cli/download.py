"""`inkling download`"""

from pathlib import Path

import click

from inkling.cli.common import progress_bars


@click.group()
def download() -> None:
    """Fetch what is too large to ship. Nothing is fetched unasked."""


@download.command("large-model")
@click.option(
    "--from",
    "source",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Use no network: this folder holds model.safetensors and spiece.model.",
)
@click.option("--again", is_flag=True, help="Replace one that is installed.")
def large_model(source: Path | None, again: bool) -> None:
    """Get SigLIP, which judges drawings of any English word.

    It is 813 MB to fetch, and 240 MB once prepared. A download that was stopped is resumed.
    """
    from inkling_models.sketch import large
    from inkling_models.sketch.large.download import REPOSITORY, SIZE, install

    if again or not large.installed():
        if source is None:
            click.echo(f"Fetching {REPOSITORY}, {SIZE / 1e6:.0f} MB.", err=True)
        with progress_bars() as bars:
            task = bars.add_task("Checking", total=SIZE)
            for stage, fetched in install(source):
                said = f"{fetched / 1e6:.0f} MB" if stage == "fetching" else "Preparing it"
                bars.update(task, completed=fetched, description=said)
    click.echo(f"The large model is in {click.format_filename(large.folder())}.")
