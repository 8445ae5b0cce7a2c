"""The error that callers can show to a person."""


class InputError(ValueError):
    """The input cannot be used. The message names the cause."""
