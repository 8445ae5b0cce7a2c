"""Every event and its payload. docs/interfaces.md describes them for other clients.

From the client, each answered by an ack, which is `{"error": ...}` if it was refused:

    ink        Ink       -> {count, guesses, won?}
    play       Play      -> {game: GameView, best}
    next       Turn      -> {game: GameView}
    answer     Answer    -> {right}
    recall               -> {words}
    finish     Finish    -> {id}, then an ending
    hint       Request   -> {id}, then an ending
    watch      Request   -> {id}, then an ending
    open       Open      -> {code}
    enter      Enter     -> {room, you, key}
    take_part  TakePart  -> {}
    leave                -> {}
    host       Command   -> {}

From the server:

    game      GameView, whenever the game changes
    ending    {id, word?, strokes} or {id, error}
    room      as in rooms/views.py, whenever the room changes
    canvases  {round, canvases: [{member, path, guess, shown}]}
    remark    {round, member, text}: a wrong guess
    out       {reason}: you are no longer in the room
"""

import logging
from collections.abc import Callable
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta, Struct

from inkling.game.refusal import RefusalError
from inkling.game.room import Options, Phase
from inkling.game.rules import ROUND_SECONDS, Game, Mode, Outcome
from inkling.game.words import Language, blanks
from inkling.jobs import BusyError, CrashError
from inkling_models.errors import InputError
from inkling_models.sketch import UnknownWordError, ink
from inkling_models.sketch.artist import TEMPERATURE

log = logging.getLogger(__name__)

CANVAS = 1024
MAX_MESSAGE_POINTS = 2000
MAX_DRAWING_POINTS = 100_000  # Five minutes of a 240 Hz stylus is 72,000.
BURST = 100
MESSAGES_PER_SECOND = 50  # A browser sends ten.

Ack = dict[str, Any]
Text = Annotated[str, Meta(max_length=100)]
Id = Annotated[str, Meta(max_length=64, pattern=r"^[A-Za-z0-9_.-]*\Z")]
Ticket = Annotated[int, Meta(ge=-(2**53), le=2**53)]  # The client's own, which comes back to it.
Coordinate = Annotated[float, Meta(ge=-CANVAS, le=2 * CANVAS)]
Point = tuple[Coordinate, Coordinate, float, float, float]


class Ink(Struct):
    keep: Annotated[int, Meta(ge=0)] = msgspec.field(name="from")
    points: Annotated[list[Point], Meta(max_length=MAX_MESSAGE_POINTS)]
    round: Id | None = None

    def rows(self) -> ink.Ink:
        """Return the points in the library's format, where an ended drawing is a lifted pen."""
        if not {point[2:] for point in self.points} <= {(1, 0, 0), (0, 1, 0), (0, 0, 1)}:
            raise InputError("of each point's p1, p2 and p3, one must be 1 and the others 0")
        return np.array([(x, y, 1 - down) for x, y, down, _, _ in self.points]).reshape(-1, 3)


class Play(Struct):
    """Go back to `game` if it is this player's, or else begin a new one.

    `words` is "daily", "taught", or the id of a finished game to play the words of.
    """

    mode: Mode = Mode.CLASSIC
    game: Id | None = None
    words: Id | None = None


class Turn(Struct):
    """Names the round that it is about, so that a repeated or late request does nothing."""

    round: Id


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


class Open(Struct):
    classroom: bool = False
    language: Language = "en"


class Enter(Struct):
    """Take your old seat if you have one. A `screen` is shown only what the whole room may see."""

    code: Text
    key: Id | None = None
    name: Annotated[str, Meta(max_length=10_000)] | None = None
    watch: bool = False
    screen: bool = False


class TakePart(Struct):
    plays: bool
    name: Annotated[str, Meta(max_length=10_000)] | None = None


class Hosting(Struct, tag_field="do", tag=lambda name: name.lower()):
    pass


class Configure(Hosting):
    options: Options


class Start(Hosting):
    pass


class MoveOn(Hosting, tag="move_on"):
    round: Id
    phase: Phase


class Pause(Hosting):
    paused: bool


class Lock(Hosting):
    locked: bool


class Show(Hosting):
    round: Id
    member: Id
    shown: bool


class Remove(Hosting):
    member: Id


Command = Configure | Start | MoveOn | Pause | Lock | Show | Remove


class RoundView(Struct):
    word: str
    outcome: Outcome | None
    seconds: float | None
    points: int


class GameView(Struct):
    id: str
    version: int
    mode: Mode
    length: int
    score: int
    over: bool
    round: str
    running: bool
    remaining: float  # Never a deadline: the device's clock may be wrong.
    seconds: int
    hints_left: int
    rounds: list[RoundView]
    blanks: dict[Language, str] | None


def view(game: Game, now: float) -> Any:
    rounds = [RoundView(each.word, each.outcome, each.seconds, each.points) for each in game.rounds]
    secret = game.mode is Mode.REVERSE and game.round.outcome is None
    if secret:
        rounds[-1].word = blanks(game.round.word)["en"]
    return msgspec.to_builtins(
        GameView(
            id=game.id,
            version=game.version,
            mode=game.mode,
            length=game.length,
            score=game.score,
            over=game.over,
            round=game.round_id,
            running=game.round.running,
            remaining=game.round.remaining(now),
            seconds=ROUND_SECONDS,
            hints_left=game.hints_left,
            rounds=rounds,
            blanks=blanks(game.round.word) if secret else None,
        )
    )


def attempt(answer: Callable[[], Ack]) -> Ack:
    """Return the answer, or the refusal that the client gets in its place."""
    try:
        return answer()
    except UnknownWordError as error:
        return {"error": str(error), "suggestions": error.suggestions}
    except RefusalError as error:
        return {"error": str(error), "reason": error.reason}
    except (InputError, BusyError, CrashError, msgspec.ValidationError) as error:
        return {"error": str(error)[:200]}
    except UnicodeEncodeError:  # JavaScript can cut an emoji in two, and JSON can carry the half.
        return {"error": "the text holds half of a surrogate pair"}
    except Exception:
        log.exception("A message could not be handled")
        return {"error": "the server failed to handle that"}
