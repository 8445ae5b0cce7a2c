"""Which event goes to which handler, and what every message goes through on its way."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec
from flask import request, session
from flask_socketio import SocketIO

from inkling import limits, metrics
from inkling.live import events
from inkling.live.events import Ack
from inkling.live.rooms.door import Door
from inkling.live.rooms.hosting import Hosting
from inkling.live.rooms.keeper import Keeper
from inkling.live.rooms.playing import Playing
from inkling.live.seat import Seat
from inkling.live.sketching import Sketching
from inkling.live.solo import Solo
from inkling.services import Services

Handler = Callable[[Seat, Any], Ack]


class Handlers:
    def __init__(self, socketio: SocketIO, services: Services) -> None:
        self._server, self._services = socketio.server, services
        self._seats: dict[str, Seat] = {}
        self.keeper = Keeper(services, lambda *sent: self._server.emit(*sent))
        solo = Solo(socketio, services, self._seats)
        door, playing = Door(services, self.keeper), Playing(services, self.keeper)
        sketching = Sketching(socketio, services.jobs, solo.referee)
        metrics.CONNECTIONS.set_function(lambda: len(self._seats))

        socketio.on_event("connect", self._connect)
        # The rest need no Flask context, which would cost as much as a guess.
        self._server.on("disconnect", self._disconnect)
        handlers: dict[str, tuple[Any, Handler]] = {
            "ink": (events.Ink, _by_place(solo.ink, playing.ink)),
            "answer": (events.Answer, _by_place(solo.answer, playing.answer)),
            "play": (events.Play, solo.play),
            "next": (events.Turn, solo.next),
            "recall": (Any, solo.recall),
            "finish": (events.Finish, sketching.finish),
            "hint": (events.Request, sketching.hint),
            "watch": (events.Request, sketching.watch),
            "open": (events.Open, door.open),
            "enter": (events.Enter, door.enter),
            "take_part": (events.TakePart, door.take_part),
            "leave": (Any, door.leave),
            "host": (events.Command, Hosting(services.tutor, self.keeper).command),
        }
        for event, (payload, handler) in handlers.items():
            timer = metrics.HANDLING.labels(event)
            self._server.on(event, partial(self._answer, event, payload, handler, timer.observe))

    def stop(self) -> None:
        """Save every drawing, and close each connection so that its browser will reconnect."""
        self.keeper.stop()
        for seat in list(self._seats.values()):
            self.keeper.unseat(seat)
        for connection in list(self._server.eio.sockets.values()):
            connection.close(wait=False)

    def _answer(
        self,
        event: str,
        payload: Any,
        handler: Handler,
        observe: Callable[[float], None],
        sid: str,
        *sent: object,
    ) -> Ack:
        seat, began = self._seats[sid], time.monotonic()

        def answer() -> Ack:
            seat.admit(began)
            return handler(seat, msgspec.convert(sent[0] if sent else None, payload))

        ack = events.attempt(answer)
        observe(time.monotonic() - began)
        if "error" in ack:
            metrics.REFUSALS.labels(event).inc()
        if sid not in self._seats:  # It went while its handler was waiting for the database.
            self.keeper.unseat(seat)
        return {"count": len(seat.pad), **ack} if payload is events.Ink else ack

    def _connect(self, _auth: object = None) -> None:
        sid, address = request.sid, limits.subscriber(request.remote_addr)  # type: ignore[attr-defined]
        self._seats[sid] = Seat(sid, session.get("player"), address, self._services.recogniser)

    def _disconnect(self, sid: str, _reason: object) -> None:
        if seat := self._seats.pop(sid, None):
            self.keeper.unseat(seat)


def _by_place(alone: Handler, in_a_room: Handler) -> Handler:
    return lambda seat, message: (in_a_room if seat.room else alone)(seat, message)
