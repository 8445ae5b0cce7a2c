"""What a room's members are sent. Cookies never leave here, nor a word that is secret."""

from msgspec import Struct

from inkling.game.room import Options, Phase, Room
from inkling.game.turn import AI, Role
from inkling.game.words import blanks


class Standing(Struct):
    id: str
    score: int
    points: int  # In this round.
    seconds: float | None


class MemberView(Standing):
    name: str
    plays: bool
    here: bool
    role: Role | None


class RoomView(Struct):
    code: str
    version: int
    classroom: bool
    options: Options
    host: str
    keeper: str  # The moderator.
    locked: bool
    phase: Phase
    paused: bool
    round: str
    number: int
    length: int
    seconds: float | None
    remaining: float | None
    word: str | None
    blanks: dict[str, str] | None
    drawer: str | None
    ai: Standing | None
    members: list[MemberView]


class Opened(Struct):
    code: str


class Entered(Struct):
    room: RoomView
    you: str
    key: str


class CanvasView(Struct):
    member: str
    path: str
    guess: str | None
    shown: bool


class Canvases(Struct):
    round: str
    canvases: list[CanvasView]


class Remark(Struct):
    """A wrong guess."""

    round: str
    member: str
    text: str


class Out(Struct):
    """You are no longer in the room."""

    reason: str


def of_room(room: Room, now: float, sees_word: bool) -> RoomView:
    turn, limit = room.turn, room.limit
    scores, gained = room.points(room.turns), room.points([turn] if turn else [])

    def standing(who: str) -> tuple[str, int, int, float | None]:
        return who, scores[who], gained[who], turn.times.get(who) if turn else None

    return RoomView(
        code=room.code,
        version=room.version,
        classroom=room.classroom,
        options=room.options,
        host=room.party.host,
        keeper=room.moderator,
        locked=room.party.locked,
        phase=room.phase,
        paused=room.paused_at is not None,
        round=room.round_id,
        number=len(room.turns),
        length=room.length,
        seconds=limit,
        remaining=limit and max(limit - room.elapsed(now), 0),
        word=turn.word if turn and sees_word else None,
        blanks=blanks(turn.word) if turn and not sees_word else None,
        drawer=turn.drawer if turn else None,
        ai=Standing(*standing(AI)) if room.mode.ai_plays else None,
        members=[
            MemberView(*standing(x.id), x.name, x.plays, bool(x.servers), room.role(x))
            for x in room.party.members
        ],
    )
