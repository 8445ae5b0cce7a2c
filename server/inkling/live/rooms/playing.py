"""What members do in a room: draw, and guess."""

import time
from functools import partial

import numpy as np

from inkling.game import answers
from inkling.game.packs import NOT_FOR_CHILDREN
from inkling.game.party import Member
from inkling.game.rules import SMALLEST_DRAWING
from inkling.game.turn import Attempt, Turn
from inkling.http import limits
from inkling.live import inking, payloads, views
from inkling.live.connection import Connection, Subject
from inkling.live.guesser import Guesser
from inkling.live.rooms.local import Canvas, LocalRoom
from inkling.live.rooms.sync import RoomSync
from inkling.live.rooms.views import Remark
from inkling.services import Services
from inkling.views import guesses
from inkling_models.errors import InputError
from inkling_models.sketch import svg
from inkling_models.sketch.ink import Ink
from inkling_models.sketch.simplify import thin

WORTH_SAYING = 0.05
SHOWN_TOLERANCE = 1.5  # Canvas units.
SHOWN_POINTS = 400
LONGEST_REMARK = 40
ANSWERS = limits.Limit("15/10 seconds")  # Enough for any typist, but not for trying every word.


class Playing:
    def __init__(self, services: Services, sync: RoomSync, guesser: Guesser) -> None:
        self._services, self._sync, self._guesser = services, sync, guesser

    def ink(self, connection: Connection, message: payloads.Ink) -> views.Inked:
        local, member, turn = self._in_round(connection, message.round)
        if local.room.role(member) != "draws":
            raise InputError("it is not your turn to draw", "notYourTurn")
        inking.write(connection, message)
        look = inking.look(connection, local.recogniser, self._guesser)
        local, member, turn = self._in_round(connection, message.round)  # As they are by now.
        room, recogniser, reading, ranked = local.room, look.recogniser, look.reading, look.ranked
        if room.classroom:
            ranked = recogniser.rank(reading.probabilities, len(ranked) + len(NOT_FOR_CHILDREN))
            ranked = [each for each in ranked if each.word not in NOT_FOR_CHILDREN]
        attempt = Attempt(member.id, right=False)
        if look.size >= SMALLEST_DRAWING:
            chance = recogniser.chance(reading.probabilities, turn.word)
            attempt = Attempt(member.id, recogniser.accepts(reading, turn.word), chance)
        won = self._sync.judge(local, attempt)
        connection.unsaved = Subject(room.round_id, turn.word, won)
        best = next((x.word for x in ranked[:1] if x.probability >= WORTH_SAYING), None)
        if room.keeps_secret() and best in recogniser.group(turn.word):
            best = None
        canvas = partial(_canvas, room.round_id, member.id, look.pad.ink(), best, attempt.right)
        local.draw(member.id, canvas, attempt.right)
        if room.phase == "review":
            inking.save(connection, self._services)
        return views.Inked(len(connection.pad), guesses(ranked[: inking.GUESSES]), won)

    def answer(self, connection: Connection, message: payloads.Answer) -> views.Answered:
        local, member, turn = self._in_round(connection, message.round)
        room, recogniser = local.room, local.recogniser
        if room.role(member) != "guesses":
            raise InputError("it is not your turn to guess", "notYourTurn")
        if not room.open(time.time()):
            raise InputError("the round is paused or over", "roundClosed")
        ANSWERS.spend(member.player)
        right = answers.names(message.text, recogniser.group(turn.word), recogniser.words)
        if self._sync.judge(local, Attempt(member.id, right)):
            return views.Answered(True)  # Whatever else they type, the others do not see it.
        text = message.text.strip()[:LONGEST_REMARK]
        if room.classroom:  # Only one of the game's own words is repeated, never what was typed.
            meant = answers.meant(message.text, recogniser.words)
            text = next((word for word in meant if word not in NOT_FOR_CHILDREN), "")
        if text:
            self._sync.remark(room.code, Remark(room.round_id, member.id, text))
        return views.Answered(False)

    def _in_round(
        self, connection: Connection, round_id: str | None
    ) -> tuple[LocalRoom, Member, Turn]:
        self._sync.recogniser(self._sync.room_of(connection))
        local = self._sync.room_of(connection)  # Again, since that may have waited.
        turn = local.room.turn
        if turn is None or round_id != local.room.round_id:
            raise InputError("that round is not being played", "noRound")
        return local, local.members[local.viewers[connection].member], turn


def _canvas(round_id: str, member: str, ink: Ink, guess: str | None, recognised: bool) -> Canvas:
    path = svg.path(np.rint(thin(ink, SHOWN_TOLERANCE, SHOWN_POINTS)))
    return Canvas(round_id, member, path, guess, recognised)
