"""The events in which the AI draws. Each is acknowledged at once and answered by a later event."""

import zlib
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

import msgspec

from inkling.game.rules import Game, Mode
from inkling.live import payloads, views
from inkling.live.connection import Connection
from inkling.live.events import Emit
from inkling.live.games import RunningGames
from inkling.views import Refusal
from inkling.workers.pool import Pool
from inkling.workers.sharing import Client
from inkling_models import sketch
from inkling_models.errors import InputError
from inkling_models.sketch import pad
from inkling_models.sketch.ink import to_strokes

CANVAS = (payloads.CANVAS, payloads.CANVAS)
MAX_WAITING = 3  # For each connection, so that one cannot fill the queue for all.
PUZZLE_CANDIDATES = 48  # A person has to name it, so it is worth a longer search.


class Sketching:
    def __init__(self, emit: Emit, pool: Pool, games: RunningGames) -> None:
        self._emit = emit
        self._pool = pool
        self._games = games
        pad.warm_up()

    def finish(self, connection: Connection, message: payloads.Finish) -> views.Queued:
        if connection.room or (connection.game and connection.game.round.outcome is None):
            raise InputError("the round is still open: ask for a hint instead", "roundOpen")
        job = self._finishing(
            connection, message.word, message.seed, temperature=message.temperature
        )
        return self._later(
            connection, message.id, job, lambda x: views.Ending(message.id, x.strokes, x.word)
        )

    def hint(self, connection: Connection, message: payloads.Request) -> views.Queued:
        game = connection.playing(message.round)
        if not game.hints_left:
            raise InputError("there are no hints to be had in this round", "noHints")

        def charge(ending: sketch.Ending) -> views.Ending:
            # Paid on delivery, so that a hint that came too late, or never, costs nothing.
            if connection.playing(message.round) is game and ending.strokes:
                with self._games.changing(game) as now:
                    if game.take_hint(now, ending.strokes[:1]):
                        return views.Ending(message.id, ending.strokes[:1], ending.word)
            return views.Ending(message.id, [], ending.word)

        return self._later(
            connection, message.id, self._finishing(connection, game.round.word), charge
        )

    def watch(self, connection: Connection, message: payloads.Request) -> views.Queued:
        game = connection.playing(message.round)
        if game.mode is not Mode.REVERSE:
            raise InputError("the AI draws the word only in reverse mode")

        def start(ending: sketch.Ending) -> views.Ending:
            with self._games.changing(game) as now:
                game.show_puzzle(now, ending.strokes)
            return views.Ending(message.id, ending.strokes)

        return self._later(connection, message.id, _puzzle(game), start)

    def _finishing(
        self, connection: Connection, *arguments: Any, **options: Any
    ) -> Callable[[], sketch.Ending]:
        strokes = to_strokes(connection.pad.ink())
        return partial(sketch.finish, strokes, *arguments, canvas=CANVAS, **options)

    def _later(
        self,
        connection: Connection,
        request: int,
        job: Callable[[], sketch.Ending],
        reply: Callable[[sketch.Ending], views.Ending],
    ) -> views.Queued:
        if connection.waiting >= MAX_WAITING:
            raise InputError("wait for the drawings already asked for", "stillDrawing")

        def deliver(done: Future[sketch.Ending]) -> None:
            connection.waiting -= 1
            if done.cancelled():
                return
            answer = connection.attempt(lambda: reply(done.result()))
            if isinstance(answer, Refusal):
                answer = views.EndingRefusal(id=request, **msgspec.structs.asdict(answer))
            self._emit(answer, connection.sid)

        queued = self._pool.play.submit(job, Client(connection.address, connection.sid))
        if queued.done():  # It was refused, which the ack should say.
            queued.result()
        connection.waiting += 1
        queued.add_done_callback(deliver)
        return views.Queued(request)


def _puzzle(game: Game) -> Callable[[], sketch.Ending]:
    """Seeded by the round, so that a reload shows the same drawing."""
    seed = zlib.crc32(game.round_id.encode())
    return partial(
        sketch.finish, [], game.round.word, seed, canvas=CANVAS, candidates=PUZZLE_CANDIDATES
    )
