"""What the server holds for one connection."""

from dataclasses import dataclass, field
from typing import NamedTuple

from inkling.game.rules import Game
from inkling.live.events import BURST, MESSAGES_PER_SECOND
from inkling_models.errors import InputError
from inkling_models.sketch.pad import Pad
from inkling_models.sketch.recogniser import Recogniser


class Sheet(NamedTuple):
    """What the ink on a pad was drawn for."""

    round: str
    word: str
    won: bool


@dataclass(eq=False)
class Seat:
    sid: str
    player: str | None
    address: str
    judge: Recogniser  # The shared one, or one that also knows this player's taught words.
    pad: Pad = field(default_factory=Pad)
    unsaved: Sheet | None = None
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
            raise InputError(f"too many messages: send at most {MESSAGES_PER_SECOND} a second")
        self._allowance -= 1

    def playing(self, round_id: str) -> Game:
        """Return the game, if this is its present round."""
        if self.game is None or self.game.round_id != round_id:
            raise InputError("that round is not being played")
        return self.game
