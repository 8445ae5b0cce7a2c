"""The Inkling web app and the `inkling` command."""
