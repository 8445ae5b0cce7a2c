"""`inkling palms`"""

import csv
import json
from pathlib import Path

import click

from inkling.cli.common import json_option, model_option, out_option, progress_bars


@click.command()
@click.option("--identities", default=100, type=click.IntRange(1), show_default=True)
@click.option("--samples", default=10, type=click.IntRange(1), show_default=True, help="Of each.")
@click.option(
    "--first",
    default=0,
    type=click.IntRange(0),
    show_default=True,
    help="The first identity's number, for a set that shares none with another.",
)
@out_option("palms")
@model_option
@json_option
def palms(
    identities: int, samples: int, first: int, out: Path, model: Path | None, as_json: bool
) -> None:
    """Write synthetic palmprints, for research only.

    Each identity gets a folder, and labels.csv lists them all.
    """
    import PIL.Image

    from inkling_models import palm

    if out.exists() and any(out.iterdir()):
        raise click.ClickException(f"{out} is not empty: name a new folder with --out")
    palm.generate(first, 0, model=model)  # A wrong model is refused before anything is written.
    out.mkdir(parents=True, exist_ok=True)
    count, labels = identities * samples, out / "labels.csv"
    wanted = ((x, sample) for x in range(first, first + identities) for sample in range(samples))
    with progress_bars() as bars, labels.open("x", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["file", "identity", "sample"])
        for identity, sample in bars.track(wanted, count, description="Drawing"):
            name = f"{identity:06}/{sample:03}.png"
            (out / name).parent.mkdir(exist_ok=True)
            picture = PIL.Image.fromarray(palm.generate(identity, sample, model=model))
            picture.save(out / name, compress_level=1)
            table.writerow([name, identity, sample])
    said = f"Wrote {count:,} palms, listed in {click.format_filename(labels)}"
    click.echo(json.dumps({"images": count, "labels": str(labels)}) if as_json else said)
