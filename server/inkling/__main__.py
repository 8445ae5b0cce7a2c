"""`python -m inkling`, for when the scripts folder is not on the PATH."""

from inkling.cli import main

main(prog_name="inkling")
