"""The `inkling` command. Each command imports what it needs only when it runs."""

from typing import Any

import click

from inkling.cli.balance import balance
from inkling.cli.download import download
from inkling.cli.evaluate import evaluate
from inkling.cli.finish import finish
from inkling.cli.gallery import gallery
from inkling.cli.guess import guess
from inkling.cli.habits import habits
from inkling.cli.makeup import makeup
from inkling.cli.palette import palette
from inkling.cli.palms import palms
from inkling.cli.serve import serve
from inkling.cli.train import train
from inkling_models.errors import InputError


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # Click ends quietly on this one, as `| head` expects.
        except (InputError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(
    cls=Commands,
    commands=[
        serve,
        guess,
        finish,
        gallery,
        habits,
        palette,
        balance,
        makeup,
        palms,
        download,
        train,
        evaluate,
    ],
)
@click.version_option(package_name="inkling-game")
def main() -> None:
    """Inkling guesses what you draw."""
