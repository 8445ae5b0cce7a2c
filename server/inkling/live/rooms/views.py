"""What a room's members are sent. Cookies never leave here, nor a word that is secret."""

from msgspec import Struct, structs

from inkling.game.judges import Judge
from inkling.game.room import Options, Phase, Room
from inkling.game.turn import AI, Doodle, Role
from inkling.game.words import blanks, label_blanks
from inkling_models.sketch.pens import Pens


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
    shown: bool  # Whether the room may see their drawing.


class FormerView(Struct):
    id: str
    name: str
    removed: bool  # Or else they left.


class RoomView(Struct):
    code: str
    version: int
    classroom: bool
    options: Options
    listed: int  # How many words the host's list has, if there is one.
    host: str
    keeper: str  # The moderator.
    locked: bool
    phase: Phase
    paused: bool
    waiting: bool  # For enough players to be connected.
    round: str
    number: int
    length: int
    seconds: float | None
    remaining: float | None
    word: str | None
    sought: str | None  # The word as its judge spells it, where a list's label may differ.
    judge: Judge | None
    needs_large: bool  # People judge this word only because the large model is missing.
    blanks: dict[str, str] | None
    drawer: str | None
    ai: Standing | None
    members: list[MemberView]
    former: list[FormerView]  # For the moderator.


class Opened(Struct):
    code: str


class Entered(Struct):
    room: RoomView
    you: str
    key: str


class CanvasView(Struct):
    """What is on show. The moderator is also sent what is not, to decide on."""

    member: str
    shown: bool
    id: str = ""
    path: str = ""
    pens: Pens = []
    guess: str | None = None
    newer: Doodle | None = None  # What has been drawn since the one on show was approved.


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


def of_canvas(room: Room, member: str, latest: Doodle | None, moderates: bool) -> CanvasView:
    on_show, shown = room.on_show(member, latest), room.shows(member)
    doodle = on_show or (latest if moderates else None)
    if doodle is None:
        return CanvasView(member, shown)
    newer = latest if moderates and latest and latest.path and latest.id != doodle.id else None
    return CanvasView(member, shown, doodle.id, doodle.path, doodle.pens, doodle.guess, newer)


def of_room(room: Room, now: float, sees_word: bool, moderates: bool, sees_list: bool) -> RoomView:
    turn, limit = room.turn, room.limit
    scores, gained = room.points(room.turns), room.points([turn] if turn else [])
    secret_list = room.host_list and not sees_list
    hide = label_blanks if turn and turn.entry else blanks

    def standing(who: str) -> tuple[str, int, int, float | None]:
        return who, scores[who], gained[who], turn.times.get(who) if turn else None

    return RoomView(
        code=room.code,
        version=room.version,
        classroom=room.classroom,
        options=structs.replace(room.options, words=None) if secret_list else room.options,
        listed=room.host_list.size if room.host_list else 0,
        host=room.party.host,
        keeper=room.moderator,
        locked=room.party.locked,
        phase=room.phase,
        paused=room.paused_at is not None,
        waiting=room.waiting_at is not None,
        round=room.round_id,
        number=len(room.turns),
        length=room.length,
        seconds=limit,
        remaining=limit and max(limit - room.elapsed(now), 0),
        word=turn.word if turn and sees_word else None,
        sought=turn.sought if turn and sees_word else None,
        judge=turn.judge if turn else None,
        needs_large=bool(turn and turn.entry and turn.entry.needs_large),
        blanks=hide(turn.word) if turn and not sees_word else None,
        drawer=turn.drawer if turn else None,
        ai=Standing(*standing(AI)) if room.mode.ai_plays else None,
        members=[
            MemberView(
                *standing(x.id), x.name, x.plays, bool(x.servers), room.role(x), room.shows(x.id)
            )
            for x in room.party.members
        ],
        former=[
            FormerView(x.id, x.name, x.player in room.party.removed)
            for x in (room.party.former if moderates else [])
        ],
    )
