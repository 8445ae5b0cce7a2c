"""The one way that an error becomes what a client is sent, over HTTP or a socket."""

from msgspec import UNSET

from inkling.locales import Locale
from inkling.views import Refusal
from inkling_models.errors import CodedError, InputError, Parameter
from inkling_models.sketch import UnknownWordError

LONGEST = 300  # Characters. A message may quote its input.


def refusal(error: Exception, locale: Locale) -> Refusal:
    """A reason that the language has no line for is given in English."""
    coded = error if isinstance(error, CodedError) else InputError(str(error))
    parameters = {name: _sendable(value) for name, value in coded.parameters.items()}
    line = locale.refusals.get(coded.reason)
    return Refusal(
        error=(line.format(**parameters) if line else str(coded))[:LONGEST],
        reason=coded.reason,
        parameters=parameters,
        suggestions=error.suggestions if isinstance(error, UnknownWordError) else UNSET,
    )


def _sendable(value: Parameter) -> Parameter:
    """Half of a surrogate pair cannot be encoded."""
    return value[:LONGEST].encode(errors="replace").decode() if isinstance(value, str) else value
