"""What the server holds for one connection."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from inkling.game.rules import Game
from inkling.live.allowance import MESSAGES_PER_SECOND, Allowance
from inkling.locales import Locale
from inkling.refusals import refusal
from inkling.views import Refusal
from inkling_models.errors import CodedError, InputError
from inkling_models.sketch.ink import Ink
from inkling_models.sketch.pad import Pad
from inkling_models.sketch.recogniser import Guess, Reading, Recogniser

log = logging.getLogger(__name__)

Result = TypeVar("Result")


class Subject(NamedTuple):
    """What the ink on a pad was drawn for."""

    round: str
    word: str
    won: bool  # The round is won, and this very ink is recognised.
    over: bool = False  # The round was decided before this ink came.
    label: str | None = None  # As a list showed the word.


class Look(NamedTuple):
    """What a recogniser made of a pad. It holds until the drawing changes."""

    pad: Pad
    recogniser: Recogniser
    ink: Ink
    size: float  # The drawing's longer side.
    reading: Reading
    ranked: list[Guess]


@dataclass(eq=False)
class Connection:
    sid: str
    player: str | None
    address: str
    locale: Locale
    allowance: Allowance
    recogniser: Recogniser  # The shared one, or one that knows this player's taught words too.
    pad: Pad = field(default_factory=Pad)
    inked_at: float = 0
    unsaved: Subject | None = None
    saved: Subject | None = None
    # What is held here is no older than this, and so a later deletion covers it.
    since: float = field(default_factory=time.time)
    game: Game | None = None
    room: str | None = None  # Its code.
    waiting: int = 0  # Jobs asked for and not yet answered.
    look: Look | None = None
    looked_at: Look | None = None  # The last that the large model was asked about.

    def admit(self) -> None:
        if self.allowance.exceeded:
            raise InputError(
                "too many messages: send at most {most} a second",
                "tooManyMessages",
                most=MESSAGES_PER_SECOND,
            )

    def playing(self, round_id: str) -> Game:
        """Return the game, if this is its present round."""
        if self.game is None or self.game.round_id != round_id:
            raise InputError("that round is not being played", "noRound")
        return self.game

    def attempt(self, answer: Callable[[], Result]) -> Result | Refusal:
        """Return the answer, or the refusal that the client gets in its place."""
        try:
            return answer()
        except CodedError as error:
            return refusal(error, self.locale)
        except Exception:
            log.exception("A message could not be handled")
            failure = CodedError("the server failed to handle that", "serverError")
            return refusal(failure, self.locale)
