"""What the socket sends. Cookies never leave here, nor a word that is secret."""

from msgspec import UNSET, Struct, UnsetType

from inkling.game.rules import ROUND_SECONDS, Game, Mode, Outcome
from inkling.game.words import blanks
from inkling.views import Guess, Name, Refusal
from inkling_models.sketch.ink import Listed
from inkling_models.sketch.pens import Pens


class Inked(Struct):
    count: int
    guesses: list[Guess]
    won: bool | UnsetType = UNSET


class InkRefusal(Refusal, kw_only=True):
    count: int


class Seen(Struct):
    """The large model's guesses at the first `count` points."""

    round: str | None
    count: int
    guesses: list[Guess]
    names: dict[str, Name]
    won: bool
    written: bool  # The word is spelt out, which never wins.


class Unseen(Struct):
    """The large model gave no verdict, and no other model can."""

    round: str | None
    refusal: Refusal


class Answered(Struct):
    right: bool
    close: bool | UnsetType = UNSET  # Only for a near miss.


class Queued(Struct):
    """An `Ending` with this id will follow."""

    id: int


class Ending(Struct):
    id: int
    strokes: Listed
    word: str | UnsetType = UNSET


class EndingRefusal(Refusal, kw_only=True):
    id: int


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
    blanks: dict[str, str] | None  # By language.
    hint: Listed  # The last one that was paid for in this round.
    day: str | None
    stored: bool  # False while an outage keeps a win from the database.
    names: dict[str, Name] | None  # Of the words so far, if they come from a list.
    shareable: bool  # A friend could not play taught words.


class Playing(Struct):
    game: GameView
    best: int
    left_out: int | UnsetType = UNSET  # Entries of the list that no model here can judge.


class MovedOn(Struct):
    game: GameView


class KeptView(Struct):
    strokes: Listed
    pens: Pens


class Attempt(Struct):
    """A friend's round. It has no word, which the player may be yet to meet."""

    seconds: float | None  # If it was won.
    points: int


class Rival(Struct):
    score: int
    rounds: list[Attempt]


class Review(Struct):
    game: str
    drawings: list[KeptView | None]  # By round.
    deleted: list[int]  # The indices of rounds whose drawing was deleted.
    rivals: list[Rival]
    today: str
    tomorrow_in: float  # Seconds.


class Deleted(Struct):
    """The player has deleted everything, or else a drawing."""

    everything: bool


def of_rival(game: Game) -> Rival:
    rounds = [
        Attempt(x.seconds if x.outcome is Outcome.WON else None, x.points) for x in game.rounds
    ]
    return Rival(game.score, rounds)


def of_game(game: Game, now: float, stored: bool) -> GameView:
    rounds = [RoundView(each.word, each.outcome, each.seconds, each.points) for each in game.rounds]
    entries = game.entries or {}
    secret = game.mode is Mode.REVERSE and game.round.outcome is None
    if secret:
        rounds[-1].word = blanks(game.round.word)["en"]
    return GameView(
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
        hint=[] if game.mode is Mode.REVERSE else game.round.hint,
        day=game.day,
        stored=stored,
        names={x.word: Name(*entries[x.word][:2]) for x in game.rounds} if entries else None,
        shareable=all(each.judge != "taught" for each in entries.values()),
    )
