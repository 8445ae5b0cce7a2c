"""What members do in a room: draw, and guess."""

import time
from concurrent.futures import Future
from functools import partial

from inkling.game import answers
from inkling.game.packs import NOT_FOR_CHILDREN
from inkling.game.party import Member
from inkling.game.room import Room
from inkling.game.turn import Attempt, Doodle, Turn
from inkling.http import limits
from inkling.live import inking, payloads, views
from inkling.live.connection import Connection, Subject
from inkling.live.guesser import Guesser
from inkling.live.rooms import judging
from inkling.live.rooms.local import LocalRoom
from inkling.live.rooms.sync import RoomSync
from inkling.live.rooms.views import Remark
from inkling.live.second_look import SecondLooks, Verdict
from inkling.services import Services
from inkling.store.drawings import Kept
from inkling.views import guesses
from inkling_models.errors import InputError
from inkling_models.sketch import svg
from inkling_models.sketch.ink import LIFT
from inkling_models.sketch.pens import Picture

SHOWN_TOLERANCE = 1.5  # Canvas units.
SHOWN_POINTS = 800
LONGEST_REMARK = 40
ANSWERS = limits.Limit("15/10 seconds")  # Enough for any typist, but not for trying every word.


class Playing:
    def __init__(
        self, services: Services, sync: RoomSync, guesser: Guesser, looks: SecondLooks
    ) -> None:
        self._services, self._sync, self._guesser, self._looks = services, sync, guesser, looks

    def ink(self, connection: Connection, message: payloads.Ink) -> views.Inked:
        local, member, turn = self._in_round(connection, message.round)
        if local.room.role(member) != "draws":
            raise InputError("it is not your turn to draw", "notYourTurn")
        was_blank = not len(connection.pad)
        inking.write(connection, message)
        now = connection.inked_at
        look = inking.look(connection, local.recogniser, self._guesser)
        local, member, turn = self._in_round(connection, message.round)  # As they are by now.
        room = local.room
        ranked, attempt = judging.first_look(room, member.id, look)
        best = judging.aloud(room, look.recogniser, ranked)
        who, before, wins = local.judge(attempt, now)
        won, over = before or wins, before or room.phase == "review"
        # The drawing is queued ahead of its win, so that no win is stored without it.
        inking.keep(
            connection, self._services, _subject(room, won and attempt.right, over), message
        )
        if attempt.right:
            self._offer(local, member.id, inking.snapshot(connection), best)
        if before and who == member.id:
            if message.settles:
                self._show_kept(local, member)
        elif len(look.pad) or not was_blank:  # A tab that has only opened has wiped nothing.
            local.draw(member.id, partial(_doodle, look.pad.picture(), best), now)
        # A class that guesses needs the rest of the drawing, even after Inkling has got it.
        undecided = not won or (room.would_approve(member.id) and not attempt.right)
        if undecided and room.open(now) and turn.judge != "people":
            judge = partial(self._second_look, connection, local, room, member, room.elapsed(now))
            self._looks.ask(connection, look, message, turn.sought, judge)
        elif wins:
            self._looks.drop(room.round_id, connection)
        if wins:
            self._sync.score(local, room.round_id, who, room.elapsed(now))
        return views.Inked(len(connection.pad), guesses(ranked[: inking.GUESSES]), won)

    def answer(self, connection: Connection, message: payloads.Answer) -> views.Answered:
        local, member, turn = self._in_round(connection, message.round)
        room, recogniser = local.room, local.recogniser
        if room.role(member) != "guesses":
            raise InputError("it is not your turn to guess", "notYourTurn")
        if not room.open(now := time.time()):
            raise InputError("the round is paused or over", "roundClosed")
        ANSWERS.spend(member.player)
        every_word = [*recogniser.words, *(each.label for each in room.entries)]
        verdict = answers.judge(message.text, judging.right_answers(turn), every_word)
        who, before, wins = local.judge(Attempt(member.id, verdict == "right"), now)
        if wins:
            self._sync.score(local, room.round_id, who, room.elapsed(now))
        if before or wins:
            return views.Answered(True)  # Whatever else they type, the others do not see it.
        if verdict != "wrong":  # Repeated to the room, it would give the word away.
            return views.Answered(False, close=True)
        text = answers.clean(message.text)[:LONGEST_REMARK]
        if room.classroom:  # Only one of the game's own words is repeated, never what was typed.
            meant = answers.meant(message.text, recogniser.words)
            text = next((word for word in meant if word not in NOT_FOR_CHILDREN), "")
        if text:
            self._sync.remark(room.code, Remark(room.round_id, member.id, text))
        return views.Answered(False)

    def _second_look(
        self,
        connection: Connection,
        local: LocalRoom,
        room: Room,
        member: Member,
        seconds: float,
        verdict: Verdict,
    ) -> None:
        """`room` and `seconds` are as they were when the ink came. The round may be over by now."""
        ranked, attempt = judging.second_look(room, member.id, local.recogniser, verdict)
        who, wins = room.mode.judge(room.turns[-1], attempt)
        current = local.room.round_id == room.round_id and local.room.turn is not None
        before = current and local.judge(attempt, time.time())[1]
        if current and connection in local.viewers:
            self._looks.tell(connection, room.round_id, verdict, ranked, before or wins)
        if current and attempt.right:
            self._offer(local, member.id, verdict.drawing, None)
        if wins and not before:
            inking.store(connection, self._services, _subject(room, won=True), verdict.drawing)
            if who == member.id:
                self._looks.drop(room.round_id, connection)
            self._sync.score(local, room.round_id, who, seconds)
            if who == member.id and local.room.round_id == room.round_id:
                self._show_kept(local, member)  # They may have cleared the canvas meanwhile.

    def _offer(
        self, local: LocalRoom, member: str, drawing: inking.Snapshot, guess: str | None
    ) -> None:
        """Each approval is a write, so after the first they are made only when the pen lifts."""
        last = local.approving.get(member)
        news = last is None or (drawing.sent_at > last and drawing.picture.rows[-1, LIFT])
        if news and local.room.would_approve(member):
            local.approving[member] = drawing.sent_at
            self._sync.approve(local, member, _doodle(drawing.picture, guess))

    def _show_kept(self, local: LocalRoom, member: Member) -> None:
        """A winner's tile is the drawing that is kept for them, whatever any tab holds by now."""
        room = local.room

        def show(read: Future[dict[str, Kept]]) -> None:
            kept = None if read.exception() else read.result().get(room.round_id)
            if kept and local.room.round_id == room.round_id:
                picture = Picture.of(kept.strokes, kept.pens)
                guess = None if room.keeps_secret() or not kept.won else room.turns[-1].word
                local.draw(member.id, partial(_doodle, picture, guess), time.time())

        read = self._services.drawings.in_rounds
        self._services.database.submit(read, member.player, [room.round_id]).add_done_callback(show)

    def _in_round(
        self, connection: Connection, round_id: str | None
    ) -> tuple[LocalRoom, Member, Turn]:
        self._sync.recogniser(self._sync.room_of(connection))
        local = self._sync.room_of(connection)  # Again, since that may have waited.
        turn = local.room.turn
        if turn is None or round_id != local.room.round_id:
            raise InputError("that round is not being played", "noRound")
        if (member := local.members.get(local.viewers[connection].member)) is None:
            raise InputError("you have left this room", "left")  # Only their big screen is here.
        return local, member, turn


def _subject(room: Room, won: bool, over: bool = False) -> Subject:
    turn = room.turns[-1]
    return Subject(room.round_id, turn.sought, won, over, turn.entry.label if turn.entry else None)


def _doodle(picture: Picture, guess: str | None) -> Doodle:
    """It is first thinned as it would be to keep, so that the kept drawing looks the same."""
    kept = picture.thinned(inking.KEPT_TOLERANCE, inking.KEPT_POINTS)
    shown = kept.thinned(SHOWN_TOLERANCE, SHOWN_POINTS)
    return Doodle.of(svg.path(shown.ink), shown.pens, guess)
