"""Thin handlers: check the payload, call the rules, send the result."""

import time
from collections.abc import Callable
from functools import partial
from random import SystemRandom
from typing import Any

import msgspec
from flask import request, session
from flask_socketio import SocketIO

from inkling.game import answers
from inkling.game.deck import Deck
from inkling.game.rules import Game, Outcome
from inkling.live import events
from inkling.live.events import Ack
from inkling.live.referee import Referee
from inkling.live.seat import Seat
from inkling.live.sketching import Sketching
from inkling.services import Services
from inkling_models.errors import InputError
from inkling_models.sketch.pad import Pad
from inkling_models.sketch.simplify import extent

GUESSES = 5


class Handlers:
    def __init__(self, socketio: SocketIO, services: Services) -> None:
        self._server = socketio.server
        self._recogniser = recogniser = services.recogniser
        self._seats: dict[str, Seat] = {}
        ease = dict(zip(recogniser.words, recogniser.calibration.accuracy, strict=True))
        deck = Deck(ease, recogniser.group, SystemRandom())
        self._referee = Referee(deck, services.games, services.database, self._announce)

        socketio.on_event("connect", self._connect)
        # The rest need no Flask context, which would cost as much as a guess.
        self._server.on("disconnect", lambda sid, _reason: self._seats.pop(sid, None))
        self._on("ink", events.Ink, self._ink)
        self._on("play", events.Play, self._play)
        self._on("next", events.Turn, self._next)
        self._on("answer", events.Answer, self._typed)
        sketching = Sketching(socketio, services.jobs, self._referee)
        self._on("finish", events.Finish, sketching.finish)
        self._on("hint", events.Request, sketching.hint)
        self._on("watch", events.Request, sketching.watch)

    def _on(self, event: str, payload: type, handler: Callable[[Seat, Any], Ack]) -> None:
        self._server.on(event, partial(self._answer, payload, handler))

    def _answer(
        self, payload: type, handler: Callable[[Seat, Any], Ack], sid: str, *sent: object
    ) -> Ack:
        seat = self._seats[sid]

        def answer() -> Ack:
            seat.admit(time.monotonic())
            return handler(seat, msgspec.convert(sent[0] if sent else None, payload))

        ack = events.attempt(answer)
        return {"count": len(seat.pad), **ack} if payload is events.Ink else ack

    def _connect(self, _auth: object = None) -> None:
        sid = request.sid  # type: ignore[attr-defined]
        self._seats[sid] = Seat(sid, session.get("player"))

    def _announce(self, game: Game) -> None:
        self._server.emit("game", events.view(game, time.time()), to=game.id)

    def _ink(self, seat: Seat, message: events.Ink) -> Ack:
        game = None if message.round is None else seat.playing(message.round)
        if message.keep > len(seat.pad):
            raise InputError(f"from is past the {len(seat.pad)} points held: resend from there")
        if message.keep + len(message.points) > events.MAX_DRAWING_POINTS:
            raise InputError(f"a drawing may have at most {events.MAX_DRAWING_POINTS:,} points")
        seat.pad.write(message.keep, message.rows())
        ink = seat.pad.ink()
        probabilities = self._recogniser.probabilities(ink)
        guesses = self._recogniser.rank(probabilities, GUESSES)
        ack: Ack = {"guesses": [guess._asdict() for guess in guesses]}
        if game:
            if len(ink):
                recognised = self._recogniser.accepts(probabilities, game.round.word)
                with self._referee.changing(game) as now:
                    game.draw(extent(ink), recognised, now)
            ack["won"] = game.round.outcome is Outcome.WON
        return ack

    def _play(self, seat: Seat, message: events.Play) -> Ack:
        game = message.game and self._referee.resume(message.game, seat.player, message.mode)
        game = game or self._referee.begin(seat.player, message.mode)
        best = self._referee.score_to_beat(game)
        if seat.game:
            self._server.leave_room(seat.sid, seat.game.id)
        self._server.enter_room(seat.sid, game.id)
        seat.game, seat.pad = game, Pad()
        return {"game": events.view(game, time.time()), "best": best}

    def _next(self, seat: Seat, message: events.Turn) -> Ack:
        game = seat.playing(message.round)
        with self._referee.changing(game) as now:
            game.move_on(self._referee.deck, now)
        seat.pad = Pad()
        return {"game": events.view(game, now)}

    def _typed(self, seat: Seat, message: events.Answer) -> Ack:
        game = seat.playing(message.round)
        wanted = self._recogniser.group(game.round.word)
        right = answers.names(message.text, wanted, self._recogniser.words)
        with self._referee.changing(game) as now:
            game.answer(right, now)
        return {"right": game.round.outcome is Outcome.WON}
