"""What the server holds for one connection."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import msgspec

from inkling.game.rules import Game
from inkling.live.payloads import BURST, MESSAGES_PER_SECOND
from inkling.locales import Locale
from inkling.refusals import refusal
from inkling.views import Refusal
from inkling_models.errors import CodedError, InputError
from inkling_models.sketch.pad import Pad
from inkling_models.sketch.recogniser import Recogniser

log = logging.getLogger(__name__)

Result = TypeVar("Result")


class Subject(NamedTuple):
    """What the ink on a pad was drawn for."""

    round: str
    word: str
    won: bool


@dataclass(eq=False)
class Connection:
    sid: str
    player: str | None
    address: str
    locale: Locale
    recogniser: Recogniser  # The shared one, or one that knows this player's taught words too.
    pad: Pad = field(default_factory=Pad)
    unsaved: Subject | None = None
    game: Game | None = None
    room: str | None = None  # Its code.
    waiting: int = 0  # Jobs asked for and not yet answered.
    _allowance: float = BURST
    _last_message_at: float = 0

    def admit(self, now: float) -> None:
        """Count a message against this connection, not its address: a school shares one."""
        earned = (now - self._last_message_at) * MESSAGES_PER_SECOND
        self._allowance, self._last_message_at = min(self._allowance + earned, BURST), now
        if self._allowance < 1:
            raise InputError(
                "too many messages: send at most {most} a second",
                "tooManyMessages",
                most=MESSAGES_PER_SECOND,
            )
        self._allowance -= 1

    def playing(self, round_id: str) -> Game:
        """Return the game, if this is its present round."""
        if self.game is None or self.game.round_id != round_id:
            raise InputError("that round is not being played", "noRound")
        return self.game

    def attempt(self, answer: Callable[[], Result]) -> Result | Refusal:
        """Return the answer, or the refusal that the client gets in its place."""
        try:
            return answer()
        except (CodedError, msgspec.ValidationError) as error:
            return refusal(error, self.locale)
        except UnicodeEncodeError:  # JavaScript can cut an emoji in two, and JSON carry the half.
            return refusal(InputError("the text holds half of a surrogate pair"), self.locale)
        except Exception:
            log.exception("A message could not be handled")
            failure = CodedError("the server failed to handle that", "serverError")
            return refusal(failure, self.locale)
