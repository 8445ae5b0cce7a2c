"""What a client may send, and its limits."""

from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, Struct

from inkling.game.rules import Mode
from inkling_models.errors import InputError
from inkling_models.sketch import ink
from inkling_models.sketch.artist import TEMPERATURE
from inkling_models.sketch.pens import Pens

CANVAS = 1024
MAX_MESSAGE_POINTS = 2000
MAX_DRAWING_POINTS = 100_000  # Five minutes of a 240 Hz stylus is 72,000.

Text = Annotated[str, Meta(max_length=100)]
Id = Annotated[str, Meta(max_length=64, pattern=r"^[A-Za-z0-9_.-]*\Z")]
Ticket = Annotated[int, Meta(ge=-(2**53), le=2**53)]  # The client's own, which comes back to it.
Coordinate = Annotated[float, Meta(ge=-CANVAS, le=2 * CANVAS)]
Point = tuple[Coordinate, Coordinate, float, float, float]


class Ink(Struct):
    keep: Annotated[int, Meta(ge=0)] = msgspec.field(name="from")
    points: Annotated[list[Point], Meta(max_length=MAX_MESSAGE_POINTS)]
    round: Id | None = None
    pens: Annotated[Pens, Meta(max_length=MAX_MESSAGE_POINTS // 2)] = []
    large: bool = False  # Outside a round, whether to have the large model's guesses too.

    @property
    def settles(self) -> bool:
        """Say whether a stroke ends here, or ink is only taken back."""
        return not self.points or not all(down for _, _, down, _, _ in self.points)

    def rows(self) -> ink.Ink:
        """Return the points in the library's format, where an ended drawing is a lifted pen."""
        if not {point[2:] for point in self.points} <= {(1, 0, 0), (0, 1, 0), (0, 0, 1)}:
            raise InputError("of each point's p1, p2 and p3, one must be 1 and the others 0")
        return np.array([(x, y, 1 - down) for x, y, down, _, _ in self.points]).reshape(-1, 3)


class Play(Struct):
    """Go back to `game` if it is this player's, or else begin a new one.

    `words` is "daily", "taught", the id of a finished game to play the words of, or the lines of
    a list. `left` is a round for which `next` was sent and never answered.
    """

    mode: Mode = Mode.CLASSIC
    game: Id | None = None
    words: Id | list[str] | None = None
    left: Id | None = None


class Turn(Struct):
    """Names the round that it is about, so that a repeated or late request does nothing."""

    round: Id


class Next(Turn):
    wait: bool = False  # The player may have looked away, so the next clock waits for their ink.


class Answer(Turn):
    text: Text


class Request(Turn):
    id: Ticket = 0


class Finish(Struct):
    """Finish the ink that the server holds."""

    id: Ticket = 0
    word: Text | None = None
    seed: int | None = None
    temperature: float = TEMPERATURE
