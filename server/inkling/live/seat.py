"""What the server holds for one connection."""

from dataclasses import dataclass, field

from inkling.game.rules import Game
from inkling.live.events import BURST, MESSAGES_PER_SECOND
from inkling_models.errors import InputError
from inkling_models.sketch.pad import Pad


@dataclass
class Seat:
    sid: str
    player: str | None
    pad: Pad = field(default_factory=Pad)
    game: Game | None = None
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
