"""The errors that callers can show to a person."""

from typing import Any, TypeAlias

Parameter: TypeAlias = str | int | float


class CodedError(Exception):
    """An error that can be put into another language.

    `reason` is a short, fixed code. `message` is in English, with a `{field}` for each parameter.
    """

    def __init__(self, message: str, reason: str = "badInput", /, **parameters: Parameter) -> None:
        super().__init__(message.format(**parameters) if parameters else message)
        self.reason, self.parameters = reason, parameters

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle would call the class with `args`, which is not what a subclass takes.
        return _restored, (type(self), *self.args), self.__dict__


class InputError(CodedError, ValueError):
    """The input cannot be used. The message names the cause."""


def _restored(kind: type[CodedError], *arguments: object) -> CodedError:
    return kind.__new__(kind, *arguments)
