"""`inkling serve`"""

import json

import click

from inkling.cli.common import json_option

NOBODY_JOINS = """If nobody can join, check that:
  - their phones are on this Wi-Fi, and not on mobile data or a guest network
  - this machine's firewall lets Python accept connections
  - no VPN is on, here or there"""


@click.command()
@click.option(
    "--port",
    envvar="PORT",
    default=8000,
    type=click.IntRange(0, 65535),
    show_default=True,
    help="0 takes any free one.",
)
@click.option("--share", is_flag=True, help="Let other devices on your network join.")
@json_option
def serve(port: int, share: bool, as_json: bool) -> None:
    """Run the game, and print the address to open."""
    from gevent import monkey

    monkey.patch_all()  # Before anything that opens a socket or takes a lock is imported.
    from inkling import serving

    def ready(addresses: list[str]) -> None:
        if as_json:
            click.echo(json.dumps({"addresses": addresses}))
            return
        click.echo(f"Inkling is ready at {addresses[0]} (Ctrl+C stops it)")
        for address in addresses[1:]:
            click.echo(f"Others on your network can open {address}")
        if share:
            click.echo(NOBODY_JOINS if addresses[1:] else "This machine is on no network yet.")

    serving.serve(port, share, ready)
