"""The events in which the AI draws. Each is acknowledged at once and answered by a later event."""

import zlib
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

from flask_socketio import SocketIO

from inkling.game.rules import Game, Mode
from inkling.jobs import Jobs
from inkling.live import events
from inkling.live.events import Ack
from inkling.live.referee import Referee
from inkling.live.seat import Seat
from inkling_models import sketch
from inkling_models.errors import InputError
from inkling_models.sketch.ink import to_strokes

CANVAS = (events.CANVAS, events.CANVAS)
MAX_WAITING = 3  # For each connection, so that one cannot fill the queue for all.
SHOWPIECE_CANDIDATES = 48  # A person has to name it, so it is worth a longer search.


class Sketching:
    def __init__(self, socketio: SocketIO, jobs: Jobs, referee: Referee) -> None:
        self._server = socketio.server
        self._jobs = jobs
        self._referee = referee

    def finish(self, seat: Seat, message: events.Finish) -> Ack:
        if seat.room or (seat.game and seat.game.round.outcome is None):
            raise InputError("the round is still open: ask for a hint instead")
        job = self._finishing(seat, message.word, message.seed, temperature=message.temperature)
        return self._later(seat, message.id, job, lambda ending: ending._asdict())

    def hint(self, seat: Seat, message: events.Request) -> Ack:
        game = seat.playing(message.round)
        if not game.hints_left:
            raise InputError("there are no hints to be had in this round")

        def charge(ending: sketch.Ending) -> Ack:
            # Paid on delivery, so that a hint that came too late, or never, costs nothing.
            if seat.playing(message.round) is game and ending.strokes:
                with self._referee.changing(game) as now:
                    if game.take_hint(now):
                        return {"word": ending.word, "strokes": ending.strokes[:1]}
            return {"word": ending.word, "strokes": []}

        return self._later(seat, message.id, self._finishing(seat, game.round.word), charge)

    def watch(self, seat: Seat, message: events.Request) -> Ack:
        game = seat.playing(message.round)
        if game.mode is not Mode.REVERSE:
            raise InputError("the AI draws the word only in reverse mode")

        def start(ending: sketch.Ending) -> Ack:
            with self._referee.changing(game) as now:
                game.start_clock(now)
            return {"strokes": ending.strokes}

        return self._later(seat, message.id, _showpiece(game), start)

    def _finishing(
        self, seat: Seat, *arguments: Any, **options: Any
    ) -> Callable[[], sketch.Ending]:
        strokes = to_strokes(seat.pad.ink())
        return partial(sketch.finish, strokes, *arguments, canvas=CANVAS, **options)

    def _later(
        self,
        seat: Seat,
        request: int,
        job: Callable[[], sketch.Ending],
        reply: Callable[[sketch.Ending], Ack],
    ) -> Ack:
        if seat.waiting >= MAX_WAITING:
            raise InputError("wait for the drawings already asked for")

        def deliver(done: Future[sketch.Ending]) -> None:
            seat.waiting -= 1
            answer = events.attempt(lambda: reply(done.result()))
            self._server.emit("ending", {"id": request, **answer}, to=seat.sid)

        queued = self._jobs.submit(job)
        seat.waiting += 1
        queued.add_done_callback(deliver)
        return {"id": request}


def _showpiece(game: Game) -> Callable[[], sketch.Ending]:
    """Seeded by the round, so that a reload shows the same drawing."""
    seed = zlib.crc32(game.round_id.encode())
    return partial(
        sketch.finish, [], game.round.word, seed, canvas=CANVAS, candidates=SHOWPIECE_CANDIDATES
    )
