"""What members do in a room: draw, and guess."""

import time
from functools import partial

import numpy as np

from inkling import limits, metrics
from inkling.game import answers
from inkling.game.packs import NOT_FOR_CHILDREN
from inkling.game.party import Member
from inkling.game.room import AI, Room, Turn
from inkling.game.rules import SMALLEST_DRAWING
from inkling.live import events, inking
from inkling.live.events import Ack
from inkling.live.rooms.gathering import Canvas, Gathering
from inkling.live.rooms.keeper import Keeper, Remark
from inkling.live.seat import Seat, Sheet
from inkling.services import Services
from inkling_models.errors import InputError
from inkling_models.sketch import svg
from inkling_models.sketch.ink import Ink
from inkling_models.sketch.simplify import extent, thin

AI_SURE = 0.7  # At the threshold of a race, it would answer before anyone had begun to type.
WORTH_SAYING = 0.05
SHOWN_TOLERANCE = 1.5  # Canvas units.
SHOWN_POINTS = 400
LONGEST_REMARK = 40
ANSWERS = limits.Limit("15/10 seconds")  # Enough for any typist, but not for trying every word.


class Playing:
    def __init__(self, services: Services, keeper: Keeper) -> None:
        self._services, self._keeper = services, keeper

    def ink(self, seat: Seat, message: events.Ink) -> Ack:
        gathering, member, turn = self._in_round(seat, message.round)
        room, judge = gathering.room, gathering.judge
        if not room.draws(member):
            raise InputError("it is not your turn to draw")
        wanted = judge.group(turn.word)
        ink = inking.write(seat, message)
        reading, spare = judge.read(ink), room.classroom * len(NOT_FOR_CHILDREN)
        ranked = judge.rank(reading.probabilities, inking.GUESSES + spare)
        guesses = [x for x in ranked if not (room.classroom and x.word in NOT_FOR_CHILDREN)]
        large = len(ink) > 0 and extent(ink) >= SMALLEST_DRAWING
        recognised = large and judge.accepts(reading, turn.word)
        if turn.drawer:
            sure = large and judge.chance(reading.probabilities, turn.word) >= AI_SURE
            won = self._score(gathering, AI, sure)
        else:
            won = self._score(gathering, member.id, recognised)
        seat.unsaved = Sheet(room.round_id, turn.word, won)
        best = next((x.word for x in guesses[:1] if x.probability >= WORTH_SAYING), None)
        if turn.drawer and best in wanted:
            best = None  # It would give the secret away.
        held = gathering.canvases.get(member.id)
        # In a classroom the screen keeps what was recognised, whatever is added to it.
        if not (room.classroom and held and held.recognised and member.id not in turn.shown):
            canvas = partial(_canvas, room.round_id, member.id, ink, best, recognised)
            gathering.drawn[member.id] = canvas
            if room.classroom and recognised:
                gathering.show(canvas())
        if room.phase == "review":
            inking.keep(seat, self._services)
        return {**inking.said(guesses[: inking.GUESSES]), "won": won}

    def answer(self, seat: Seat, message: events.Answer) -> Ack:
        gathering, member, turn = self._in_round(seat, message.round)
        room, judge = gathering.room, gathering.judge
        if not member.plays or turn.drawer in (None, member.id):
            raise InputError("it is not your turn to guess")
        if not room.open(time.time()):
            raise InputError("the round is paused or over")
        ANSWERS.spend(member.player)
        right = answers.names(message.text, judge.group(turn.word), judge.words)
        if self._score(gathering, member.id, right):
            return {"right": True}  # And whatever else they type, the others do not see it.
        text = message.text.strip()[:LONGEST_REMARK]
        if room.classroom:  # Only one of the game's own words is repeated, never what was typed.
            meant = answers.meant(message.text, judge.words)
            text = next((word for word in meant if word not in NOT_FOR_CHILDREN), "")
        if text:
            self._keeper.remark(room.code, Remark(room.round_id, member.id, text))
        return {"right": False}

    def _in_round(self, seat: Seat, round_id: str | None) -> tuple[Gathering, Member, Turn]:
        gathering = self._keeper.gathering(seat)
        turn = gathering.room.turn
        if turn is None or round_id != gathering.room.round_id:
            raise InputError("that round is not being played")
        return gathering, gathering.members[gathering.places[seat].member], turn

    def _score(self, gathering: Gathering, who: str, earned: bool) -> bool:
        """Bank a win without waiting for the database, and say whether they have one."""
        room, now = gathering.room, time.time()
        if who in gathering.scored or who in room.turns[-1].times:
            return True
        if not (earned and room.open(now)):
            return False
        win = partial(Room.score, round_id=room.round_id, who=who, seconds=room.elapsed(now))
        self._keeper.change_soon(room.code, win)
        gathering.scored.add(who)
        metrics.WINS.inc()
        return True


def _canvas(round_id: str, member: str, ink: Ink, guess: str | None, recognised: bool) -> Canvas:
    path = svg.path(np.rint(thin(ink, SHOWN_TOLERANCE, SHOWN_POINTS)))
    return Canvas(round_id, member, path, guess, recognised)
